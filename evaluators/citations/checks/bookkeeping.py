"""Checks that the pipeline's own counts and flags agree with its output."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from evaluators.citations.checks.relationships import Kind, Link
from evaluators.citations.checks.snippets import quoted
from evaluators.citations.model import Entry, Extraction, Teaching
from evaluators.report import Finding

_NAMES = {
    "totalCitations": "citations",
    "avgCitationsPerTeaching": "citations per teaching",
    "teachingsWithMinimalCitations": "teachings with one or two citations",
    "teachingsWithNoCitations": "teachings without citations",
    "totalProvisionsValidated": "provisions validated",
    "totalProvisionsNotFound": "provisions not found",
    "totalDecisionsValidated": "decisions validated",
    "totalDecisionsNotFound": "decisions not found",
}
_ROUNDING = 0.0501


@dataclass(frozen=True)
class Slip:
    kind: Literal["sum", "flag", "total"]
    message: str

    @property
    def finding(self) -> Finding:
        return Finding(check="stats_mismatch", severity="low", message=self.message)


def teaching_slips(entry: Entry | None, teaching: Teaching, links: Sequence[Link]) -> Iterator[Slip]:
    if entry is None or (stated := entry.validation) is None:
        return
    accounts: dict[Kind, tuple[int, list[str]]] = {
        "provision": (stated.provisions_validated, stated.provisions_not_found_in_citations),
        "decision": (stated.decisions_validated, stated.decisions_not_found_in_citations),
    }
    listed = {"provision": teaching.provisions, "decision": teaching.decisions}
    for kind, (validated, flagged) in accounts.items():
        linked = {link.id: link for link in links if link.kind == kind}
        if validated + len(flagged) not in (len(linked), len(listed[kind])):
            yield Slip(
                "sum",
                f"The pipeline counts {validated} validated and {len(flagged)} not found, but the number of "
                f"linked {kind}s is {len(linked)}.",
            )
        for name in dict.fromkeys(flagged):
            if name not in linked:
                yield Slip(
                    "flag", f"The pipeline reports {name} as not found, but it is not a linked {kind}."
                )
            elif linked[name].found:
                shown = quoted(linked[name].name)
                yield Slip("flag", f"The pipeline reports {shown} as not found, but a cited block names it.")


def total_slips(extraction: Extraction) -> Iterator[Slip]:
    if not (totals := extraction.totals) or totals.missing_parts:
        return
    for name, true in true_totals(extraction.entries).items():
        if (stated := totals.stated.get(name)) is None:
            yield Slip("total", f"The output's totals leave out the number of {_NAMES[name]}.")
        elif abs(stated - true) > _ROUNDING:
            yield Slip(
                "total", f"The output's totals give {stated:g} {_NAMES[name]}; it has {round(true, 2):g}."
            )


def true_totals(entries: Sequence[Entry]) -> dict[str, float]:
    counts = [len(entry.citations) for entry in entries]
    totals: dict[str, float] = {
        "totalCitations": sum(counts),
        "avgCitationsPerTeaching": sum(counts) / len(counts) if counts else 0,
        "teachingsWithMinimalCitations": sum(count in (1, 2) for count in counts),
        "teachingsWithNoCitations": counts.count(0),
    }
    stated = [entry.validation for entry in entries if entry.validation]
    if len(stated) == len(entries):
        totals["totalProvisionsValidated"] = sum(v.provisions_validated for v in stated)
        totals["totalProvisionsNotFound"] = sum(len(v.provisions_not_found_in_citations) for v in stated)
        totals["totalDecisionsValidated"] = sum(v.decisions_validated for v in stated)
        totals["totalDecisionsNotFound"] = sum(len(v.decisions_not_found_in_citations) for v in stated)
    return totals
