"""A zip's folders, read in place.

`zipfile.ZipFile` builds an object for every entry before anything can be checked: 200 MB for a corpus of
step folders. So the directory is read here, and only each entry's place in it is kept.
"""

import io
import struct
import zipfile
import zlib
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any

from evaluators.errors import InputError
from evaluators.files import File
from secondread.intake.inputs import Folder

MAX_ZIP_ENTRIES = 1_000_000
MAX_UNPACKED_BYTES = 50_000_000_000

_END, _END_64 = struct.Struct("<4s6xHLL2x"), struct.Struct("<4s28xQQQ20x")
_ENTRY, _HEADER = struct.Struct("<4s4xHH4xLLLHHH8xL"), struct.Struct("<4s22xHH")
_LONGEST_COMMENT = 0xFFFF
_IN_EXTRA_FIELD = 0xFFFFFFFF
_ENCRYPTED, _UTF_8 = 0x1, 0x800
_DAMAGED = "is not a zip file, or is damaged"


def unzip(archive: File, wanted: Callable[[str], bool]) -> Iterator[Folder]:
    """In the order of their names. `wanted` is asked about each part of a path."""
    archive = archive if archive.size else File.holding(archive.name, archive.content)  # A pipe can't seek.
    places: dict[str, array[int]] = defaultdict(partial(array, "Q"))
    with archive.open() as stream:
        try:
            start, end, shift = _find_directory(stream, archive.size)
            stream.seek(start)
            count = unpacked = 0
            while (place := stream.tell()) < end:
                entry = _read_entry(stream)
                count, unpacked = count + 1, unpacked + entry.file_size
                _check_limits(count, unpacked)
                if (parts := _parts(entry)) and parts[-1] and all(map(wanted, parts)):
                    places["/".join(parts[:-1])].append(place)
        except (struct.error, ValueError, OverflowError) as error:
            raise error if isinstance(error, InputError) else InputError(_DAMAGED) from None
    file = partial(_file, archive, shift)
    for folder in sorted(places):
        yield Folder(sorted(places.pop(folder), key=lambda place: file(place).name), file, named=False)


def _check_limits(count: int, unpacked: int) -> None:
    if count > MAX_ZIP_ENTRIES:
        raise InputError(f"has more than the limit of {MAX_ZIP_ENTRIES:,} entries")
    if unpacked > MAX_UNPACKED_BYTES:
        raise InputError(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**9} GB")


def _find_directory(stream: IO[bytes], size: int) -> tuple[int, int, int]:
    """Its start and end, and how many bytes were put in front of the zip."""
    begin = stream.seek(max(0, size - _LONGEST_COMMENT - _END.size - _END_64.size))
    tail = stream.read()
    if (at := tail.rfind(b"PK\5\6")) < 0:
        raise InputError(_DAMAGED)
    _, count, length, start = _END.unpack_from(tail, at)
    if at >= _END_64.size and tail.startswith(b"PK\6\6", at - _END_64.size):
        at -= _END_64.size
        _, count, length, start = _END_64.unpack_from(tail, at)
    _check_limits(count, 0)
    end = begin + at
    if end - length < start:
        raise InputError(_DAMAGED)
    return end - length, end, end - length - start


def _read_entry(stream: IO[bytes]) -> zipfile.ZipInfo:
    mark, flags, method, crc, packed, size, *lengths, offset = _ENTRY.unpack(stream.read(_ENTRY.size))
    if mark != b"PK\1\2":
        raise InputError(_DAMAGED)
    name, extra, _ = map(stream.read, lengths)
    # macOS writes UTF-8 without saying so; Windows, the old DOS code page.
    as_utf_8 = name.decode(errors="replace")
    entry = zipfile.ZipInfo(as_utf_8 if flags & _UTF_8 or "\ufffd" not in as_utf_8 else name.decode("cp437"))
    numbers = [size, packed, offset]
    while _IN_EXTRA_FIELD in numbers:
        field, length = struct.unpack_from("<HH", extra)
        if field == 1:
            large = iter(struct.unpack_from(f"<{numbers.count(_IN_EXTRA_FIELD)}Q", extra, 4))
            numbers = [next(large) if number == _IN_EXTRA_FIELD else number for number in numbers]
            break
        extra = extra[4 + length :]
    entry.file_size, entry.compress_size, entry.header_offset = numbers
    entry.flag_bits, entry.compress_type, entry.CRC = flags, method, crc
    return entry


def _parts(entry: zipfile.ZipInfo) -> list[str]:
    return [part for part in entry.filename.replace("\\", "/").split("/") if part not in (".", "..")]


def _file(archive: File, shift: int, place: int) -> File:
    with archive.open() as stream:
        stream.seek(place)
        entry = _read_entry(stream)
    entry.header_offset += shift
    return File("/".join([archive.name, *_parts(entry)]), partial(_open, archive, entry), entry.file_size)


def _open(archive: File, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise InputError("is protected by a password")
    # The other methods can't be unpacked a little at a time, so a few bytes could fill the memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("is packed in a way that can't be read; zip it again with the usual method, Deflate")
    stream = archive.opener()
    stream.seek(min(entry.header_offset, archive.size))
    mark, *lengths = _HEADER.unpack(stream.read(_HEADER.size).ljust(_HEADER.size))
    if mark != b"PK\3\4":
        stream.close()
        raise InputError("is damaged in its zip")
    stream.seek(sum(lengths), io.SEEK_CUR)
    return io.BufferedReader(_Unpacking(zipfile.ZipExtFile(stream, "r", entry, None, True)))


class _Unpacking(io.RawIOBase):
    """Unpacks no more than is asked for, whatever size the entry claims, and words its faults."""

    def __init__(self, entry: zipfile.ZipExtFile) -> None:
        self._entry = entry

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return self._entry.readinto(buffer)
        except (zipfile.BadZipFile, zlib.error, EOFError):
            raise InputError("is damaged in its zip") from None

    def close(self) -> None:
        self._entry.close()
        super().close()
