"""Each limit on files, just under and just over, in a process whose memory is capped."""

import json
import struct
import zipfile
import zlib

import pytest

from evaluators.evaluator import Hints
from evaluators.files.file import MAX_FILE_BYTES, MAX_NESTING, File
from secondread.intake import parcels, walk_files
from secondread.intake.parcel_sizes import MAX_PAIRED_BYTES
from secondread.intake.zips import MAX_UNPACKED_BYTES, MAX_ZIP_ENTRIES
from tests.intake.capped import capped_reader
from tests.invented import decision

GOOD = json.dumps(decision()).encode()


@pytest.fixture(scope="module")
def read():
    with capped_reader() as read:
        yield read


def claiming(path, sizes):
    """A zip of one good input, whose directory also lists hidden files of these sizes."""

    def entry(name, size, offset):
        return (
            struct.pack("<4s12xLLLH12xL", b"PK\1\2", zlib.crc32(GOOD), len(GOOD), size, len(name), offset)
            + name
        )

    body = struct.pack("<4s22xHH", b"PK\3\4", len("a.json"), 0) + b"a.json" + GOOD
    hidden = b"".join(entry(b".x", size, len(body)) * n for size, n in sizes.items())
    listed, count = entry(b"a.json", len(GOOD), 0) + hidden, 1 + sum(sizes.values())
    end = struct.pack("<4sQ12xQQQQ", b"PK\6\6", 44, count, count, len(listed), len(body))
    end += struct.pack("<4s4xQL", b"PK\6\7", len(body + listed), 1) + b"PK\5\6".ljust(22, b"\0")
    path.write_bytes(body + listed + end)
    return path


def test_file_size(read, tmp_path):
    (path := tmp_path / "a.json").write_bytes(GOOD.ljust(MAX_FILE_BYTES))
    assert read(path, 700) == ["read"]
    with path.open("ab") as file:
        file.write(b" ")
    assert read(path) == ["is larger than the limit of 100 MB"]
    path.unlink()


def test_the_file_size_holds_for_each_line_of_json_lines(read, tmp_path):
    (path := tmp_path / "a.jsonl").write_bytes(b"\n".join([GOOD, GOOD.ljust(MAX_FILE_BYTES), GOOD]))
    assert read(path, 900) == ["read"] * 3
    path.write_bytes(b"\n".join([GOOD, GOOD.ljust(MAX_FILE_BYTES + 1), GOOD]))
    assert sorted(read(path, 400)) == ["is larger than the limit of 100 MB", "read", "read"]
    path.unlink()


def test_a_small_zip_of_one_huge_file(read, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("a.json", GOOD.ljust(MAX_FILE_BYTES + 1))
    assert read(path) == ["is larger than the limit of 100 MB"]
    content = bytearray(path.read_bytes())
    struct.pack_into("<L", content, content.rindex(b"PK\1\2") + 24, len(GOOD))
    path.write_bytes(content)  # Now it claims to be small.
    assert read(path) == ["is damaged in its zip"]


def test_unpacked_size(read, tmp_path):
    count, rest = divmod(MAX_UNPACKED_BYTES - len(GOOD), 10**9)
    assert read(claiming(tmp_path / "a.zip", {10**9: count, rest: 1})) == ["read"]
    over = claiming(tmp_path / "a.zip", {10**9: count, rest + 1: 1})
    assert read(over) == ["unpacks to more than the limit of 50 GB"]


def test_entry_count(read, tmp_path):
    assert read(claiming(tmp_path / "a.zip", {0: MAX_ZIP_ENTRIES - 1}), 700) == ["read"]
    over = claiming(tmp_path / "a.zip", {0: MAX_ZIP_ENTRIES})
    assert read(over, 700) == ["has more than the limit of 1,000,000 entries"]


@pytest.mark.parametrize("beyond", [0, 1, 1_000_000])
def test_nesting(read, tmp_path, beyond):
    depth = MAX_NESTING - 1 + beyond
    (tmp_path / "a.json").write_bytes(GOOD[:-1] + b', "x": ' + b"[" * depth + b"]" * depth + b"}")
    refusal = "is JSON that is nested too deeply: the limit is 100 levels"
    assert read(tmp_path / "a.json") == [refusal if beyond else "read"]


def test_files_to_be_paired_in_one_folder(tmp_path):
    def first(extra):
        files = [File(f"{n}.pdf", None, MAX_PAIRED_BYTES // 40 + extra * (n == 0)) for n in range(40)]
        return next(parcels(walk_files(files), Hints()))

    assert len(first(0).files) == 40
    assert "past the limit of 1 GB" in first(1).reason


def test_a_zips_paths_never_reach_the_disk(read, tmp_path):
    (folder := tmp_path / "in" / "here").mkdir(parents=True)
    with zipfile.ZipFile(folder / "a.zip", "w") as archive:
        for name in ("../up.json", str(tmp_path / "absolute.json"), "plain.json"):
            archive.writestr(name, GOOD)
    assert read(folder) == ["read"] * 3
    assert [path.name for path in tmp_path.rglob("*.*")] == ["a.zip"]
