import io
import json
import zipfile

import pypdfium2
import pytest

from evaluators.evaluator import Hints
from evaluators.files import File
from secondread.intake import Input, read_all, walk_files, walk_paths
from tests.invented import decision

ONE, TWO = decision("1"), decision("2")


def read(name, content):
    return list(read_all(walk_files([File.holding(name, content)]), Hints()))


def zipped(entries):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_makes_no_difference(encoding):
    [found] = read("a.JSON", json.dumps(ONE, ensure_ascii=False, indent=2).encode(encoding))
    assert (found.kind, found.data) == ("citations", ONE)


@pytest.mark.parametrize("layout", ["{}\n{}\n", "\r\n{}\r\n\r\n{}", "[{},\n{}]"])
def test_several_inputs_in_one_file(layout):
    found = read("a.jsonl", layout.format(json.dumps(ONE), json.dumps(TWO)).encode())
    assert [entry.data for entry in found] == [ONE, TWO]


def test_a_bad_line_is_refused_by_itself():
    first, bad, last = read("a.jsonl", f'{json.dumps(ONE)}\n{{"cut": \n{json.dumps(TWO)}'.encode())
    assert (first.data, last.data) == (ONE, TWO)
    assert str(bad).startswith("a.jsonl, line 2: is not valid JSON")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.json", b"", "is empty"),
        ("a.json", b'{"a": 1,\n "b" 2}', "line 2, column 6"),
        ("a.json", b'{"weather": "fine"}', "not recognised"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("a.zip", b"PK not really", "not a zip"),
        ("a.zip", zipped({"inner.zip": zipped({})}), "zip inside a zip"),
    ],
    ids=["empty", "syntax", "unknown", "deep", "damaged zip", "nested zip"],
)
def test_a_refusal_names_its_cause(name, content, reason):
    [refusal] = read(name, content)
    assert reason in refusal.reason
    assert not refusal.harmless


def test_what_a_file_manager_adds_to_a_zip_is_ignored():
    entries = {"run\\a.json": json.dumps(ONE), "__MACOSX/run/._a.json": "\0", "run/.DS_Store": "\0"}
    assert read("z.zip", zipped(entries)) == [Input("z.zip/run/a.json", "citations", ONE)]


def test_a_stray_file_in_a_folder_is_passed_over_but_not_when_named(tmp_path):
    (tmp_path / "notes.log").write_text("Ran on Monday")
    [in_folder] = read_all(walk_paths([tmp_path]), Hints())
    [named] = read_all(walk_paths([tmp_path / "notes.log"]), Hints())
    assert (in_folder.harmless, named.harmless) == (True, False)


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.pdf", "%PDF-1.7 and no more", "it is damaged or has a password"),
        ("a.pdf", "", "is empty"),
        ("a.docx", "PK and no more", "damaged"),
        ("a.xlsx", "PK and no more", "damaged"),
    ],
)
def test_a_damaged_document_or_table_is_refused_also_in_a_folder(name, content, reason):
    for [refusal] in (read(name, content.encode()), read("z.zip", zipped({name: content}))):
        assert reason in refusal.reason and not refusal.harmless


def test_a_sound_pdf_in_a_folder_is_passed_over():
    pdf = pypdfium2.PdfDocument.new()
    pdf.new_page(100, 100)
    pdf.save(content := io.BytesIO())
    [refusal] = read("z.zip", zipped({"a.pdf": content.getvalue()}))
    assert refusal.harmless
