"""Numbered, forward-only changes of the schema: the .sql files beside this one."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from secondread.errors import StoreError
from secondread.store import copies, failures, files

STEPS = {int(path.name[:3]): path for path in sorted(Path(__file__).parent.glob("*.sql"))}


def migrate(connection: DuckDBPyConnection, database: Path) -> None:
    """Back up, then apply the missing steps, all or none."""
    current = _version(connection)
    if current > max(STEPS):
        raise StoreError(failures.NEWER)
    if current == max(STEPS):
        return
    if files.is_read_only(database):
        raise failures.OutdatedError(f"{database} is of an earlier release, and {failures.READ_ONLY}.")
    if current:
        copies.copy(connection, database, database.with_name(f"{database.name}.schema-{current}.backup"))
    files.keep_log_private(database)
    connection.begin()
    for number, path in STEPS.items():
        if number > current:
            connection.execute(path.read_text(encoding="utf-8"))
            connection.execute("INSERT INTO migrations VALUES (?)", [number])
    connection.commit()


def _version(connection: DuckDBPyConnection) -> int:
    tables = [name for (name,) in connection.execute("SHOW TABLES").fetchall()]
    if not tables:
        return 0
    if "migrations" not in tables:
        raise StoreError("it is another program's database")
    return int(connection.execute("SELECT max(version) FROM migrations").fetchall()[0][0])
