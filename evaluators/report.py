"""What every evaluator returns. The store, queue, CLI and API know nothing else."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from evaluators.document import Document, Span
from evaluators.severities import is_muted, setting_of

Severity = Literal["low", "medium", "high", "critical"]
ItemStatus = Literal["passed", "flagged", "unassessed"]
ReportStatus = Literal["passed", "flagged", "failed", "incomplete"]
Role = Literal["cited", "snippet", "suggested", "mismatch"]
Share = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]

SEVERITIES: tuple[Severity, ...] = ("low", "medium", "high", "critical")
CHECKED_FOR_A_SCORE = 0.5
"""Where a smaller share of its statements was checked, an output gets no score."""
EARLIER_FINGERPRINT = "earlier_fingerprint"
"""The key in an item's `details` for the fingerprint that an earlier release gave it, if that differs."""
_SET_ASIDE = "Only a check that the firm's rules turn off or lower flagged it, so it is not backed either."
_RISK: dict[Severity, float] = {"low": 0.15, "medium": 0.55, "high": 0.85, "critical": 0.95}


class Change(BaseModel, frozen=True):
    """One stretch of a comparison. The two sides are equal where nothing differs."""

    output: str
    source: str


class Finding(BaseModel):
    """One reason why an item or a report is flagged."""

    check: str
    severity: Severity
    message: str
    """For a lawyer: "The quote is in block 68, not 46"."""
    evidence: list[Span] = []
    suggestion: str | None = None
    difference: list[Change] = []
    certainty: Share = 1.0
    """1 for what was computed; a judge's probability for what was judged."""

    @property
    def flags(self) -> bool:
        return self.severity != "low"


class Mark(BaseModel, frozen=True):
    """A span that the review screen highlights. A block that is `cited` is marked whole."""

    role: Role
    span: Span


class Choice(BaseModel, frozen=True):
    """An answer to an item that is a question. Its value is stored as the review's correction."""

    value: str
    label: str
    verdict: Literal["approve", "reject"]


class Item(BaseModel):
    """What a reviewer decides on."""

    id: str
    text: str
    status: ItemStatus
    risk: Share
    findings: list[Finding] = []
    tags: dict[str, str] = {}
    fingerprint: str
    marks: list[Mark] = []
    choices: list[Choice] = []
    """When given, these replace "approve" and "reject"."""
    needs_reading: bool = False
    """It was not checked, and waits in the queue after the flagged items."""
    details: dict[str, Any] = {}
    """JSON that only this kind's detail view reads."""

    @classmethod
    def of(
        cls,
        id: str,
        text: str,
        findings: Iterable[Finding],
        *,
        evidence: Any,
        assessed: bool = True,
        queue_unchecked: bool = False,
        **fields: Any,
    ) -> "Item":
        """Derive status, risk and fingerprint. `evidence` is the JSON content that a verdict rests on."""
        return cls(
            id=id,
            text=text,
            fingerprint=fingerprint_of(text, evidence),
            **fields | _outcome(list(findings), assessed, queue_unchecked, fields.get("details", {})),
        )

    def with_rules(self) -> "Item":
        """Derive the outcome again, after findings were added or were made without `Item.of`."""
        outcome = _outcome(self.findings, self.status != "unassessed", self.needs_reading, self.details)
        if self.status == "flagged" and outcome["status"] == "passed":
            return self  # It was flagged without a finding.
        if outcome["findings"] == self.findings:  # Its evaluator may have added to its risk.
            outcome["risk"] = max(outcome["risk"], self.risk)
        return self.model_copy(update=outcome)


def _outcome(found: list[Finding], assessed: bool, queued: bool, details: dict[str, Any]) -> dict[str, Any]:
    """Apply the firm's severities. What only a muted check flagged is not checked, and never backed."""
    ranked = sorted(in_force(found), key=risk_of, reverse=True)
    status: ItemStatus = "passed" if assessed else "unassessed"
    if any(finding.flags for finding in ranked):
        status = "flagged"
    elif muted := sorted({finding.check for finding in found if finding.flags and is_muted(finding.check)}):
        status, details = "unassessed", details | {"set_aside": muted, "why_unchecked": _SET_ASIDE}
    return {
        "status": status,
        "risk": combined_risk(ranked),
        "findings": ranked,
        "needs_reading": queued and status == "unassessed",
        "details": details,
    }


def in_force(findings: Iterable[Finding]) -> list[Finding]:
    """Give findings the severities that the firm has set, and leave out those of checks that are off."""
    settings = ((finding, setting_of(finding.check)) for finding in findings)
    return [
        finding.model_copy(update={"severity": setting}) if setting else finding
        for finding, setting in settings
        if setting != "off"
    ]


def are_muted(findings: Iterable[Finding | None]) -> bool:
    """Tell whether there are findings, and the firm has set the check of each to off or low."""
    checks = {finding.check for finding in findings if finding}
    return bool(checks) and all(map(is_muted, checks))


class Usage(BaseModel, frozen=True):
    """What a judge asked of a model server."""

    requests: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost: float | None = None
    """None where no prices are configured."""
    model: str | None = None
    """The name that the server returned."""


class Report(BaseModel):
    """One evaluator's result on one subject."""

    kind: str
    subject: str
    status: ReportStatus
    score: Annotated[float, Field(ge=0, le=100, allow_inf_nan=False)] | None
    judge: str
    metrics: dict[str, Share | None] = {}
    findings: list[Finding] = []
    items: list[Item] = []
    native: dict[str, Any] = {}
    tags: dict[str, str] = {}
    trace_id: str | None = None
    """The record's own, as is `metadata`."""
    metadata: Any = None
    failures: list[str] = []
    """Why an `incomplete` report is: the causes of its failed judge calls."""
    usage: Usage = Usage()
    version: str = ""
    """The evaluator's."""
    settings: dict[str, Any] = {}
    documents: list[Document] = []


def share_checked(items: Sequence[Item]) -> float | None:
    """Return the share of items that are backed or flagged: the metric `checked`."""
    return sum(item.status != "unassessed" for item in items) / len(items) if items else None


def risk_of(finding: Finding) -> float:
    """An unsure judgment ranks below a certain fault of its severity, and above any low finding."""
    return _RISK[finding.severity] * (0.4 + 0.6 * finding.certainty)


def combined_risk(findings: Iterable[Finding]) -> float:
    """The worst finding sets the risk. Further ones only break ties."""
    risks = [risk_of(finding) for finding in findings]
    if not risks:
        return 0.0
    return round(max(risks) + min(0.05, 0.02 * (sum(risks) - max(risks))), 4)


def fingerprint_of(text: str, evidence: Any) -> str:
    return digest([text, evidence])


def digest(content: Any) -> str:
    """SHA-256 of JSON content, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()
