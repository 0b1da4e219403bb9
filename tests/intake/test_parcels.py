import json
import shutil
import tracemalloc
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.evaluator import Hints
from evaluators.files import File
from secondread.intake import Input, Refusal, lines, parcel_sizes, read_all, walk_files, walk_paths
from tests.batch.corpora import as_folder, as_lines, many
from tests.keeping.filled import EXTRACTION, SOURCE


def read(path):
    return list(read_all(walk_paths([path]), Hints()))


def as_steps(path, inputs):
    for number, data in enumerate(inputs):
        (folder := path / f"{number:05}").mkdir(parents=True)
        for step, key, content in [
            ("convert-md-to-html", "full_html", data["full_html"]),
            ("extract-legal-teachings", "legalTeachings", data["legalTeachings"]),
            ("interpret-provisions", "citedProvisions", []),
            ("extract-cited-decisions", "citedDecisions", []),
            ("enrich-teaching-citations", "legalTeachings", data["relatedCitationsLegalTeachings"]),
        ]:
            (folder / f"step-{step}.json").write_text(json.dumps({key: content}))
    return path


def as_zip(path, inputs):
    return path.with_name(shutil.make_archive(path, "zip", as_steps(path, inputs)).rpartition("/")[2])


@pytest.mark.parametrize("write", [as_steps, as_folder, as_zip, as_lines])
def test_memory_does_not_follow_the_size_of_the_batch(tmp_path, write):
    def peak(count, turn=0):
        padded = (data | {"full_html": data["full_html"] + " " * 200_000} for data in many(count))
        path = write(tmp_path / f"{count}-{turn}.jsonl", padded)
        tracemalloc.start()
        try:
            assert sum(isinstance(found, Input) for found in read_all(walk_paths([path]), Hints())) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    # Keeping the 60 more would take 12 MB for their bytes alone. Python's own tables may double
    # in one run, by megabytes, but not in both.
    assert min(peak(130), peak(130, 1)) - peak(70) < 6_000_000


def test_a_folder_that_is_cut_reads_as_it_would_whole(tmp_path, monkeypatch):
    folder = as_folder(tmp_path / "in", many(40))
    for number in range(0, 40, 3):
        (folder / f"{number:05}r.json").write_text(json.dumps({"requirements": EXTRACTION["requirements"]}))
    for step in as_steps(tmp_path / "steps", many(1)).glob("*/*"):
        shutil.copy(step, folder)
    (folder / "zz-chunks.json").write_text(json.dumps(EXTRACTION["chunks"]))
    (folder / "00007-lease-summary.txt").write_text(SOURCE)
    (folder / "lease.txt").write_text(SOURCE)
    (folder / "00020-broken.json").write_text("{")
    (folder / "notes.log").write_text("Ran on Monday")
    cut = read(folder)
    monkeypatch.setattr(parcel_sizes, "PARCEL_FILES", 1000)
    whole = read(folder)
    for kind in (Input, Refusal):
        assert [f for f in cut if isinstance(f, kind)] == [f for f in whole if isinstance(f, kind)]
    assert sum(isinstance(f, Input) and "chunks" in f.data.get("secondread", {}) for f in cut) == 14


@given(
    st.lists(st.sampled_from(["good", "good", "", " ", "bad", "# note"]), max_size=25),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.integers(1, 4000),
)
def test_lines_that_are_cut_read_as_they_would_whole(kinds, line_end, encoding, piece_bytes):
    inputs = many(30)
    texts = {"good": lambda: json.dumps(next(inputs), ensure_ascii=False), "bad": lambda: '{"cut": '}
    text = line_end.join(
        texts[kind]() if kind in texts else kind for kind in [*kinds[:2], "good", "good", *kinds]
    )
    file = File.holding("a.jsonl", text.encode(encoding))
    whole = list(read_all(walk_files([file]), Hints()))
    assert sum(isinstance(found, Input) for found in whole) == 2 + [*kinds[:2], *kinds].count("good")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parcel_sizes, "PIECE_BYTES", 1)
        patch.setattr(lines, "PIECE_BYTES", piece_bytes)
        assert list(read_all(walk_files([file]), Hints())) == whole


def test_a_long_file_with_a_requirement_on_each_line_stays_one_input(tmp_path):
    [found] = read(as_lines(tmp_path / "a.jsonl", EXTRACTION["requirements"] * 4000))
    assert len(found.data["requirements"]) == 4000


def test_a_zip_with_64_bit_fields_a_prefix_and_a_comment(tmp_path, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    one, two = many(2)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = b"Sent on Monday"
        archive.writestr("b/arrêt.json", json.dumps(two))
        archive.writestr("a/1.json", json.dumps(one))
    file = File.holding("a.zip", b"in front" + (tmp_path / "a.zip").read_bytes())
    found = [(entry.name, entry.data) for entry in read_all(walk_files([file]), Hints())]
    assert found == [("a.zip/a/1.json", one), ("a.zip/b/arrêt.json", two)]


@pytest.fixture(scope="module")
def small_zip(tmp_path_factory):
    return as_zip(tmp_path_factory.mktemp("zip") / "a", many(1)).read_bytes()


@given(
    st.lists(st.tuples(st.integers(1, 10_000), st.sampled_from([0, 1, 8, 127, 255])), min_size=1, max_size=6)
)
def test_a_damaged_zip_gives_its_own_input_or_refusals(small_zip, changes):
    content = bytearray(small_zip)
    for place, value in changes:
        content[-place % len(content)] = value
    [sound] = read_all(walk_files([File.holding("a.zip", small_zip)]), Hints())
    results = list(read_all(walk_files([File.holding("a.zip", bytes(content))]), Hints()))
    assert results
    for found in results:
        assert isinstance(found, Refusal) or found.kind == sound.kind
