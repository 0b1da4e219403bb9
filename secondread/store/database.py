"""The one connection to the file, with a cursor per operation and one lock around writes."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, TypeVar

import duckdb
from pydantic import AfterValidator

from secondread.errors import StoreError
from secondread.review.policy import Policy
from secondread.store import copies, files
from secondread.store.failures import READ_ONLY, failure
from secondread.store.migrations import migrate

Row = dict[str, Any]
Parameters = Sequence[Any] | Mapping[str, Any]
Moment = Annotated[datetime, AfterValidator(lambda moment: moment.replace(tzinfo=moment.tzinfo or UTC))]
"""A time read from the store, which keeps UTC without a time zone."""


Operation = TypeVar("Operation", bound=Callable[..., Any])
REMOTE: dict[tuple[str, str], Callable[..., Any]] = {}


class Session:
    """One transaction, on a cursor of its own."""

    def __init__(self, cursor: duckdb.DuckDBPyConnection, columns: dict[str, list[str]]) -> None:
        self._cursor = cursor
        self._columns = columns  # By table, as far as they have been looked up.

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        result = self._cursor.execute(sql, parameters)
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return [row[0] for row in self._cursor.execute(sql, parameters).fetchall()]

    def execute(self, sql: str, parameters: Parameters = ()) -> None:
        self._cursor.execute(sql, parameters)

    def next_ids(self, sequence: str, count: int = 1) -> list[int]:
        return sorted(self.column(f"SELECT nextval('{sequence}') FROM range({count:d})"))

    def insert(self, table: str, rows: Sequence[Row]) -> None:
        """Insert rows. Keys that aren't columns are ignored, and columns without a key are null."""
        if len(rows) == 1 and not any(isinstance(value, dict) for value in rows[0].values()):
            # Several times faster than Arrow for the one row of a verdict. A dict would bind as a struct.
            if table not in self._columns:
                self._columns[table] = self._cursor.table(table).columns
            values = [rows[0].get(name) for name in self._columns[table]]
            self.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values)
        elif rows:
            import pyarrow  # Hundreds of times faster than `executemany`.

            schema = self._cursor.sql(f"FROM {table} LIMIT 0").to_arrow_table().schema
            self._cursor.from_arrow(pyarrow.Table.from_pylist(rows, schema)).insert_into(table)


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.policy = Policy()  # A server puts its configuration's here.
        self.merge_on_close = True
        """Whether closing merges the last row groups, which it does by writing them anew."""
        self._writing = threading.Lock()
        self._columns: dict[str, list[str]] = {}
        self.read_only = files.is_read_only(path)
        self._open = ExitStack()
        try:
            self._connection = self._open.enter_context(files.connected(path, read_only=self.read_only))
        except (duckdb.Error, OSError, UnicodeDecodeError, StoreError) as error:
            raise failure(f"{path} can't be opened", error) from None
        try:
            migrate(self._connection, path)
        except (duckdb.Error, OSError, StoreError) as error:
            with suppress(duckdb.Error):  # Closing would otherwise move a log that it has into the file.
                self._connection.cursor().execute("PRAGMA disable_checkpoint_on_shutdown").close()
            self.close()
            raise failure(f"{path} can't be opened", error) from None

    def copy_to(self, target: Path) -> None:
        copies.copy(self._connection, self.path, target)

    def close(self) -> None:
        if not self.merge_on_close:
            with suppress(duckdb.Error):  # A database that has failed must still close.
                self._connection.execute("SET max_vacuum_tasks = 0")
        self._open.close()

    @contextmanager
    def read(self) -> Iterator[Session]:
        """Open a transaction with a consistent view, whatever is written meanwhile."""
        try:
            # Closing the cursor rolls back what wasn't committed.
            with self._connection.cursor() as cursor:
                cursor.execute(f"USE {files.STORE}; BEGIN")
                yield Session(cursor, self._columns)
                cursor.commit()
        except duckdb.Error as error:
            raise failure("The database failed", error) from error

    @contextmanager
    def write(self) -> Iterator[Session]:
        """Open a transaction that writes all or nothing, and is on disk when the block ends."""
        self.require_writable()
        with self._writing, self.read() as session:
            yield session
            try:
                files.keep_log_private(self.path)
            except OSError as error:
                raise failure("The database failed", error) from error

    def require_writable(self) -> None:
        if self.read_only:
            raise StoreError(f"{self.path} can't be changed: {READ_ONLY}.")


def remote(operation: Operation) -> Operation:
    """Let commands run this through a running server. It takes a Database and one annotated request."""
    REMOTE[operation.__module__, operation.__name__] = operation
    return operation


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def among(ids: Sequence[int]) -> str:
    """Write `IN (...)` with the numbers in it, which lets DuckDB skip the row groups without them."""
    return f"IN ({', '.join(str(int(one)) for one in ids) or 'NULL'})"
