"""Paths, folders and zips as groups of files that lie together. Nothing is unpacked to disk."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

from evaluators.errors import InputError
from evaluators.files import File
from secondread.intake.inputs import Folder, Refusal
from secondread.intake.zips import unzip
from secondread.paths import ROOT


def walk_paths(paths: Iterable[Path]) -> Iterator[Folder | Refusal]:
    for is_folder, alike in groupby(paths, Path.is_dir):
        if not is_folder:
            yield from walk_files(map(File.at, alike))
            continue
        for path in alike:
            yield from _walk(path)


def walk_files(files: Iterable[File], named: bool = True) -> Iterator[Folder | Refusal]:
    """Group files by folder. `named` says that the user chose these very files, so each must be of use."""
    for (is_zip, _), alike in groupby(map(replace, files), lambda file: (file.suffix == ".zip", file.folder)):
        if is_zip:
            for file in alike:
                yield from _unzip(file)
        else:
            yield Folder(list(alike), replace, named)


def count_files(folders: Iterable[Folder | Refusal]) -> int:
    return sum(len(folder.entries) for folder in folders if isinstance(folder, Folder))


def norm_files(name: str) -> list[File]:
    """Return every file of a folder or zip of norms, or of a pack that comes with the product."""
    bundled = {pack.name: pack for pack in (ROOT / "data" / "packs").glob("*")}
    return _files_in(bundled.get(name) or Path(name))


def source_files(sources: Iterable[Path], outputs: Iterable[Path]) -> list[File]:
    """Return every file of these files, folders and zips. An output that lies in a folder is no source."""
    checked = {path.resolve() for path in outputs}
    found: dict[Path, File] = {}
    for path in sources:
        if not path.exists():
            raise InputError(f"--source {path}: there is no such file or folder")
        files = {Path(file.name).resolve(): file for file in _files_in(path)}
        if path.is_dir():
            files = {place: file for place, file in files.items() if place not in checked}
        if not files:
            raise InputError(f"--source {path}: holds no file that could be a source")
        if path.resolve() in checked and path.resolve() not in files:
            raise InputError(f"--source {path}: is also what is to be checked. Name the output's own file")
        found |= files
    return list(found.values())


def _files_in(path: Path) -> list[File]:
    files = []
    for folder in walk_paths([path]):
        if isinstance(folder, Refusal):
            raise InputError(str(folder))
        files += folder.files
    return files


def _walk(path: Path) -> Iterator[Folder | Refusal]:
    """Yield its files, its zips, then its folders. Links to folders are skipped, as they may loop."""
    names, zips, folders = list[str](), list[str](), list[str]()
    try:
        with os.scandir(path) as entries:
            for entry in filter(lambda entry: _is_content(entry.name), entries):
                if not entry.is_dir():
                    (zips if entry.name.lower().endswith(".zip") else names).append(entry.name)
                elif not entry.is_symlink():
                    folders.append(entry.name)
    except OSError as error:
        yield Refusal(path.as_posix(), f"can't be read: {error.strerror}")
    if names:
        yield Folder(sorted(names), partial(_file_in, path), named=False)
    for name in sorted(zips):
        yield from _unzip(File.at(path / name))
    for name in sorted(folders):
        yield from _walk(path / name)


def _file_in(folder: Path, name: str) -> File:
    return File.at(folder / name)


def _is_content(name: str) -> bool:
    """Tell a user's file from one that a file manager or an office program left behind."""
    return not name.startswith((".", "~$")) and name not in {"__MACOSX", "Thumbs.db", "desktop.ini"}


def _unzip(file: File) -> Iterator[Folder | Refusal]:
    try:
        yield from unzip(file, _is_content)
    except InputError as error:
        yield Refusal(file.name, str(error))
