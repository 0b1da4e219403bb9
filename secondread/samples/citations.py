"""The invented decisions, each put together with what four versions of a pipeline cited in it."""

import json
from pathlib import Path
from typing import Any


def runs(folder: Path) -> list[tuple[str, list[dict[str, Any]]]]:
    """Each pipeline version with its inputs, oldest first."""
    decisions = {
        path.stem: _read(path) | {"transformedHtml": path.with_suffix(".html").read_text(encoding="utf-8")}
        for path in (folder / "decisions").glob("*.json")
    }
    return [
        (path.stem, [decisions[name] | {"extracted_output": output} for name, output in _read(path).items()])
        for path in sorted((folder / "outputs").glob("*.json"))
    ]


def _read(path: Path) -> dict[str, Any]:
    content: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
    return content
