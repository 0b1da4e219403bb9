import os
import resource
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from secondread.errors import StoreError
from secondread.server import access
from secondread.store.audit.verification import verify
from secondread.store.backups import back_up
from secondread.store.database import Database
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


def test_a_file_that_another_program_holds_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(access, "_PATIENCE_SECONDS", 0.2)
    code = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, tmp_path / "db"], **pipes) as other:
        other.stdout.readline()
        with pytest.raises(StoreError, match="open in another program"):
            access.call(tmp_path / "db", verify, None)
