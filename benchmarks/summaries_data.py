"""The inputs that the summaries benchmarks and tests share."""

import json
from pathlib import Path
from typing import Any

from evaluators.evaluator import Hints
from evaluators.files import File
from evaluators.summaries import EVALUATOR

_OF_THE_AI_ACT = """\
The Regulation sets harmonised rules for placing AI systems on the market in the Union. It bans some \
practices, such as social scoring and the untargeted scraping of facial images. High-risk AI systems need a \
risk management system and technical documentation. Providers of general-purpose AI models must have a \
policy to comply with Union copyright law. A breach of the prohibitions is subject to administrative fines \
of up to EUR 35 000 000. The Regulation applies from 2 August 2026."""


def lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def real_summaries(corpus: Path) -> list[dict[str, Any]]:
    """Ten Belgian decisions with the summaries that a pipeline generated."""
    folders = sorted((corpus / "citations" / "runs").iterdir())
    bundles = [b for f in folders for b in EVALUATOR.gather(list(map(File.at, f.iterdir())), Hints())]
    return lines(corpus / "summaries" / "decisions.jsonl") + [bundle.data for bundle in bundles]


def ai_act_summary(corpus: Path) -> dict[str, Any]:
    source = (corpus / "norms" / "ai-act.html").read_text(encoding="utf-8")
    return {"id": "AI Act", "summary": _OF_THE_AI_ACT, "source": source}
