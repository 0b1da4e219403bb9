"""The invented use cases, each under a few norms of the bundled pack and partly answered."""

import json
from pathlib import Path
from typing import Any

from evaluators.norms.case import Case
from evaluators.norms.formats.pack import usable_pack
from evaluators.norms.formats.pair_files import requests_for
from secondread.intake import norm_files


def runs(folder: Path) -> list[tuple[str, list[dict[str, Any]]]]:
    pack = usable_pack(norm_files("ai-act"))
    inputs: list[dict[str, Any]] = []
    for sample in json.loads((folder / "cases.json").read_text(encoding="utf-8")):
        case = Case.of(f"{sample['title']}\n\n{sample['description']}")
        requests = requests_for(pack, case, sample["answers"])
        inputs += [data for data in requests if data.request.tree.norm.id in sample["norms"]]
    return [("v1", inputs)]
