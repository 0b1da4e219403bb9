import os
import resource
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb
import pytest
from pydantic import ByteSize, TypeAdapter

from secondread.errors import StoreError
from secondread.server import access
from secondread.store.audit.verification import verify
from secondread.store.backups import back_up
from secondread.store.database import Database
from secondread.store.failures import LockedError
from secondread.store.locks import is_held
from tests.invented import decision
from tests.keeping.filled import column, contents, store


@contextmanager
def disk_full_at(size):
    """The system refuses to let a file grow, as it does on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_full_disk_is_named_and_loses_nothing(tmp_path):
    with closing(Database(tmp_path / "db")) as db:
        store(db, "run", decision("a"))
        large = decision("b") | {"padding": os.urandom(2_000_000).hex()}
        with disk_full_at(1_000_000), pytest.raises(StoreError, match="the disk is full"):
            store(db, "run", large)
    with closing(Database(tmp_path / "db")) as db:
        store(db, "run", decision("c"))
        assert column(db, "SELECT subject[-1] FROM reports ORDER BY id") == ["a", "c"]


@pytest.mark.parametrize("room", [0, 5000, 13_000])
def test_a_new_database_on_a_full_disk_leaves_nothing_that_is_called_damaged(tmp_path, room):
    full = pytest.raises(StoreError, match="the disk is full")
    with disk_full_at(room), full, closing(Database(tmp_path / "db")) as db:
        store(db, "run", decision() | {"padding": os.urandom(20_000).hex()})
    with closing(Database(tmp_path / "db")) as db:
        assert store(db, "run", decision())[0].new


def test_an_empty_file_is_called_empty_and_left(tmp_path):
    (tmp_path / "db").touch()
    with pytest.raises(StoreError, match="an empty file"):
        Database(tmp_path / "db")
    assert (tmp_path / "db").read_bytes() == b""


def test_memory_is_limited_to_a_quarter_or_as_set(tmp_path, monkeypatch):
    setting, size = "SELECT current_setting('memory_limit')", TypeAdapter(ByteSize).validate_python
    with closing(duckdb.connect()) as plain, closing(Database(tmp_path / "db")) as db:
        share = size(column(db, setting)[0]) / size(plain.execute(setting).fetchone()[0])
    assert share == pytest.approx(25 / 80, rel=0.15)  # DuckDB's own limit is 80%, and it rounds both.
    monkeypatch.setenv("SECONDREAD_DB_MEMORY", "64MiB")
    with closing(Database(tmp_path / "db")) as db:
        with pytest.raises(StoreError, match="Allow more with SECONDREAD_DB_MEMORY"):
            column(db, "SELECT len(list(range)) FROM range(50_000_000)")
        assert store(db, "run", decision())[0].new
    monkeypatch.setenv("SECONDREAD_DB_MEMORY", "plenty")
    with pytest.raises(StoreError, match="SECONDREAD_DB_MEMORY should be a size"):
        Database(tmp_path / "db")


def test_a_backup_that_fills_the_disk_leaves_no_file_and_a_working_database(db, tmp_path):
    store(db, "run", decision() | {"padding": os.urandom(2_000_000).hex()})
    (tmp_path / "to").mkdir()
    with disk_full_at(1_000_000), pytest.raises(StoreError, match="the disk is full"):
        back_up(db, tmp_path / "to" / "copy")
    assert not list((tmp_path / "to").iterdir())
    assert store(db, "run", decision("b"))[0].new


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[: len(data) // 3], lambda data: data[:20_000].ljust(len(data), b"x"), bytes.swapcase],
    ids=["cut short", "overwritten", "no database"],
)
def test_a_damaged_file_is_named_and_left_as_it_is(tmp_path, damage):
    path = tmp_path / "db"
    with closing(Database(path)) as db:
        store(db, "run", decision())
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(StoreError, match=r"damaged\. Restore a backup"), closing(Database(path)) as db:
        contents(db)
    assert path.read_bytes() == damaged


@contextmanager
def held_elsewhere(path):
    code = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, path], **pipes) as other:
        other.stdout.readline()
        yield other


def test_a_file_that_another_program_holds_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(access, "_PATIENCE_SECONDS", 0.2)
    with held_elsewhere(tmp_path / "db"), pytest.raises(StoreError, match="open in another program"):
        access.call(tmp_path / "db", verify, None)


FRENCH = "Le processus ne peut pas accéder au fichier car ce fichier est utilisé par un autre processus."


@pytest.mark.parametrize(
    "translated",
    [duckdb.IOException(FRENCH), UnicodeDecodeError("utf-8", FRENCH.encode("cp1252"), 28, 29, "")],
)
def test_a_lock_is_recognised_in_any_language(tmp_path, monkeypatch, translated):
    execute = duckdb.DuckDBPyConnection.execute

    def in_french(*arguments):
        try:
            return execute(*arguments)
        except duckdb.IOException:
            raise translated from None

    monkeypatch.setattr(duckdb.DuckDBPyConnection, "execute", in_french)
    with held_elsewhere(tmp_path / "db"), pytest.raises(LockedError):
        Database(tmp_path / "db")
    (tmp_path / "other").write_text("No database. " * 2000)
    with pytest.raises(StoreError) as raised:
        Database(tmp_path / "other")
    assert not isinstance(raised.value, LockedError)


def test_a_file_that_we_may_open_and_cannot_is_held_as_on_windows(tmp_path, monkeypatch):
    def in_use(*_):
        raise PermissionError(13, FRENCH)

    (path := tmp_path / "db").touch()
    assert not is_held(path)
    monkeypatch.setattr(Path, "open", in_use)
    assert is_held(path)


def test_a_lock_that_is_released_just_then_is_no_failure(tmp_path, monkeypatch):
    with held_elsewhere(tmp_path / "db") as other:

        def just_too_late(path, **how):
            other.communicate()
            return is_held(path, **how)

        monkeypatch.setattr("secondread.store.files.is_held", just_too_late)
        assert access.call(tmp_path / "db", verify, None).problem is None
