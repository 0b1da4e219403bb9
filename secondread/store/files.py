"""Attaches and copies the database's file, and explains its errors in plain words."""

import os
import secrets
import shutil
from pathlib import Path

import duckdb

from secondread.errors import StoreError

STORE = "store"
"""The name under which the file is attached. Every cursor must `USE` it."""

# A checkpoint rewrites the last row groups to merge them. At DuckDB's usual 122,880 rows, that is gigabytes
# of documents, again and again. The size can only be chosen when attaching.
ROW_GROUP = 4096
_OPTIONS = f"TYPE duckdb, ROW_GROUP_SIZE {ROW_GROUP}"

NEWER = "it was written by a newer release of Second Read; upgrade to open it"
_RESTORE = "Restore a backup"
_CAUSES = {
    "the disk is full. Free some space and try again; what was stored before is safe": (
        *("no space left", "not enough space", "quota exceeded", "file too large"),
    ),
    "you may not write to it, or to its folder": ("permission denied", "read-only file", "access is denied"),
    "it is a folder": ("is a directory",),
    NEWER: ("newer version of duckdb", "with version number"),
    f"it is no Second Read database, or is damaged. {_RESTORE}, or name another file": (
        "not a valid duckdb",
    ),
    f"it is damaged. {_RESTORE}": ("corrupt", "checksum", "could not read enough", "serialization error"),
}


class LockedError(StoreError):
    """Another process has the file open."""


def connect(path: Path) -> duckdb.DuckDBPyConnection:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    new = not path.exists()
    # Named after the file, so that a process which opens it twice shares one engine, and one lock.
    config: dict[str, str | bool | int | float | list[str]] = {
        "autoinstall_known_extensions": False,
        "temp_directory": f"{path.resolve()}.tmp",
    }
    connection = duckdb.connect(f":memory:{os.fsencode(path.resolve()).hex()}", config=config)
    try:
        connection.execute(
            f"ATTACH IF NOT EXISTS {_quoted(path.resolve())} AS {STORE} ({_OPTIONS}); USE {STORE}"
        )
    except duckdb.Error:
        connection.close()
        raise
    if new:
        path.chmod(0o600)
    return connection


def copy(connection: duckdb.DuckDBPyConnection, source: Path, target: Path) -> None:
    """Copy a snapshot of the database while others write. The target appears only once it is whole.

    DuckDB does the copying, as a process that opens the file itself loses its lock on it.
    """
    name = f"copy_{secrets.token_hex(8)}"
    partial = target.with_name(f"{target.name}.{name}")
    try:
        with connection.cursor() as cursor:
            cursor.execute(f"USE {STORE}; ATTACH {_quoted(partial)} AS {name} ({_OPTIONS})")
            try:
                shutil.copymode(source, partial)
                with connection.cursor() as copying:
                    # Reading first fixes the moment, so no sequence is copied as lower than an id in use.
                    copying.execute(f"USE {STORE}; BEGIN; FROM migrations")
                    copying.execute(f"COPY FROM DATABASE {STORE} TO {name}; COMMIT; CHECKPOINT {name}")
            finally:
                cursor.execute(f"DETACH {name}")
        partial.replace(target)
    except (duckdb.Error, OSError) as error:
        raise failure(f"The backup {target} can't be written", error) from None
    finally:
        for leftover in (partial, Path(f"{partial}.wal")):
            leftover.unlink(missing_ok=True)


def failure(doing: str, error: Exception) -> StoreError:
    words = str(error).lower()
    if "could not set lock" in words or "another process" in words:  # Unix and Windows word it differently.
        return LockedError(f"{doing}: it is open in another program. Close that and try again.")
    if isinstance(error, StoreError | duckdb.ProgrammingError | duckdb.DataError):
        return StoreError(f"{doing}: {error}")  # These may quote a user's text, which proves nothing.
    cause = next((cause for cause, signs in _CAUSES.items() if any(sign in words for sign in signs)), error)
    restart = " If the server is running, restart it." if isinstance(error, duckdb.FatalException) else ""
    return StoreError(f"{doing}: {str(cause).rstrip('.')}.{restart}")


def _quoted(path: Path) -> str:
    return "'" + str(path).replace("'", "''") + "'"
