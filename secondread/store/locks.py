"""Asks the system whether a database is locked. DuckDB's message can't tell: Windows translates it."""

import os
import sys
from pathlib import Path


def is_held(path: Path, *, to_write: bool = True) -> bool:
    """Say whether another process keeps us from a file. Opening it drops any lock that we have on it."""
    try:
        with path.open("r+b" if to_write else "rb") as file:
            return _is_locked(file.fileno(), to_write)
    except PermissionError:  # Windows refuses to open a file that is in use, although we may.
        return os.access(path, os.R_OK | os.W_OK if to_write else os.R_OK)
    except OSError:
        return False


def _is_locked(descriptor: int, to_write: bool) -> bool:
    if sys.platform == "win32":
        return False
    import fcntl

    try:
        fcntl.lockf(descriptor, (fcntl.LOCK_EX if to_write else fcntl.LOCK_SH) | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return True
    return False
