"""Starts app.py in this process, as `streamlit run app.py` would."""

import os
import runpy
import socket
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from evaluators.errors import InputError
from secondread.config import load_config
from secondread.paths import ROOT
from secondread.server.access import refuse_if_served
from secondread.server.addresses import require_safe
from secondread.server.signin import sign_in_of


def launch(db: Path, config: Path | None, host: str, port: int | None) -> None:
    """Run the server until it is stopped."""
    # The server checks these too, but only here can a mistake end in one plain line.
    require_safe(host, sign_in_of(load_config(config)))
    refuse_if_served(db)
    os.environ["SECONDREAD_DB"] = str(db)
    if config:
        os.environ["SECONDREAD_CONFIG"] = str(config.resolve())
    options = dict(_dotted(tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))))
    options["server.address"] = host
    if port:
        _require_free(host, port)
        options["server.port"] = port
    runpy.run_path(str(ROOT / "app.py"))["app"].run(config=options)


def _require_free(host: str, port: int) -> None:
    """Refuse a port that is taken. Streamlit would exit with 1, which here means that a gate tripped."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise InputError(f"Port {port} of {host} can't be used: {error.strerror}") from None


def _dotted(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
