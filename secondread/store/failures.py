"""The database's errors, in plain words."""

import duckdb

from secondread.errors import StoreError

MEMORY = "SECONDREAD_DB_MEMORY"
READ_ONLY = "you may not write to it, or to its folder"
EMPTY = "it is an empty file. Delete it to start a new database, or restore a backup."
NEWER = "it was written by a newer release of Second Read; upgrade to open it"
_RESTORE = "Restore a backup"
_CAUSES = {
    "the disk is full. Free some space and try again; what was stored before is safe": (
        *("no space left", "not enough space", "quota exceeded", "file too large"),
    ),
    READ_ONLY: ("permission denied", "read-only file", "access is denied"),
    f"it needs more memory than it may use. Allow more with {MEMORY}, such as 8GB": ("out of memory",),
    "it is a folder": ("is a directory",),
    NEWER: ("newer version of duckdb", "with version number"),
    f"it is no Second Read database, or is damaged. {_RESTORE}, or name another file": (
        "not a valid duckdb",
    ),
    f"it is damaged. {_RESTORE}": ("corrupt", "checksum", "could not read enough", "serialization error"),
}


class LockedError(StoreError):
    """Another process has the file open."""


class OutdatedError(StoreError):
    """The file is of an earlier release, and can't be upgraded because it is read-only."""


def failure(doing: str, error: Exception) -> StoreError:
    """Explain an error. One that is not recognised, as in another language, is quoted."""
    if isinstance(error, LockedError | OutdatedError):
        return error
    if isinstance(error, StoreError | duckdb.ProgrammingError | duckdb.DataError):
        return StoreError(f"{doing}: {error}")  # These may quote a user's text, which proves nothing.
    words = str(error).lower()
    cause = next((cause for cause, signs in _CAUSES.items() if any(sign in words for sign in signs)), error)
    restart = " If the server is running, restart it." if isinstance(error, duckdb.FatalException) else ""
    return StoreError(f"{doing}: {str(cause).rstrip('.')}.{restart}")
