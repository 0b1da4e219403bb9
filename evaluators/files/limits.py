"""How much is read. Anything larger is refused before it is parsed."""

import io
import zipfile

from evaluators.errors import InputError
from evaluators.files.file import File

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 300_000_000
MAX_PAGES = 1_000
MAX_ROWS = 200_000
MAX_CELLS = 5_000_000


def check_size(file: File) -> None:
    if len(file.content) > MAX_BYTES:
        raise InputError(f"is larger than the limit of {MAX_BYTES // 1_000_000} MB")
    try:
        with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return  # No zip, or a damaged one, which its reader will refuse.
    if unpacked > MAX_UNPACKED_BYTES:
        raise InputError(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES // 1_000_000} MB")
