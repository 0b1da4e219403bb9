import csv
import io
from datetime import date

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from evaluators.errors import InputError
from evaluators.files import File, parse_number, read_table


def read(text, encoding="utf-8", expected=()):
    return read_table(File.holding("t.csv", text.encode(encoding)), expected)


@pytest.mark.parametrize(
    ("text", "encoding", "line"),
    [
        ("id;texte\n007;arrêt", "utf-8-sig", 2),
        ("ID\t Texte \r\n\r\n007\tarrêt\r\n\t\r\n", "utf-16", 3),
        ("Export of May, final\n\nid;texte\n;\n007;arrêt\n", "cp1252", 5),
        ("sep=;\nid;texte;\n007;arrêt;\n", "utf-8", 3),
        ('id, texte\r007, "arrêt"\r', "utf-8", 2),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text, encoding, line):
    (row,) = read(text, encoding, {"id", "texte"}).rows
    assert (row.line, row.cells) == (line, {"id": "007", "texte": "arrêt"})


def test_a_workbook_is_read_from_the_sheet_with_the_header():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "dd/mm/yy"}) as workbook:
        workbook.add_worksheet().write_row(0, 0, ["About", "this", "export", "and", "more"])
        sheet = workbook.add_worksheet()
        sheet.write(0, 0, "Title")
        sheet.write_row(2, 1, ["Rule Type", "id", "n", "day"])
        sheet.write_row(3, 1, [0.85, "007", 7, date(2027, 3, 1)])
    (row,) = read_table(File.holding("t.xlsx", content.getvalue()), {"rule_type"}).rows
    assert (row.line, row.cells) == (4, {"rule_type": "0.85", "id": "007", "n": "7", "day": "2027-03-01"})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("id,score\n1,0,85\n", "line 2 has 3 cells"),
        ('id,text\n1,"open\n2,b\n', "line 2: a cell opens"),
        ("id,ID\n1,2\n", "two columns named 'ID'"),
        ("\n", "empty"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_line(text, reason):
    with pytest.raises(InputError, match=reason):
        read(text)


def test_numbers_as_people_type_them():
    assert [parse_number(text) for text in ("0.85", "0,85", "85%", " 85 % ", ",85")] == [0.85] * 5
    assert [parse_number(text) for text in ("1,234", "nan", "high", "")] == [None] * 4


CELL = st.text('ab é,;"\n|0', min_size=1).map(lambda text: f"x{text}y")


@given(st.lists(st.tuples(CELL, CELL), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_what_a_csv_writer_writes_is_read_back(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("id", "text"), *rows])
    assert [tuple(row.cells.values()) for row in read(text.getvalue(), expected={"id", "text"}).rows] == rows
