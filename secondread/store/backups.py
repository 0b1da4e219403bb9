"""Backs the database up while it is in use."""

from pathlib import Path

from evaluators.errors import InputError
from secondread.store.database import Database, remote
from secondread.store.files import log_of


@remote
def back_up(db: Database, target: Path) -> None:
    """Copy the database to `target`, a full path because a server may be the one that writes it."""
    # DuckDB would take a log of that name for the backup's own.
    for taken in (target, log_of(target)):
        if taken.exists():
            raise InputError(f"{taken} exists already, and a backup replaces nothing. Choose another name.")
    if not target.parent.is_dir():
        raise InputError(f"There is no folder {target.parent}")
    db.copy_to(target)
