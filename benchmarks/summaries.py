"""How well summaries are judged. Run as `python -m benchmarks.summaries [JUDGE] [planted|facts] [--rows N]`.

`planted` puts one fault at a time into ten real summaries. `facts` asks whether a summary states a fact,
against REALSumm's crowd labels.
"""

import argparse
import os
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

import evaluators
from benchmarks.summaries_data import lines, real_summaries
from evaluators.judges import Judge, make_judge
from evaluators.summaries.checks import recall
from evaluators.summaries.statements import split
from evaluators.text.measures import measures
from evaluators.text.words import words

CAUGHT = 0.90
BALANCED_ACCURACY = 0.80

_COUNT = re.compile(r"(?:deux|trente|drie|zes)\b")
_REVERSED = {
    "casse": "confirme",
    "rejette": "accueille",
    "ne viole pas": "viole",
    "a classé la plainte sans suite": "a déclaré la plainte fondée",
    "condamne les demandeurs": "condamne la Région wallonne",
    "sont réservés": "ne sont pas réservés",
    "vernietigt": "bevestigt",
    "absoluut nietig": "geldig",
    "ontvankelijk verklaard": "onontvankelijk verklaard",
    "moeten worden aangepast": "niet moeten worden aangepast",
}
_INVENTED = {
    "fr": [
        "La juridiction ordonne une expertise médicale et la publication de sa décision dans la presse.",
        "Les parties ont conclu un accord amiable après une médiation.",
    ],
    "nl": [
        "De rechter beveelt een medisch deskundigenonderzoek en de publicatie van de beslissing in de pers.",
        "De partijen sloten na bemiddeling een minnelijke schikking.",
    ],
}


def faults(sentence: str, language: str) -> Iterator[tuple[str, str]]:
    for measure in measures(sentence, language):
        before, figure, after = (
            sentence[: measure.start],
            sentence[measure.start : measure.end],
            sentence[measure.end :],
        )
        if measure.kind == "date" and not measure.unit:
            yield "date", before + re.sub(r"\d{4}", lambda year: str(int(year[0]) - 7), figure) + after
            yield (
                "date",
                before + re.sub(r"^\d+", lambda day: str((int(day[0]) + 8) % 28 + 1), figure) + after,
            )
        elif measure.kind == "money" or _COUNT.match(figure):
            yield (
                "amount",
                before + re.sub(r"^\w+", "875" if measure.kind == "money" else "17", figure) + after,
            )
    for said, opposite in _REVERSED.items():
        if said in sentence:
            yield "outcome", sentence.replace(said, opposite, 1)


def planted(corpus: Path, judge: Judge) -> bool:
    """Pass if no fault is backed, and nearly every changed amount and date is flagged."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for real in real_summaries(corpus):
        data = real | {"reference": "None."}  # Spares the questions on key facts, which flag no sentence.
        report = evaluators.evaluate(data, judge=judge)
        language = report.tags["language"]
        counts["unchanged"].update(item.status for item in report.items)
        cases = [("invented", sentence) for sentence in _INVENTED[language]]
        cases += [case for item in report.items for case in faults(item.text, language)]
        # Sentences are judged one by one, so a summary of all the faulty ones costs one evaluation.
        faulty = data | {"summary": "\n\n".join(sentence for _, sentence in cases)}
        for (kind, _), item in zip(cases, evaluators.evaluate(faulty, judge=judge).items, strict=True):
            counts[kind][item.status] += 1
    for kind, own in sorted(counts.items()):
        print(f"{kind}: {own['passed']} backed, {own['flagged']} flagged, {own['unassessed']} not checked")
    figures = counts["amount"] + counts["date"]
    backed = sum(own["passed"] for kind, own in counts.items() if kind != "unchanged")
    return not backed and figures["flagged"] >= CAUGHT * figures.total() > 0


def _overlap(fact: str, summary: str) -> float:
    wanted = set(words(fact))
    return len(wanted & set(words(summary))) / len(wanted)


def _balanced(labels: list[bool], guesses: list[bool]) -> float:
    pairs = list(zip(labels, guesses, strict=True))
    return fmean(fmean(guess == side for label, guess in pairs if label == side) for side in (True, False))


def facts(rows: list[dict[str, Any]], judge: Judge) -> bool:
    questions = [
        question
        for row in rows
        for question in recall.questions(
            [recall.Fact(u["text"]) for u in row["units"]], split(row["summary"])[0], "en"
        )
    ]
    labels = [unit["covered"] for row in rows for unit in row["units"]]
    overlaps = [_overlap(unit["text"], row["summary"]) for row in rows for unit in row["units"]]
    accuracy = _balanced(labels, list(map(recall.is_stated, judge.judge(questions))))
    baseline = max(_balanced(labels, [share >= cut / 20 for share in overlaps]) for cut in range(20))
    print(f"{len(labels)} facts of {len(rows)} summaries: balanced accuracy {accuracy:.1%}")
    print(f"word overlap at its best cut: {baseline:.1%}")
    return accuracy >= BALANCED_ACCURACY


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", nargs="?", default="local")
    parser.add_argument("only", nargs="?", choices=["planted", "facts"])
    parser.add_argument("--rows", type=int, help="of REALSumm; all by default")
    arguments = parser.parse_args()
    corpus, judge = Path(os.environ["SECONDREAD_CORPUS"]), make_judge(arguments.judge)
    reached = [
        arguments.only == "facts" or planted(corpus, judge),
        arguments.only == "planted"
        or facts(lines(corpus / "labelled" / "realsumm.jsonl")[: arguments.rows], judge),
    ]
    return int(not all(reached))


if __name__ == "__main__":
    sys.exit(main())
