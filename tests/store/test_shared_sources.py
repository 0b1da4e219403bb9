import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import evaluators
from evaluators.evaluator import Hints
from evaluators.files import File
from evaluators.files.documents import stored
from evaluators.files.origin import ORIGIN
from secondread.intake import Refusal, read_all, walk_files, walk_paths
from secondread.store.reports.blobs import Blob, hash_of
from secondread.store.reports.deletion import delete_run
from secondread.store.reports.input_pieces import input_pieces
from secondread.store.reports.originals import original_inputs
from tests.keeping.filled import LEAD, column, store
from tests.serving import cli

FEE = "The fee for a permit is EUR 75."
ACT = "\n\n".join([FEE, *(f"Kiln {n} must be inspected every {n + 2} months." for n in range(400))])
_JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=5) | st.just("é\0" * 3_000),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([ORIGIN, "document", "sources", "a"]), inner, max_size=3)
    ),
    max_leaves=8,
)


def summaries(form, numbers):
    texts = [f"Kiln {n} must be inspected every {n + 2} months." for n in numbers]
    if form == "text":
        return [{"id": text[:7], "summary": text, "source": ACT} for text in texts]
    hints = Hints(form, source=File.holding("act.md", ACT.encode()))
    files = [File.holding(f"{n}.md", text.encode()) for n, text in zip(numbers, texts, strict=True)]
    return [given.data for given in read_all(walk_files(files), hints)]


def stored_bytes(db):
    return column(db, "SELECT sum(octet_length(content)) FROM blobs")[0]


@given(_JSON)
def test_an_input_in_pieces_has_the_hash_and_the_content_of_the_whole(data):
    blob = Blob.of_pieces(input_pieces(data))
    assert (blob.hash, blob.unpack()) == (hash_of(json.dumps(data).encode()), data)


@pytest.mark.parametrize("form", ["text", "summaries", "answers"])
def test_a_source_is_stored_once_and_goes_with_the_last_output_on_it(db, form):
    [first] = store(db, "first", *summaries(form, [1]))
    before, further = stored_bytes(db), summaries(form, [2, 3, 4])
    later = store(db, "later", *further)[0]
    assert before > 4_000 and stored_bytes(db) - before < 3 * 400
    delete_run(db, LEAD, first.run_id)
    assert [data for *_, data in original_inputs(db, later.run_id)[1]] == further
    delete_run(db, LEAD, later.run_id)
    assert column(db, "SELECT count(*) FROM blobs") == [0]


def test_a_source_that_was_changed_in_place_is_read_again():
    [data] = summaries("summaries", [7])
    data = json.loads(json.dumps(data)) | {"summary": FEE}
    assert evaluators.evaluate(data).items[0].status == "passed"
    data[ORIGIN]["document"]["blocks"][0]["text"] = FEE.replace("75", "80")
    assert evaluators.evaluate(data).items[0].status == "flagged"


def test_the_source_of_many_lines_is_parsed_once(tmp_path, monkeypatch):
    read, parsed = stored.read_document, []
    monkeypatch.setattr(stored, "read_document", lambda file: parsed.append(file.name) or read(file))
    (tmp_path / "once.md").write_text(ACT)
    line = json.dumps({"summary": "Kilns must be inspected. " * 200, "source": "once.md"})
    (tmp_path / "many.jsonl").write_text(f"{line}\n" * 150)
    found = list(read_all(walk_paths([tmp_path]), Hints()))
    assert len(found) == 150 and not any(isinstance(one, Refusal) for one in found)
    assert len(parsed) == 1


def test_a_source_that_a_line_names_is_found_beside_its_file_and_nowhere_else(tmp_path):
    (folder := tmp_path / "output").mkdir()
    for path in (folder / "Act.md", tmp_path / "other.md"):
        path.write_text(ACT)
    lines = ({"summary": FEE, "source": name} for name in ("act.md", "../other.md"))
    (folder / "many.jsonl").write_text("\n".join(map(json.dumps, lines)))
    done = cli("evaluate", "many.jsonl", "--no-store", "--json", cwd=folder)
    assert [json.loads(line)["items"][0]["status"] for line in done.stdout.splitlines()] == ["passed"]
    assert "line 2" in done.stderr and "other.md" in done.stderr
    # An uploaded file's name is no path on the server.
    uploaded = File.holding(str(folder / "many.jsonl"), (folder / "many.jsonl").read_bytes())
    first, _ = read_all(walk_files([uploaded]), Hints())
    assert "document" not in first.data[ORIGIN]
