import io
import zipfile

import pytest

from evaluators import InputError, evaluate
from evaluators.evaluator import Hints
from secondread.config import load_config
from secondread.intake import Input, read_all, walk_files
from secondread.intake.column_names import command_line_mappings
from tests.intake.uploads import file
from tests.requirements.registers import LAW, NOTIFY, flags, table

ODD = table([["K-1", NOTIFY, "1(1)", "9 hours"]], ["Key", "What, in short", "Where", "Clock"])
NAMES = "id=Key, requirement=what, in short,source_location=Where"


def read(files, option=None, config=None):
    folders = command_line_mappings(option, config or {}).applied(walk_files(files))
    return [evaluate(one.data) if isinstance(one, Input) else str(one) for one in read_all(folders, Hints())]


def zipped():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("a/register.csv", ODD.content)
        archive.writestr("a/law.md", LAW)
    return file("all.zip", content.getvalue())


def test_the_option_reaches_a_table_in_a_zip_and_says_what_is_checked():
    [report] = read([zipped()], NAMES)
    assert (report.items[0].id, report.items[0].status) == ("K-1", "passed")
    [report] = read([zipped()], f"{NAMES},checked=Clock")
    assert flags(report.items[0]) == {"number_changed": "4 hours"}


def test_the_configuration_names_columns_for_the_tables_that_have_them(tmp_path):
    (path := tmp_path / "c.yaml").write_text("columns:\n  obligation: What, in short\n  article: Where\n")
    ours, other = read([zipped(), file("requirements.csv")], config=load_config(path))
    assert (ours.items[0].status, other.items[0].id) == ("passed", "R-1")


def test_a_header_that_is_not_there_is_named():
    assert read([ODD], "requirement=Wat") == [
        "register.csv: has no column 'Wat'. Its columns are: Key, What, in short, Where, Clock"
    ]


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("Key", "should be FIELD=HEADER"),
        ("colour=Key", "colour are not the fields of one table"),
        ("id=Key,id=Where", "id is given twice"),
        ("id=Key,requirement=key", "only one of these"),
    ],
)
def test_a_bad_option_is_refused(option, message):
    with pytest.raises(InputError, match=message):
        command_line_mappings(option, {})
