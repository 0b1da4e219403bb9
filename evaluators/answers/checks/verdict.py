"""What the checks have found out about one statement."""

from dataclasses import dataclass, field

from evaluators.document import Span
from evaluators.judges.protocol import Outcome
from evaluators.report import Finding
from evaluators.text.words import Range


@dataclass(frozen=True)
class Edit:
    """Words to put in the place of a stretch of the answer's text."""

    span: Range
    words: str


@dataclass
class Verdict:
    content: Outcome = "unchecked"
    """Whether the sources back what it says, wherever they do."""
    findings: list[Finding] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """Why it is not backed, should nothing flag it."""
    passages: list[Span] = field(default_factory=list)
    """What decided it."""
    suggested: list[Span] = field(default_factory=list)
    """Where it stands instead, or else where a person should look."""
    mismatches: list[Span] = field(default_factory=list)
    differs: list[Range] = field(default_factory=list)
    """In the answer's text."""
    edits: dict[int, Edit] = field(default_factory=dict)
    """The mends that are suggested, by the index of their finding."""

    def add(self, finding: Finding, at: Range | None = None, edit: Edit | None = None) -> None:
        if edit:
            self.edits[len(self.findings)] = edit
        self.findings.append(finding)
        self.differs += [at] if at else []

    def has(self, *checks: str) -> bool:
        return any(finding.check in checks for finding in self.findings)
