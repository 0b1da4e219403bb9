"""Who can read what lies beside a database, and what works on one that can't be written."""

import os
import shutil
import stat
import subprocess
import sys
from contextlib import closing

import duckdb
import pytest

from secondread.server.access import call, own
from secondread.store.audit.verification import verify
from secondread.store.backups import back_up
from secondread.store.database import Database
from tests.invented import decision
from tests.keeping.dump import RELEASES
from tests.keeping.filled import column, store
from tests.serving import SECONDREAD
from tests.store.test_faults import held_elsewhere

KILLED_BACKUP = """
import os, pathlib, sys
from secondread.store.backups import back_up
from secondread.store.database import Database
pathlib.Path.replace = lambda *_: os.kill(os.getpid(), 9)
back_up(Database(pathlib.Path(sys.argv[1])), pathlib.Path(sys.argv[2]))
"""


def modes(folder):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()}


def test_the_log_is_as_private_as_the_database_after_each_checkpoint(db, tmp_path):
    private = {"test.duckdb": 0o600, "test.duckdb.wal": 0o600, "test.duckdb.tmp": 0o700}
    assert modes(tmp_path) == private
    for name, mode in (("a", 0o600), ("b", 0o660)):
        column(db, "CHECKPOINT")
        db.path.chmod(mode)
        store(db, "run", decision(name))
        assert (tmp_path / "test.duckdb.wal").stat().st_size
        assert modes(tmp_path) == private | {"test.duckdb": mode, "test.duckdb.wal": mode}
    db.close()
    assert list(modes(tmp_path)) == ["test.duckdb"]


def test_what_a_killed_backup_left_is_private_and_goes_with_the_next_backup_or_server(tmp_path):
    path, folder = tmp_path / "db", tmp_path / "backups"
    folder.mkdir()
    with closing(Database(path)) as db:
        store(db, "run", decision())
    subprocess.run([sys.executable, "-c", KILLED_BACKUP, path, folder / "monday"])
    [left] = folder.iterdir()
    assert modes(folder) == {left.name: 0o600}
    shutil.copy(left, tmp_path)
    (folder / "notes.copy_of_mine").touch()
    with held_elsewhere(running := folder / f"other.copy_{'0' * 16}"):
        call(path, back_up, folder / "tuesday")
    assert set(modes(folder)) == {"tuesday", "notes.copy_of_mine", running.name}
    with own(path, "http://127.0.0.1:1"):
        assert not (tmp_path / left.name).exists()


def as_a_user(*arguments):
    """Root may write anything, so it first gives that right up."""
    plain = []
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("as root, this needs setpriv")
        plain = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"]
    return subprocess.run([*plain, *SECONDREAD, *map(str, arguments)], capture_output=True, text=True)


@pytest.mark.parametrize("release", ["today's, with a log", "0.1.0"])
def test_a_read_only_copy_is_verified_exported_and_backed_up_and_stays_as_it_is(tmp_path, release):
    (shelf := tmp_path / "shelf").mkdir()
    path = shelf / "db"
    if release == "0.1.0":
        with closing(duckdb.connect(path)) as connection:
            connection.execute(f"IMPORT DATABASE '{RELEASES / release}'")
    else:
        with closing(Database(tmp_path / "live")) as db:
            store(db, "March", decision(wrong=1))
            for end in ("", ".wal"):
                shutil.copy(f"{db.path}{end}", f"{path}{end}")
    before = {file: file.read_bytes() for file in shelf.iterdir()}
    for file in before:
        file.chmod(0o400)
    shelf.chmod(0o500)

    verified = as_a_user("verify", "--db", path)
    assert "The audit trail is sound" in verified.stdout, verified.stderr
    as_a_user("export", "March", "--what=findings", "--output", tmp_path / "a.csv", "--db", path)
    assert "ECLI:BE:TEST" in (tmp_path / "a.csv").read_text("utf-8")
    assert as_a_user("backup", tmp_path / "copy", "--db", path).returncode == 0
    assert call(tmp_path / "copy", verify, None).head in verified.stdout
    assert modes(tmp_path)["copy"] == 0o600
    refused = as_a_user("tokens", "create", "new", "--db", path)
    assert (refused.returncode, "you may not write to it" in refused.stderr) == (3, True)
    assert {file: file.read_bytes() for file in shelf.iterdir()} == before
