"""Writes this release's database as text, for later releases to open: `python -m tests.keeping.dump`.

Run it just before a release. The dump of a release that is out is never changed.
"""

import shutil
import tempfile
import tomllib
from contextlib import chdir, closing
from pathlib import Path

from secondread.store.audit.verification import verify
from secondread.store.database import Database
from tests.keeping.filled import fill
from tests.serving import ROOT

RELEASES = Path(__file__).resolve().parent / "releases"


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    folder = RELEASES / version
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch, closing(Database(Path(scratch, "db"))) as db:
        fill(db)
        with chdir(folder), db.read() as session:  # The dump names its files by the path that is given here.
            session.execute("EXPORT DATABASE '.' (FORMAT csv)")
        (folder / "head.txt").write_text(verify(db, None).head + "\n")
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()
