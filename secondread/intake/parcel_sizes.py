"""Cuts folders and files of any size into parcels of a bounded size.

Evaluators pair up the files of a folder, so a folder can't be cut just anywhere. A file that holds whole
inputs never serves another, and goes into one parcel. Every other file lies beside each of them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from evaluators.errors import InputError
from evaluators.evaluator import Hints
from evaluators.files import JSON_SUFFIXES
from evaluators.files.file import MAX_FILE_BYTES, File
from evaluators.registry import evaluator_for
from secondread.intake.inputs import Companions, Folder, Input, Parcel, Refusal, too_many_sources
from secondread.intake.lines import PIECE_BYTES, has_input_per_line, pieces
from secondread.intake.single_files import is_input, is_list_of_inputs

PARCEL_FILES = 32
MAX_PAIRED_BYTES = 1_000_000_000
_PARCEL_BYTES = 8_000_000


def read_all(folders: Iterable[Folder | Refusal], hints: Hints) -> Iterator[Input | Refusal]:
    companions = Companions()
    for parcel in parcels(folders, hints):
        yield from [parcel] if isinstance(parcel, Refusal) else parcel.read(companions)
    yield from companions.unused()


def parcels(folders: Iterable[Folder | Refusal], hints: Hints) -> Iterator[Parcel | Refusal]:
    if hints.kind and (reason := too_many_sources(hints.kind, hints)):
        yield Refusal("--source", reason)
        return
    for folder in folders:
        if isinstance(folder, Refusal):
            yield folder
        elif len(folder.entries) <= PARCEL_FILES and _is_small(files := folder.files, hints):
            yield Parcel(files, folder.named, hints, len(files))
        else:
            yield from _cut(folder, hints)


def _is_small(files: list[File], hints: Hints) -> bool:
    size = sum(file.size for file in files if file.suffix in JSON_SUFFIXES)
    return (size <= _PARCEL_BYTES or len(files) == 1) and not any(_is_long(file, hints) for file in files)


def _is_long(file: File, hints: Hints) -> bool:
    # A short line is many inputs when it is a case, and there are many norms.
    return file.size > (PIECE_BYTES / 50 if hints.norms else PIECE_BYTES) and has_input_per_line(file, hints)


def _cut(folder: Folder, hints: Hints) -> Iterator[Parcel | Refusal]:
    shared = {
        place: folder.file(entry)
        for place, entry in enumerate(folder.entries)
        if not _holds_inputs(folder.file(entry), hints)
    }
    beside, named = list(shared.values()), folder.named
    if refused := sum(file.size for file in beside if file.size <= MAX_FILE_BYTES) > MAX_PAIRED_BYTES:
        limit = f"the limit of {MAX_PAIRED_BYTES // 10**9} GB for one folder"
        reason = f"{len(beside):,} files that are no input by themselves are past {limit}. Use subfolders"
        yield Refusal(beside[0].folder, reason)
        beside = []
    # Each parcel goes through what lies beside it, so it must be as large for the work to stay linear.
    most_files = max(PARCEL_FILES, len(beside))
    window: list[File] = []
    size = 0

    def close() -> Iterator[Parcel]:
        nonlocal window, size
        if window:
            yield Parcel(window, named, hints, len(window), beside)
        window, size = [], 0

    for place, entry in enumerate(folder.entries):
        if place in shared:
            window += [] if refused else [shared[place]]
        elif _is_long(file := folder.file(entry), hints):
            yield from close()
            for piece, share in pieces(file):
                if isinstance(piece, Refusal):
                    yield piece
                else:
                    yield Parcel([piece], named, hints, share, beside)
        else:
            window.append(file)
            size += file.size
            if len(window) >= most_files or size >= _PARCEL_BYTES:
                yield from close()
    yield from close()


def _holds_inputs(file: File, hints: Hints) -> bool:
    if hints.norms:
        return True
    if file.suffix not in JSON_SUFFIXES or not file.size:
        return False
    if (file.suffix != ".json" or file.size > PIECE_BYTES) and has_input_per_line(file, hints):
        return True
    try:
        if not is_input(file.json, hints.kind):
            return is_list_of_inputs(file.json, hints.kind)
    except InputError:
        return has_input_per_line(file, hints)
    # A step file looks like a whole input, until its evaluator misses the others.
    alone = evaluator_for(file.json, hints.kind).gather([file], replace(hints, source=None, sources=()))
    return bool(hints.sources) or not any(isinstance(bundle.data, InputError) for bundle in alone)
