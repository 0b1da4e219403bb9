"""Compares two runs, and says whether the second is better or worse."""

from typing import Literal

from pydantic import BaseModel

from evaluators.errors import InputError
from secondread.analytics import intervals
from secondread.analytics.checked import checked_percent, less_checked
from secondread.analytics.intervals import ALPHA, Estimate, Sums
from secondread.analytics.item_changes import ItemChanges, item_changes
from secondread.store.database import Database, Session, remote
from secondread.store.reports.runs import Run, find_run
from secondread.store.stats import run_pairs
from secondread.store.stats.run_pairs import CheckChange, Compared, KindTotals, SubjectPair

Direction = Literal["better", "worse", "can't tell"]
Method = Literal["paired_scores", "paired_flags", "item_rates", "unpaired_scores"]

ENOUGH_SUBJECTS = 10
ENOUGH_CHANGES = 6
"""Fewer changed subjects prove nothing: five all go the same way once in 16 times by chance."""
_COMPARED: dict[Method | None, Compared] = {"paired_scores": "scored", "paired_flags": "checked"}


class KindOutcome(BaseModel):
    """How one kind of report moved between two runs, in score points or percentage points of flags."""

    kind: str
    verdict: Direction = "can't tell"
    method: Method | None = None
    """None when the runs have nothing in common to compare, or nothing that was checked."""
    n: int = 0
    """How many subjects were compared or, for `item_rates`, how many checked items the candidate has."""
    baseline: float | None = None
    candidate: float | None = None
    difference: Estimate | None = None
    confidence: float = 1 - ALPHA
    same_setup: bool = True
    """False when the judge or the settings differ, which may then be the cause."""
    baseline_checked: float | None = None
    candidate_checked: float | None = None
    """The percentage of items that were checked."""
    less_checked: bool = False
    """When true, the verdict is never "better"."""

    @property
    def gain(self) -> int:
        """Return 1 or -1 where the interval lies wholly on the good or the bad side, whatever the verdict."""
        sign = self.difference.sign if self.difference else 0
        return sign if self.method and self.method.endswith("scores") else -sign


class KindComparison(KindOutcome):
    paired: int
    incomplete: int
    only_baseline_count: int
    only_candidate_count: int
    only_baseline: list[SubjectPair]
    only_candidate: list[SubjectPair]
    fell: list[SubjectPair]
    checks: list[CheckChange]
    newly_flagged: ItemChanges = ItemChanges()
    newly_fixed: ItemChanges = ItemChanges()
    now_unchecked: ItemChanges = ItemChanges()
    dropped: ItemChanges = ItemChanges()


class Comparison(BaseModel):
    baseline: Run
    candidate: Run
    verdict: Direction
    kinds: list[KindComparison]


class ComparisonRequest(BaseModel):
    baseline: str
    candidate: str
    limit: int | None = None
    """The most entries in each list of subjects or items."""


@remote
def compare(db: Database, request: ComparisonRequest) -> Comparison:
    with db.read() as session:
        runs = find_run(session, request.baseline), find_run(session, request.candidate)
        if runs[0].id == runs[1].id:
            raise InputError("The baseline and the candidate are the same run. Choose two.")
        tallies = run_pairs.tallies(session, runs[0].id, runs[1].id)
        # Each kind is another chance of a false alarm, so they share the allowance.
        alpha = ALPHA / max(1, sum(tally.pairs > 0 for tally in tallies))
        kinds = [_detailed(session, runs[0].id, runs[1].id, t, alpha, request.limit) for t in tallies]
    verdicts = {kind.verdict for kind in kinds}
    verdict: Direction = (
        "worse" if "worse" in verdicts else "better" if "better" in verdicts else "can't tell"
    )
    return Comparison(baseline=runs[0], candidate=runs[1], verdict=verdict, kinds=kinds)


def outcome_of(tally: KindTotals, alpha: float = ALPHA) -> KindOutcome:
    """Compare by scores if enough subjects have one in both runs, and otherwise by flagged items."""
    figures: dict[Method, run_pairs.Paired] = {
        "paired_scores": tally.score,
        "paired_flags": tally.flagged_share,
    }
    for method, paired in figures.items():
        if (sums := Sums(*paired.differences)).n >= ENOUGH_SUBJECTS:
            change, decisive = intervals.mean(sums, alpha), paired.changed >= ENOUGH_CHANGES
            return _outcome(tally, method, sums.n, paired.before, change, alpha, decisive)
    before, after = tally.flagged_before, tally.flagged_after
    if not (before[1] and after[1]):
        return _undecided(tally, paired=True)
    change = intervals.rate_change(before, after, alpha).times(100)
    return _outcome(tally, "item_rates", after[1], 100 * before[0] / before[1], change, alpha)


def since(session: Session, baseline: int, candidate: int, kind: str, alpha: float = ALPHA) -> KindOutcome:
    """Compare two runs of a live pipeline. Runs with few subjects in common are compared unpaired."""
    tally = next(tally for tally in run_pairs.tallies(session, baseline, candidate) if tally.kind == kind)
    before, after = Sums(*tally.scores_before), Sums(*tally.scores_after)
    if tally.pairs >= ENOUGH_SUBJECTS or min(before.n, after.n) < ENOUGH_SUBJECTS:
        return outcome_of(tally, alpha)
    change = intervals.mean_change(before, after, alpha)
    return _outcome(tally, "unpaired_scores", after.n, before.mean, change, alpha)


def _undecided(tally: KindTotals, *, paired: bool) -> KindOutcome:
    """Return what is known before any figure is tested: the setup, and how much was checked."""
    sides = (
        (tally.unchecked_before, tally.unchecked_after)
        if paired
        else (tally.unchecked_in_all_before, tally.unchecked_in_all_after)
    )
    before, after = (checked_percent(items, unchecked) for unchecked, items in sides)
    return KindOutcome(
        kind=tally.kind,
        same_setup=tally.same_setup,
        baseline_checked=before,
        candidate_checked=after,
        less_checked=less_checked(before, after),
    )


def _outcome(
    tally: KindTotals,
    method: Method,
    n: int,
    before: float,
    change: Estimate,
    alpha: float,
    decisive: bool = True,
) -> KindOutcome:
    known, scores = _undecided(tally, paired=method != "unpaired_scores"), method.endswith("scores")
    gain = decisive * change.sign * (1 if scores else -1)
    # The same flags are a larger share of fewer checked items, which doesn't make the run worse.
    no_more_flags = not scores and tally.flagged_after[0] <= tally.flagged_before[0]
    if known.less_checked and (gain > 0 or no_more_flags):
        gain = 0
    return known.model_copy(
        update={
            "verdict": "better" if gain > 0 else "worse" if gain < 0 else "can't tell",
            "method": method,
            "n": n,
            "baseline": before,
            "candidate": before + change.value,
            "difference": change,
            "confidence": 1 - alpha,
        }
    )


def _detailed(
    session: Session, baseline: int, candidate: int, tally: KindTotals, alpha: float, limit: int | None
) -> KindComparison:
    def subjects(side: run_pairs.Side, possible: int) -> list[SubjectPair]:
        return run_pairs.subjects(session, baseline, candidate, tally.kind, side, limit) if possible else []

    outcome = outcome_of(tally, alpha)
    compared = _COMPARED.get(outcome.method, "complete")
    changes = item_changes(session, baseline, candidate, tally.kind, limit)
    return KindComparison.model_validate(
        {
            **dict(outcome),
            **{str(name): items for name, items in changes.items()},
            "paired": tally.pairs,
            "incomplete": tally.incomplete,
            "only_baseline_count": tally.only_before,
            "only_candidate_count": tally.only_after,
            "only_baseline": subjects("only_baseline", tally.only_before),
            "only_candidate": subjects("only_candidate", tally.only_after),
            "fell": subjects("fell", tally.score.changed),
            "checks": run_pairs.check_changes(session, baseline, candidate, tally.kind, compared),
        }
    )
