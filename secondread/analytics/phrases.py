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
    if outcome.method is None:
        return "No subject has a complete report in both runs, so there is nothing to compare."
    scores = outcome.method.endswith("scores")
    figure, unit = ("mean score", "") if scores else ("share of items flagged", "%")
    before, after = (wording.score(value) + unit for value in (outcome.baseline, outcome.candidate))
    sample = {
        "item_rates": f"over {wording.counted(outcome.n, 'item')}",
        "unpaired_scores": f"on {outcome.n:,} subjects, mostly other ones than before",
    }.get(outcome.method, f"on the same {outcome.n:,} subjects")
    went = f"stayed at {after}" if before == after else f"went from {before} to {after}"
    return f"The {figure} {went}, {sample}."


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
    if change.sign:
        return f"{said}, but fewer than {ENOUGH_CHANGES} subjects changed, too few to rule out chance."
    return f"{said}, which may be chance." if change.high > change.low else "Not one of them changed."
