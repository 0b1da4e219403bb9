"""Paths, folders and zips as groups of files that lie together. Nothing is unpacked to disk."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path

from evaluators.errors import InputError
from evaluators.files import File
from secondread.intake.inputs import Folder, Refusal
from secondread.paths import ROOT

MAX_ZIP_ENTRIES = 1_000_000
MAX_ENTRY_BYTES = 200 * 2**20


def walk_paths(paths: Iterable[Path]) -> Iterator[Folder | Refusal]:
    for is_folder, alike in groupby(paths, Path.is_dir):
        if not is_folder:
            yield from walk_files(map(File.at, alike))
            continue
        for path in alike:
            for parent, folders, names in os.walk(path):
                folders[:] = sorted(filter(_is_content, folders))
                files = [File.at(Path(parent, name)) for name in sorted(names) if _is_content(name)]
                yield from walk_files(files, named=False)


def walk_files(files: Iterable[File], named: bool = True) -> Iterator[Folder | Refusal]:
    """`named` says that the user chose these very files, so each must be of use."""
    for (is_zip, _), alike in groupby(files, lambda file: (file.suffix == ".zip", file.folder)):
        if is_zip:
            for file in alike:
                yield from _unzip(file)
        else:
            yield Folder(list(alike), named)


def norm_files(name: str) -> list[File]:
    """Every file of a folder or zip of norms, or of a pack that comes with the product."""
    bundled = {pack.name: pack for pack in (ROOT / "data" / "packs").glob("*")}
    files = []
    for folder in walk_paths([bundled.get(name) or Path(name)]):
        if isinstance(folder, Refusal):
            raise InputError(str(folder))
        files += folder.files
    return files


def _is_content(name: str) -> bool:
    """Not something that the file manager or an office program left behind."""
    return not name.startswith((".", "~$")) and name not in {"__MACOSX", "Thumbs.db", "desktop.ini"}


def _unzip(file: File) -> Iterator[Folder | Refusal]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.content))
    except InputError as error:
        yield Refusal(file.name, str(error))
        return
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
        yield Refusal(file.name, "is not a zip file, or is damaged")
        return
    if len(archive.infolist()) > MAX_ZIP_ENTRIES:
        yield Refusal(file.name, f"has more than the limit of {MAX_ZIP_ENTRIES:,} entries")
        return
    files = []
    for entry in archive.infolist():
        parts = [part for part in entry.filename.replace("\\", "/").split("/") if part != "."]
        if parts and parts[-1] and all(map(_is_content, parts)):
            files.append(File("/".join([file.name, *parts]), partial(_extract, archive, entry)))
    for _, alike in groupby(
        sorted(files, key=lambda file: (file.folder, file.name)), lambda file: file.folder
    ):
        yield Folder(list(alike), named=False)


def _extract(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.file_size > MAX_ENTRY_BYTES:
        raise InputError(f"is larger than the limit of {MAX_ENTRY_BYTES // 2**20} MB")
    try:
        return archive.read(entry)
    except (zipfile.BadZipFile, zlib.error, EOFError):
        raise InputError("is damaged in its zip") from None
    except RuntimeError:
        raise InputError("is protected by a password, or packed in a way that can't be read") from None
