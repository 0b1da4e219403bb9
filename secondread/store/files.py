"""Attaches the database's file, and keeps the files beside it as private as it is."""

import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from secondread.errors import StoreError
from secondread.store.failures import EMPTY, MEMORY, LockedError
from secondread.store.locks import is_held

STORE = "store"
"""The name under which the file is attached. Every cursor must `USE` it."""

# A checkpoint rewrites the last row groups to merge them. At DuckDB's usual 122,880 rows, that is gigabytes
# of documents, again and again. The size can only be chosen when attaching.
ROW_GROUP = 4096
OPTIONS = f"TYPE duckdb, ROW_GROUP_SIZE {ROW_GROUP}"

_DEFAULT_MEMORY = "25%"
"""Of the machine's. DuckDB's own 80% leaves too little for a judge's models and a batch's workers."""
_HEADER_BYTES = 3 * 4096
_ATTEMPTS = 5


def is_read_only(path: Path) -> bool:
    """Say whether the file can only be read. Writing needs its folder too, for the log."""
    return os.access(path, os.R_OK) and not all(os.access(one, os.W_OK) for one in (path, path.parent))


@contextmanager
def connected(path: Path, *, read_only: bool) -> Iterator[duckdb.DuckDBPyConnection]:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = path.resolve()
    with ExitStack() as stack:
        spill = Path(stack.enter_context(TemporaryDirectory()) if read_only else f"{path}.tmp")
        # Named after the file, so that a process which opens it twice shares one engine, and one lock.
        engine = ":memory:" if read_only else f":memory:{os.fsencode(path).hex()}"
        config: dict[str, str | bool | int | float | list[str]] = {
            "autoinstall_known_extensions": False,
            "temp_directory": str(spill),
        }
        connection = stack.enter_context(closing(duckdb.connect(engine, config=config)))
        _limit_memory(connection)
        _attach(connection, path, read_only)
        stack.enter_context(_private_folder(spill))
        yield connection


def keep_log_private(path: Path) -> None:
    """Give the log the database's permissions before it is written to.

    DuckDB makes a new log after each checkpoint, readable by all, unless it finds one there.
    """
    log, mode = log_of(path), mode_of(path)
    with suppress(FileExistsError):
        log.touch(mode, exist_ok=False)
    with suppress(OSError):  # Some file systems have no permissions, and only its owner can change a log's.
        log.chmod(mode)


def log_of(path: Path) -> Path:
    return Path(f"{path.resolve()}.wal")


def mode_of(path: Path) -> int:
    """Return the permissions for a file that holds the same data, and that its owner can write."""
    return stat.S_IMODE(path.stat().st_mode) | 0o600


def quoted(path: Path) -> str:
    return "'" + str(path).replace("'", "''") + "'"


def _limit_memory(connection: duckdb.DuckDBPyConnection) -> None:
    limit = os.environ.get(MEMORY) or _DEFAULT_MEMORY
    try:
        connection.execute("SET memory_limit = ?", [limit])
    except duckdb.Error:
        raise StoreError(
            f"{MEMORY} should be a size such as 4GB, or a share such as 25%, not {limit!r}"
        ) from None


def _attach(connection: duckdb.DuckDBPyConnection, path: Path, read_only: bool) -> None:
    new, options = not path.exists(), OPTIONS + ", READ_ONLY" * read_only
    # Whoever held the file may have let go before we look, so a failure without a holder is tried again.
    for attempt in range(1, _ATTEMPTS + 1):
        try:
            connection.execute(f"ATTACH IF NOT EXISTS {quoted(path)} AS {STORE} ({options}); USE {STORE}")
            break
        except (duckdb.IOException, UnicodeDecodeError):  # Windows may word it in another encoding too.
            size = path.stat().st_size if path.is_file() else None
            if is_held(path, to_write=not read_only):
                raise LockedError(f"{path} is open in another program. Close that and try again.") from None
            if new and size is not None and path.stat().st_size < _HEADER_BYTES:
                path.unlink()  # The disk is full, and what is left would be called damaged next time.
                raise
            if attempt == _ATTEMPTS:
                if size == 0:
                    raise StoreError(EMPTY) from None
                raise
    if new:
        path.chmod(0o600)


@contextmanager
def _private_folder(folder: Path) -> Iterator[None]:
    """Make the folder for queries that outgrow memory. DuckDB would make it readable by all."""
    made = False
    with suppress(OSError):  # It is there already, or the disk is full and reading must still work.
        folder.mkdir(0o700)
        made = True
    try:
        yield
    finally:
        if made:
            with suppress(OSError):
                folder.rmdir()
