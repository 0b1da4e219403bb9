"""An answer's metrics and authorities in words, the same on the report page and on the certificate."""

from collections import Counter

from evaluators.report import CHECKED_FOR_A_SCORE, Report
from secondread import wording
from secondread.texts.kind import TextKind
from secondread.texts.metrics import MetricLine

_TITLES = {
    "checked": "Checked",
    "backed": "Backed",
    "faithfulness": "Faithfulness",
    "citation_precision": "Citation precision",
    "citation_recall": "Citation recall",
}
_NOT_MEASURED = {
    "citation_precision": "No citation was checked.",
    "citation_recall": "It cites nothing that could be checked.",
}
_LISTED = 20


def _lines(report: Report) -> list[MetricLine]:
    decision, checked = report.native["decision"], report.metrics.get("checked")
    too_little = checked is not None and checked < CHECKED_FOR_A_SCORE
    found = []
    for name, words in _meanings(report).items():
        value, note = report.metrics.get(name), _NOT_MEASURED.get(name, "No statement was checked.")
        if too_little and name not in ("checked", "backed"):
            # It would rest on a few statements, and read as if it were true of the answer.
            value, note = None, "Under half of the answer was checked."
        gate = None if value is None else decision["gates"].get(name)
        found.append(
            MetricLine(
                title=_TITLES[name],
                value=None if value is None else wording.percent(value),
                found="" if value is None else words,
                note=note if value is None else "",
                weight="",
                gate="" if gate is None else wording.percent(gate),
                met=None if value is None or gate is None else round(value, 10) >= gate,
            )
        )
    return found


def _meanings(report: Report) -> dict[str, str]:
    counts, total = Counter(item.status for item in report.items), len(report.items)
    return {
        "checked": f"{total - counts['unassessed']:,} of {total:,} statements are backed or flagged",
        "backed": f"{counts['passed']:,} of {total:,} statements are backed",
        "faithfulness": "Of the statements that were checked, those that the sources bear out",
        "citation_precision": "Of the citations that were checked, those that back their statement",
        "citation_recall": "Of the statements that were checked, those that one of their citations backs",
    }


def _sources(report: Report) -> list[tuple[str, str]]:
    labels = {True: "Cited and given", False: "Cited and not given", None: "Cited, perhaps not given"}
    cited = {
        label: [one["name"] for one in report.native["authorities"] if one["among_sources"] is among]
        for among, label in labels.items()
    }
    listed = [(label, _listed(names)) for label, names in cited.items() if names]
    return [*listed, ("Online", report.native["lookup"])]


def _listed(names: list[str]) -> str:
    more = [f"and {len(names) - _LISTED:,} more"] if len(names) > _LISTED else []
    return "; ".join([*names[:_LISTED], *more])


TEXT = TextKind(
    noun="answer",
    titles=_TITLES,
    metrics=_lines,
    sources=_sources,
    source_name=lambda report: str(report.native["source"]["name"]),
    compared_with="the source that it cites, or with all sources if it cites none",
    markers=True,
)
