"""Files as people, Windows and spreadsheets save them give the reports of the clean ones."""

import csv
import io
import json
import re

import pytest

from evaluators.judges.calibration.labelled import read_labelled
from secondread.config import load_config
from tests.intake.uploads import TEMPLATES, brought, data, file, text, workbook

INPUTS = [
    ["decision.json"],
    ["extraction.json"],
    ["requirements.csv", "regulation.md"],
    ["summaries.csv"],
    ["assessment.json"],
]
SAVED = {
    "Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "ANSI": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "padded": lambda text: f"\n\n{text}\n \n".encode(),
}
TABLES = {
    "title rows": lambda head, rows: [["Export of May"], [], head, *rows],
    "empty rows": lambda head, rows: [head, [], *rows[:1], [""] * len(head), *rows[1:]],
    "typed headers": lambda head, rows: [[f" {name.replace('_', ' ').title()} " for name in head], *rows],
    "header on each page": lambda head, rows: [head, *rows[:1], head, *rows[1:]],
    "other order": lambda head, rows: [row[::-1] for row in (head, *rows)],
    "margin column": lambda head, rows: [["", *row] for row in (head, *rows)],
    "decimal commas": lambda head, rows: [head, *([re.sub(r"^0\.", "0,", c) for c in row] for row in rows)],
}


def outcome(*files):
    reports, refusals = brought(*files)
    assert reports and not refusals
    return [report.model_dump(include={"status", "score", "metrics", "items"}) for report in reports]


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_encodings_and_line_ends(save, tmp_path):
    for names in INPUTS:
        assert outcome(*(file(name, save(text(name))) for name in names)) == outcome(*map(file, names))
    lines = "".join(
        json.dumps(data(name), ensure_ascii=False) + "\n" for name in ("decision.json", "summary.json")
    )
    assert outcome(file("a.jsonl", save(lines))) == outcome(file("decision.json"), file("summary.json"))
    assert read_labelled(file("a.csv", save(text("labelled.csv")))) == read_labelled(file("labelled.csv"))
    (tmp_path / "a.yaml").write_bytes(save(text("settings.yaml").replace("0.", "0,")))
    assert load_config(tmp_path / "a.yaml") == load_config(TEMPLATES / "settings.yaml")


def table(rows, delimiter):
    if delimiter is None:

        def fill(book):
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, [float(c) if re.fullmatch(r"[\d.]+", c) else c for c in row])

        return workbook(fill)
    csv.writer(content := io.StringIO(), delimiter=delimiter).writerows(rows)
    return file("t.csv", content.getvalue())


@pytest.mark.parametrize("delimiter", [",", ";", "\t", None])
@pytest.mark.parametrize("change", TABLES.values(), ids=TABLES)
def test_layouts_of_a_table(change, delimiter):
    def changed(name):
        head, *rows = csv.reader(text(name).splitlines())
        return table(change(head, rows), delimiter)

    source = file("regulation.md")
    assert outcome(changed("requirements.csv"), source) == outcome(file("requirements.csv"), source)
    assert outcome(changed("summaries.csv")) == outcome(file("summaries.csv"))
    assert read_labelled(changed("labelled.csv")) == read_labelled(file("labelled.csv"))


@pytest.mark.parametrize(("typed", "plain"), [("95%", "0.95"), ("9.5E-01", "0.95"), ("n/a", ""), ("-", "")])
def test_a_confidence_as_it_is_typed(typed, plain):
    one, other = (file("t.csv", text("requirements.csv").replace("0.95", cell)) for cell in (typed, plain))
    assert outcome(one) == outcome(other)


def levies(*cells):
    """The checks that fail on three levies, given each one's confidence, amount and date."""
    rules = ["12500 euros by 3 February 2027", "1234.5 euros by 25 March 2027", "2.125 euros by 1 May 2027"]
    rows = [
        f"They must pay {rule}.;They shall pay {rule}.;{c}"
        for rule, c in zip(rules[: len(cells)], cells, strict=True)
    ]
    head = "rule_description;grounded_in;confidence;threshold_value;effective_date"
    (report,), _ = brought(file("t.csv", "\n".join([head, *rows])))
    return [sum(f.check == "number_changed" for f in item.findings) for item in report.items[: len(cells)]]


def test_a_tables_own_cells_settle_its_notation():
    assert levies("0,9;12.500;3/2/2027", "0,9;1.234,5;25/3/2027") == [0, 0]
    assert levies("0.9;12,500;2/3/2027", "0.9;1,234.5;3/25/2027", "0.9;2.125;5/1/2027") == [0, 0, 0]
    # Nothing here says otherwise, so these are twelve and a half, and the 2nd of March.
    assert levies("0.9;12.500;2/3/2027") == [2]


def test_a_merged_cell_holds_for_its_rows_and_a_hidden_sheet_is_left_out():
    def fill(book):
        sheet, hidden = book.add_worksheet(), book.add_worksheet()
        for each, rules in ((sheet, ["Keep a list.", "Report it."]), (hidden, ["An old draft."])):
            each.write_row(0, 0, ["rule_type", "rule_description"])
            each.write_column(1, 1, rules)
        sheet.merge_range(1, 0, 2, 0, "duty")
        hidden.hide()

    assert outcome(workbook(fill)) == outcome(
        file("t.csv", "rule_type,rule_description\nduty,Keep a list.\nduty,Report it.")
    )


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("decision.json", "Le passeur"),
        ("extraction.json", "An operator must"),
        ("summary.json", "The appeal"),
        ("assessment.json", "small ferry"),
    ],
)
def test_half_an_emoji_becomes_a_replacement_character(name, words):
    half, replaced = (file(name, text(name).replace(words, f"{words} \\{c}")) for c in ("ud83d", "ufffd"))
    untimed = {"native": {"eval_timestamp"}}
    ours, theirs = (brought(one)[0][0].model_dump_json(exclude=untimed) for one in (half, replaced))
    assert ours == theirs
