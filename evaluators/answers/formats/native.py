"""Writes the report's `native` part: the text, the decision and the table of authorities."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from evaluators.answers.authorities.authority import Authority
from evaluators.answers.authorities.library import Library
from evaluators.answers.citing.citation import Citation
from evaluators.answers.grade import Decision
from evaluators.answers.model import Answer
from evaluators.answers.settings import Gates, Settings
from evaluators.approval import withhold_approval
from evaluators.files.companions import sha256
from evaluators.report import Report, digest
from evaluators.text.statements import Aside

LOOKUP = (
    "Nothing was looked up online. An authority that is not among the sources may well exist, "
    "and one that is may no longer be good law."
)
_RECOMMENDATIONS = {
    "passed": "It meets every gate and may be shown.",
    "flagged": "Have a person review it.",
    "failed": "Too many of its statements are flagged. Generate it again.",
    "incomplete": "The judge failed. Evaluate it again before deciding.",
}


def native(
    answer: Answer,
    asides: Sequence[Aside],
    citations: Sequence[Citation],
    library: Library,
    decision: Decision,
    settings: Settings,
) -> dict[str, Any]:
    gates, defaults = settings.gates.model_dump(), Gates().model_dump()
    used = {authority for citation in citations for authority in (citation.authority, *citation.named)}
    count = len(answer.sources)
    return {
        "answer": {
            "text": answer.text,
            "sha256": sha256(answer.text),
            "question": answer.question,
            "asides": [{"kind": aside.kind, "span": list(aside.span)} for aside in asides],
        },
        "source": {
            "sha256": digest(sorted(source.sha256 for source in answer.sources)),
            "name": "its source" if count == 1 else f"its {count:,} sources",
        },
        "decision": {
            "approved": decision.status == "passed",
            "recommendation": _RECOMMENDATIONS[decision.status],
            "issues": [issue.problem for issue in decision.issues],
            "actions": [issue.action for issue in decision.issues],
            "gates": gates,
            "gatesMissed": [issue.gate for issue in decision.issues],
            "gatesRelaxed": [name for name, least in gates.items() if least < defaults[name]],
        },
        "authorities": _authorities(citations),
        "unused": [one.document.title for one in library.authorities if one not in used] if citations else [],
        "lookup": LOOKUP,
    }


def withhold(report: Report, reasons: Sequence[str]) -> None:
    """Take the approval back, for the reasons that the firm's own rules give."""
    withhold_approval(report, reasons, _RECOMMENDATIONS[report.status])


def _authorities(citations: Sequence[Citation]) -> list[dict[str, Any]]:
    """List each authority that is cited, in the order of its first citation."""
    by_authority: dict[Authority | str, list[Citation]] = defaultdict(list)
    for citation in citations:
        by_authority[citation.authority or citation.name].append(citation)
    rows = []
    for cited, own in by_authority.items():
        source = cited if isinstance(cited, Authority) else next(iter(own[0].named), None)
        absent = any(one.fault and one.fault[0] == "authority_not_found" for one in own)
        outcomes = Counter(citation.outcome for citation in own)
        rows.append(
            {
                "name": cited.name if isinstance(cited, Authority) else cited,
                "among_sources": False if absent else (source and not all(c.guessed for c in own)) or None,
                "title": source.document.title if source else "",
                "block": source.blocks[0].id if source and source.blocks else None,
                "citations": len(own),
                **{outcome: outcomes[outcome] for outcome in ("backed", "flagged", "unchecked")},
            }
        )
    return rows
