"""An invented chatbot's answer and an invented memo, each with faults (v1) and mended (v2)."""

import json
from pathlib import Path
from typing import Any

from evaluators.answers.formats.sources import stored_authorities
from evaluators.files import File
from evaluators.files.origin import ORIGIN

_QUESTION = "How long do I have to collect my parcel, and what if it is lost?"


def runs(folder: Path) -> list[tuple[str, list[dict[str, Any]]]]:
    """Return each pipeline version with its inputs, oldest first."""
    contexts = json.loads(_text(folder / "contexts.json"))
    authorities = stored_authorities([File.at(path) for path in sorted(folder.glob("authorities/*"))])

    def inputs(version: str) -> list[dict[str, Any]]:
        answer, memo = (_text(folder / "outputs" / f"{version}-{name}.md") for name in ("answer", "memo"))
        return [
            {"id": "help-desk-answer", "question": _QUESTION, "answer": answer, "contexts": contexts},
            {"id": "locker-theft-memo", "answer": memo, "contexts": [], ORIGIN: {"sources": authorities}},
        ]

    return [(version, inputs(version)) for version in ("v1", "v2")]


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
