"""Reads a zip's folders without unpacking them to disk."""

import io
import weakref
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from typing import IO, Any

from evaluators.errors import InputError, within
from evaluators.files import File
from secondread.intake.inputs import Folder

MAX_ZIP_ENTRIES = 1_000_000
MAX_UNPACKED_BYTES = 50_000_000_000

_ENCRYPTED, _UTF_8 = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


def unzip(file: File, wanted: Callable[[str], bool]) -> Iterator[Folder]:
    """Yield the folders in the order of their names. `wanted` is asked about each part of a path."""
    file = file if file.size else File.holding(file.name, file.content)  # A pipe can't seek.
    with ExitStack() as stack:
        stream = stack.enter_context(file.open())
        try:
            archive = zipfile.ZipFile(stream)
        except _DAMAGE:
            raise InputError("is not a zip file, or is damaged") from None
        # Its files are read after this function ends, so it stays open until the last is dropped.
        weakref.finalize(archive, stack.pop_all().close)
    entries = archive.infolist()
    within(len(entries), MAX_ZIP_ENTRIES, "entries")
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
        raise InputError(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**9} GB")
    folders = defaultdict(list)
    for entry in entries:
        if (parts := _parts(entry)) and parts[-1] and all(map(wanted, parts)):
            folders["/".join(parts[:-1])].append(entry)

    def member(entry: zipfile.ZipInfo) -> File:
        return File("/".join([file.name, *_parts(entry)]), partial(_open, archive, entry), entry.file_size)

    for folder in sorted(folders):
        yield Folder(sorted(folders.pop(folder), key=_parts), member, named=False)


def _parts(entry: zipfile.ZipInfo) -> list[str]:
    name = entry.filename
    if not entry.flag_bits & _UTF_8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    return [part for part in name.replace("\\", "/").split("/") if part not in (".", "..")]


def _open(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise InputError("is protected by a password")
    # The other methods can't be unpacked a little at a time, so a few bytes could fill the memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("is packed in a way that can't be read; zip it again with the usual method, Deflate")
    try:
        return io.BufferedReader(_Member(archive.open(entry)))
    except _DAMAGE:
        raise InputError("is damaged in its zip") from None


class _Member(io.RawIOBase):
    """Unpacks a little at a time, whatever size the entry claims, and refuses a damaged one."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return int(self._stream.readinto(buffer))
        except _DAMAGE:
            raise InputError("is damaged in its zip") from None
