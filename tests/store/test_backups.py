import stat
import threading
from contextlib import closing
from pathlib import Path

import duckdb
import pytest
from typer.testing import CliRunner

from secondread.cli import app
from secondread.server.access import call
from secondread.store.audit.verification import verify
from secondread.store.backups import back_up
from secondread.store.database import Database
from tests.invented import decision
from tests.keeping.filled import column, contents, fill, store
from tests.serving import Server


def backup(*arguments):
    return CliRunner().invoke(app, ["backup", *map(str, arguments)], catch_exceptions=False)


def test_a_backup_holds_every_row_and_goes_on_counting(db, tmp_path):
    fill(db)
    db.path.chmod(0o600)
    back_up(db, tmp_path / "it's a copy")
    assert stat.S_IMODE((tmp_path / "it's a copy").stat().st_mode) == 0o600
    assert all(contents(db).values())
    with closing(Database(tmp_path / "it's a copy")) as copy:
        assert contents(copy) == contents(db)
        assert store(copy, "next", decision("z")) == store(db, "next", decision("z"))


def test_a_backup_is_made_while_the_server_writes_and_is_restored_as_documented(tmp_path):
    live, stop = tmp_path / "live.duckdb", threading.Event()
    with Server(live) as server:

        def work(number):
            server.store(decision(str(number), wrong=1, teaching=f"Règle {number}."), run="run")
            server.review(server.items()[0], "approve").raise_for_status()

        def keep_working():
            for number in range(1, 1000):
                work(number)
                if stop.is_set():
                    return

        work(0)
        (writer := threading.Thread(target=keep_working)).start()
        result = backup("--db", live)
        stop.set()
        writer.join()
        work(1000)
        with pytest.raises(duckdb.IOException, match="lock"):  # Copying has not cost the server its lock.
            duckdb.connect(live)
    assert result.exit_code == 0
    (aside := tmp_path / "aside").mkdir()
    for name in ("live.duckdb", "live.duckdb.wal"):
        (tmp_path / name).rename(aside / name)
    live.write_bytes(Path(result.stdout.strip()).read_bytes())

    checked = call(live, verify, None)
    assert checked.problem is None and checked.entries >= 1
    with closing(Database(live)) as db:
        subjects = column(db, "SELECT subject FROM reports")
        assert column(db, "SELECT count(position) FROM items") == [len(subjects)]
    assert "ECLI:BE:TEST:2026:ARR.0" in subjects and "ECLI:BE:TEST:2026:ARR.1000" not in subjects


def test_a_database_that_is_larger_than_its_memory_is_backed_up(tmp_path, monkeypatch):
    with closing(Database(tmp_path / "db")) as db, db.write() as session:
        session.execute(
            "INSERT INTO blobs SELECT range, encode(repeat(md5(range::VARCHAR), 800)), [] FROM range(8192)"
        )
    monkeypatch.setenv(
        "SECONDREAD_DB_MEMORY", "90MB"
    )  # Too little for two threads. The documents are 210 MB.
    with closing(Database(tmp_path / "db")) as db:
        threads = column(db, "SELECT current_setting('threads')")
        back_up(db, tmp_path / "copy")
        assert column(db, "SELECT current_setting('threads')") == threads
    with closing(Database(tmp_path / "copy")) as copy:
        assert column(copy, "SELECT count(*) FROM blobs") == [8192]


@pytest.mark.parametrize(("target", "words"), [("db", "exists already"), ("none/copy", "no folder")])
def test_a_backup_replaces_nothing(tmp_path, target, words):
    Database(tmp_path / "db").close()
    result = backup(tmp_path / target, "--db", tmp_path / "db")
    assert (result.exit_code, words in result.stderr) == (2, True)


def test_a_mistyped_database_is_not_backed_up_as_empty(tmp_path):
    assert backup("--db", tmp_path / "typo").exit_code == 3
    assert not list(tmp_path.iterdir())
