"""Where the product's own files and the user's data are."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent

ROOT = _PACKAGE if (_PACKAGE / "app.py").exists() else _PACKAGE.parent
"""Holds app.py, pages/ and data/: the package when installed from a wheel, else the checkout."""


def database_path(given: str | Path | None = None) -> Path:
    chosen = given or os.environ.get("SECONDREAD_DB") or user_data_path("secondread") / "secondread.duckdb"
    return Path(chosen).expanduser().resolve()


def demo_database_path() -> Path:
    return user_data_path("secondread") / "demo.duckdb"
