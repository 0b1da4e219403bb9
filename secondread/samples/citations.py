"""The invented decisions, each put together with what four versions of a pipeline cited in it."""

import json
import random
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from secondread.samples import SampleRun, Truth

# Version, days ago, and whether sample verdicts are given. The last two are left for the visitor.
_HISTORY = [
    *(("v1", days, True) for days in (28, 25, 21)),
    *(("v2", days, True) for days in (18, 14, 11, 7)),
    ("v3", 4, False),
    ("v4", 1, False),
]
_SLIPS = {"v1": 0.16, "v2": 0.06, "v3": 0.06, "v4": 0.05}
"""The share of the short decisions' teachings in which a version slips, anew in each run."""
_COURTS = ("DEMO", "DEMOTRAV", "DEMOADM")


def runs(folder: Path) -> list[tuple[str, list[dict[str, Any]]]]:
    """Return each pipeline version with its inputs from the six full decisions, oldest first."""
    decisions = {
        path.stem: _read(path) | {"transformedHtml": path.with_suffix(".html").read_text(encoding="utf-8")}
        for path in (folder / "decisions").glob("*.json")
    }
    return [
        (path.stem, [decisions[name] | {"extracted_output": output} for name, output in _read(path).items()])
        for path in sorted((folder / "outputs").glob("*.json"))
    ]


def history(folder: Path) -> Iterator[SampleRun]:
    """Yield four weeks of runs on the full decisions, and on enough short ones for statistics."""
    full, phrases, seen = dict(runs(folder)), _read(folder / "short.json"), list[str]()
    topics = [(language, topic) for language, words in phrases.items() for topic in words["topics"]]
    for version, days, reviewed in _HISTORY:
        label = f"Sample citations {version}" + (f", rerun {seen.count(version)}" if version in seen else "")
        seen.append(version)
        chance, truth = random.Random(label), Truth()
        short = [
            _short(number, language, topic, phrases[language], version, chance, truth)
            for number, (language, topic) in enumerate(topics, 11)
        ]
        yield SampleRun(label, version, full[version] + short, days, truth if reviewed else None)


def _short(
    number: int, language: str, topic: str, words: Any, version: str, chance: random.Random, truth: Truth
) -> dict[str, Any]:
    """Make a decision of five rules with a teaching on each, and note the planted faults in `truth`."""
    ecli, figure = f"ECLI:BE:{_COURTS[number % 3]}:2026:ARR.{number}", 12 + number % 9
    rules = [rule.format(topic=topic, number=figure) for rule in words["rules"]]
    opening = [words["notice"], words["argument"].format(topic=topic), words["heading"], words["aside"]]
    blocks = [*opening, *rules, words["ruling"]]
    teachings, cited = [], []
    for place, rule in enumerate(rules):
        name, block, snippet, text = f"TEACH-{ecli}-{place + 1:03}", len(opening) + place + 1, rule, rule
        slip = (
            chance.choice(["number", "number", "words", "block"]) if chance.random() < _SLIPS[version] else ""
        )
        if slip == "number":
            snippet = rule.replace(str(figure), str(2 * figure))
        elif slip == "words":  # Not verbatim, so flagged, but harmless: a false alarm.
            snippet = rule.replace(*words["reworded"]) if place == 0 else rule.replace(f" {topic}", "")
        shifted = 2 if version == "v3" and number % 4 else int(slip == "block")
        # The quote is sound, so no check of the citation can see that the teaching claims too much.
        if overreaches := (number * 5 + place) % 29 == 0:
            text += words["overreach"]
        truth[name] = bool(slip == "number" or shifted or overreaches)
        teachings.append({"teachingId": name, "text": text, "courtVerbatim": rule})
        citation = {"blockId": f"{ecli}:block-{block - shifted:03}", "relevantSnippet": snippet}
        cited.append({"teachingId": name, "citations": [citation], "relationshipValidation": _NO_LINKS})
    tags = ["h2" if text == words["heading"] else "p" for text in blocks]
    return {
        "decision_id": ecli,
        "language": language.upper(),
        "full_html": "".join(
            f'<{tag} data-id="{ecli}:block-{at:03}">{escape(text)}</{tag}>'
            for at, (tag, text) in enumerate(zip(tags, blocks, strict=True), 1)
        ),
        "legalTeachings": teachings,
        "citedProvisions": [],
        "citedDecisions": [],
        "relatedCitationsLegalTeachings": cited,
    }


_NO_LINKS = {
    "provisionsValidated": 0,
    "provisionsNotFoundInCitations": [],
    "decisionsValidated": 0,
    "decisionsNotFoundInCitations": [],
}


def _read(path: Path) -> dict[str, Any]:
    content: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
    return content
