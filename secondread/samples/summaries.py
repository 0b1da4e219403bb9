"""The invented documents, each with a faulty summary (v1) and a faithful one (v2), worded as in a chat."""

import json
from pathlib import Path
from typing import Any


def runs(folder: Path) -> list[tuple[str, list[dict[str, Any]]]]:
    """Return each pipeline version with its inputs, oldest first."""
    documents = {path.name: path.read_text(encoding="utf-8") for path in (folder / "documents").iterdir()}

    def whole(output: dict[str, Any]) -> dict[str, Any]:
        if "graph" in output:
            return output | {"graph": json.loads(documents[output["graph"]])}
        return output | {"source": documents[output["source"]]}

    return [
        (path.stem, [whole(output) for output in json.loads(path.read_text(encoding="utf-8"))])
        for path in sorted((folder / "outputs").glob("*.json"))
    ]
