"""An answer's metrics, its score, and whether it may be shown."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from evaluators.answers.checks.verdict import Verdict
from evaluators.answers.citing.cited import Cited
from evaluators.answers.settings import Settings
from evaluators.report import CHECKED_FOR_A_SCORE, Finding, Item, ReportStatus, share_checked

_READ_THEM = "Have a person read the statements that were not checked, or use a stronger judge."


@dataclass(frozen=True)
class Issue:
    gate: str
    problem: str
    action: str


@dataclass(frozen=True)
class Decision:
    status: ReportStatus
    score: float | None = None
    issues: list[Issue] = field(default_factory=list)


def metrics_of(
    statements: Sequence[Cited], verdicts: Sequence[Verdict], items: Sequence[Item]
) -> dict[str, float | None]:
    """Count only what was checked. A flagged statement is never among those that raise the score."""
    contents = Counter(verdict.content for verdict in verdicts)
    citations = Counter(citation.outcome for one in statements for citation in one.citations)
    checked = [one for one, item in zip(statements, items, strict=True) if item.status != "unassessed"]
    cited = sum(any(citation.outcome == "backed" for citation in one.citations) for one in checked)
    return {
        "faithfulness": _share(contents["backed"], contents["backed"] + contents["flagged"]),
        "citation_precision": _share(citations["backed"], citations["backed"] + citations["flagged"]),
        "citation_recall": _share(cited, len(checked)) if citations else None,
        "checked": share_checked(items),
        "backed": _share(sum(item.status == "passed" for item in items), len(items)),
    }


def decide(
    items: Sequence[Item], findings: Sequence[Finding], judge_failed: bool, settings: Settings
) -> Decision:
    """`findings` are those on the answer as a whole."""
    if not items:
        return Decision("flagged", issues=[Issue("claims", "It makes no claims.", "Generate it again.")])
    counts = Counter(item.status for item in items)
    issues = []
    if flagged := [item.id for item in items if item.status == "flagged"]:
        problem = (
            f"{len(flagged):,} of {len(items):,} statements {'is' if len(flagged) == 1 else 'are'} flagged."
        )
        more = f" and {len(flagged) - 8:,} more" if len(flagged) > 8 else ""
        issues.append(Issue("flagged", problem, f"Correct or approve {', '.join(flagged[:8])}{more}."))
    if counts["unassessed"] and counts["passed"] < settings.gates.backed * len(items):
        verb = "was" if counts["unassessed"] == 1 else "were"
        problem = f"{counts['unassessed']:,} of {len(items):,} statements {verb} not checked."
        issues.append(Issue("backed", problem, _READ_THEM))
    issues += [Issue(f.check, f.message, "Have a person look into it.") for f in findings if f.flags]
    if judge_failed:
        return Decision("incomplete", issues=issues)
    checked = counts["passed"] + counts["flagged"]
    if checked < CHECKED_FOR_A_SCORE * len(items):
        few = Issue("checked", "Under half of it was checked, so it has no score.", _READ_THEM)
        return Decision("flagged", issues=[*issues, few])
    # Unchecked statements may all be right, so they never help an answer to fail.
    fails = 1 - counts["flagged"] / len(items) < settings.fails_under
    score = round(100 * counts["passed"] / checked, 2)
    return Decision("failed" if fails else "flagged" if issues else "passed", score, issues)


def _share(count: int, total: int) -> float | None:
    return count / total if total else None
