"""Copies an open database, and clears away what a killed copy left."""

import secrets
import threading
from contextlib import suppress
from pathlib import Path

import duckdb

from secondread.store.failures import failure
from secondread.store.files import OPTIONS, STORE, keep_log_private, log_of, mode_of, quoted
from secondread.store.locks import is_held

_PARTIAL = "*.copy_" + "[0-9a-f]" * 16
# A process doesn't see its own locks, so it would take its own copy for a killed one.
_one_at_a_time = threading.RLock()


def copy(connection: duckdb.DuckDBPyConnection, source: Path, target: Path) -> None:
    """Copy a snapshot of the database while others write. The target appears only once it is whole.

    DuckDB does the copying, as a process that opens the file itself loses its lock on it.
    """
    with _one_at_a_time:
        remove_partial_copies(target.parent)
        try:
            with connection.cursor() as cursor:
                try:
                    _write(cursor, source, target)
                except duckdb.OutOfMemoryException:  # Each thread holds thousands of documents at once.
                    cursor.execute("SET threads = 1")
                    try:
                        _write(cursor, source, target)
                    finally:
                        cursor.execute("RESET threads")
        except (duckdb.Error, OSError) as error:
            raise failure(f"The backup {target} can't be written", error) from None


def _write(cursor: duckdb.DuckDBPyConnection, source: Path, target: Path) -> None:
    name = f"copy_{secrets.token_hex(8)}"
    partial = target.with_name(f"{target.name}.{name}")
    try:
        cursor.execute(f"USE {STORE}; ATTACH {quoted(partial)} AS {name} ({OPTIONS})")
        try:
            partial.chmod(mode_of(source))
            keep_log_private(partial)
            with cursor.cursor() as copying:
                # Reading first fixes the moment, so no sequence is copied as lower than an id in use.
                copying.execute(f"USE {STORE}; BEGIN; FROM migrations")
                copying.execute(f"COPY FROM DATABASE {STORE} TO {name}; COMMIT; CHECKPOINT {name}")
        finally:
            cursor.execute(f"DETACH {name}")
        partial.replace(target)
    finally:
        _remove(partial)


def remove_partial_copies(folder: Path) -> None:
    """Delete the unfinished copies in a folder that nobody is writing. They hold documents."""
    with _one_at_a_time:
        for partial in folder.glob(_PARTIAL):
            if not is_held(partial):
                _remove(partial)


def _remove(partial: Path) -> None:
    for file in (log_of(partial), partial):
        with suppress(OSError):  # It is gone already, or is someone else's.
            file.unlink()
