"""Outcomes in plain words, the same in the terminal, on the pages and in alerts."""

from secondread import wording
from secondread.analytics.comparison import ENOUGH_CHANGES, KindOutcome
from secondread.analytics.intervals import Estimate

OTHER_SETUP = "The judge, settings or checks differ between these runs, so the cause may not be the pipeline."


def signed(points: float) -> str:
    size = wording.score(abs(points))
    return size if size == "0" else f"{'+' if points > 0 else '−'}{size}"


def between(estimate: Estimate) -> str:
    return f"{wording.percent(estimate.low)} to {wording.percent(estimate.high)}"


def movement(outcome: KindOutcome) -> str:
    """Say how the figure moved, without the statistics."""
    if outcome.method is None and 0 in (outcome.baseline_checked, outcome.candidate_checked):
        return "In one of the runs nothing was checked, so there is nothing to compare."
    if outcome.method is None:
        return "No subject has a complete report in both runs, so there is nothing to compare."
    scores = outcome.method.endswith("scores")
    noun = "item" if _all_checked(outcome) else "checked item"
    figure, unit = ("mean score", "") if scores else (f"share of {noun}s flagged", "%")
    before, after = (wording.score(value) + unit for value in (outcome.baseline, outcome.candidate))
    sample = {
        "item_rates": f"over {wording.counted(outcome.n, noun)}",
        "unpaired_scores": f"on {outcome.n:,} subjects, mostly other ones than before",
    }.get(outcome.method, f"on the same {outcome.n:,} subjects")
    went = f"stayed at {after}" if before == after else f"went from {before} to {after}"
    return f"The {figure} {went}, {sample}."


def checked_went(before: float | None, after: float | None) -> str:
    old, new = wording.score(before), wording.score(after)
    went = f"stayed at {new}%" if old == new else f"went from {old}% to {new}%"
    return f"The share of items that were checked {went}."


def checking(outcome: KindOutcome) -> str:
    """Say how much was checked, unless all of it was."""
    if _all_checked(outcome):
        return ""
    went = checked_went(outcome.baseline_checked, outcome.candidate_checked)
    if outcome.less_checked and outcome.verdict != "worse":
        return f"Less was checked, so fewer flags or a higher score are no improvement. {went}"
    return f"Less was checked. {went}" if outcome.less_checked else went


def _all_checked(outcome: KindOutcome) -> bool:
    return {outcome.baseline_checked, outcome.candidate_checked} <= {None, 100}


def certainty(outcome: KindOutcome) -> str:
    change = outcome.difference
    if change is None or change.low is None or change.high is None:
        return ""
    said = (
        f"The difference is {signed(change.value)} points ({wording.percent(outcome.confidence)} interval: "
        f"{signed(change.low)} to {signed(change.high)})"
    )
    if outcome.verdict != "can't tell":
        return f"{said}, which is more than chance."
    if change.sign and outcome.less_checked:
        return f"{said}, which may come from what was not checked."
    if change.sign:
        return f"{said}, but fewer than {ENOUGH_CHANGES} subjects changed, too few to rule out chance."
    return f"{said}, which may be chance." if change.high > change.low else "Not one of them changed."
