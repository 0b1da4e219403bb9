"""A measure over time: its points, where they stop being comparable, and what moved."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from secondread.analytics import intervals
from secondread.analytics.checked import checked_percent, less_checked
from secondread.analytics.intervals import ALPHA, Estimate, Sums
from secondread.store.database import Database
from secondread.store.reports.runs import Run, list_runs
from secondread.store.stats.trends import TrendCell, TrendFilter, cells, finding_counts

At = int | date
"""A run's id, or a day."""

RATES = ("passed", "flagged", "unchecked", "rejected")
_BETTER_LOW = ("flagged", "unchecked", "rejected")
_OF_CHECKING = ("unchecked", "metric.checked")
_ENOUGH = 5
"""Fewer scores say too little about their own spread for a step between two means to be called."""
LOOKING_BACK = 5


@dataclass
class Point:
    at: At
    group: str
    sums: Sums = field(default_factory=Sums)
    of: int = 0
    """How many reports or items the point covers, including those without a value."""
    made_up: int = 0
    items: int = 0
    unchecked: int = 0
    run_ids: set[int] = field(default_factory=set)
    setups: set[tuple[str, str, str]] = field(default_factory=set)

    @property
    def checked(self) -> float | None:
        return checked_percent(self.items, self.unchecked)


@dataclass(frozen=True)
class TrendStep:
    """The change from one point of a line to the next that has a value."""

    before: Point
    after: Point
    change: Estimate
    gain: int
    """1 for better and -1 for worse, where that is more than chance."""
    less_checked: bool = False
    """A smaller share of the items was checked, so the step is never called better."""

    @property
    def comparable(self) -> bool:
        return self.before.setups == self.after.setups


@dataclass(frozen=True)
class TrendMark:
    at: At
    version: str | None
    setup: str | None


@dataclass(frozen=True)
class Trend:
    """A measure's lines over time. Values run from 0 to 100, whatever the measure."""

    wanted: TrendFilter
    axis: list[At]
    lines: dict[str, list[Point]]
    marks: list[TrendMark]
    runs: dict[int, Run]
    cells: list[TrendCell]

    @property
    def _scale(self) -> int:
        return 1 if self.wanted.measure == "score" else 100

    def estimate(self, point: Point) -> Estimate | None:
        if not point.sums.n:
            return None
        if self.wanted.measure in RATES:
            return intervals.rate(point.sums.total, point.sums.n).times(100)
        found = intervals.mean(point.sums).times(self._scale)
        return Estimate(**{name: min(100, max(0, part)) for name, part in found if part is not None})

    def latest_step(self, group: str) -> TrendStep | None:
        pairs = self._neighbours(group)
        return self._step(*pairs[-1], ALPHA / len(self.lines)) if pairs else None

    def worst_step(self) -> TrendStep | None:
        """Find the largest significant fall. The significance level is divided among all the steps."""
        pairs = [pair for group in self.lines for pair in self._neighbours(group)]
        steps = [self._step(*pair, ALPHA / len(pairs)) for pair in pairs]
        falls = [step for step in steps if step.gain < 0 and step.comparable]
        return max(falls, key=lambda step: abs(step.change.value), default=None)

    def _neighbours(self, group: str) -> list[tuple[Point, Point]]:
        return list(pairwise(point for point in self.lines[group] if point.sums.n))

    def _step(self, before: Point, after: Point, alpha: float) -> TrendStep:
        old, new = before.sums, after.sums
        if self.wanted.measure in RATES:
            change = intervals.rate_change((old.total, old.n), (new.total, new.n), alpha)
        elif min(old.n, new.n) >= _ENOUGH:
            change = intervals.mean_change(old, new, alpha)
        else:
            change = Estimate(value=new.mean - old.mean)
        gain = -change.sign if self.wanted.measure in _BETTER_LOW else change.sign
        less = self.wanted.measure not in _OF_CHECKING and less_checked(before.checked, after.checked)
        return TrendStep(before, after, change.times(self._scale), min(gain, 0) if less else gain, less)


def trend(db: Database, wanted: TrendFilter) -> Trend:
    return _assembled(wanted, cells(db, wanted), {run.id: run for run in reversed(list_runs(db))})


def unsplit(db: Database, whole: Trend) -> Trend:
    """Merge a trend's lines into one, querying again where a carried verdict could count twice."""
    wanted = whole.wanted.model_copy(update={"split": None})
    if wanted.measure == "rejected" and whole.wanted.split in ("version", "judge"):
        return trend(db, wanted)
    return _assembled(wanted, [cell.model_copy(update={"group": ""}) for cell in whole.cells], whole.runs)


def _assembled(wanted: TrendFilter, found: list[TrendCell], runs: dict[int, Run]) -> Trend:
    order = {run_id: place for place, run_id in enumerate(runs)}
    found = [cell for cell in found if cell.run_id in runs]  # One may have been deleted in between.
    found.sort(key=lambda cell: order[cell.at] if isinstance(cell.at, int) else cell.at.toordinal())
    lines: dict[str, dict[At, Point]] = defaultdict(dict)
    for cell in found:
        point = lines[cell.group].setdefault(cell.at, Point(cell.at, cell.group))
        point.sums = point.sums.plus(Sums(cell.n, cell.total, cell.squares))
        point.of += cell.of
        point.made_up += cell.made_up
        point.items += cell.items
        point.unchecked += cell.unchecked
        point.run_ids.add(cell.run_id)
        point.setups.add((cell.judge, cell.settings_hash, cell.evaluator_version))
    axis = list(dict.fromkeys(cell.at for cell in found))
    points = {group: list(lines[group].values()) for group in sorted(lines)}
    return Trend(wanted, axis, points, _marks(found, runs), runs, found)


def _marks(found: Sequence[TrendCell], runs: dict[int, Run]) -> list[TrendMark]:
    """Find where a kind's pipeline version, judge, settings or checks changed."""
    kinds: dict[str, dict[At, list[TrendCell]]] = defaultdict(lambda: defaultdict(list))
    for cell in found:
        kinds[cell.kind][cell.at].append(cell)
    marks = []
    for history in kinds.values():
        for before, after in pairwise(history.values()):
            old, new = ({runs[cell.run_id].pipeline_version for cell in some} for some in (before, after))
            version = ", ".join(sorted(filter(None, new - old))) or None
            setup = None
            if {cell.judge for cell in before} != {cell.judge for cell in after}:
                setup = "other judge"
            elif {cell.settings_hash for cell in before} != {cell.settings_hash for cell in after}:
                setup = "other settings"
            elif {cell.evaluator_version for cell in before} != {cell.evaluator_version for cell in after}:
                setup = "updated checks"
            if version or setup:
                marks.append(TrendMark(after[0].at, version, setup))
    return marks


@dataclass(frozen=True)
class CheckTrend:
    """How often a check flags. `before` and `now` hold the reports flagged, and all of the kind."""

    kind: str
    check: str
    before: tuple[int, int]
    now: tuple[int, int]
    direction: int


def check_trends(db: Database, whole: Trend, at: At) -> tuple[list[At], list[CheckTrend]]:
    """Compare the findings of one run or day with the few before it. Return those, and the checks."""
    earlier = whole.axis[: whole.axis.index(at)][-LOOKING_BACK:]
    points = [point for line in whole.lines.values() for point in line if point.at in (at, *earlier)]
    before, now = Counter[tuple[str, str | None]](), Counter[tuple[str, str | None]]()
    for row in finding_counts(db, whole.wanted, sorted({run for point in points for run in point.run_ids})):
        if row["at"] in (at, *earlier):
            (now if row["at"] == at else before)[row["kind"], row["check"]] += row["reports"]
    checks = [(kind, check) for kind, check in before | now if check and now[kind, None]]
    found = []
    for kind, check in checks:
        old, new = ((side[kind, check], side[kind, None]) for side in (before, now))
        direction = intervals.rate_change(old, new, ALPHA / len(checks)).sign if old[1] else 0
        found.append(CheckTrend(kind, check, old, new, direction))
    return earlier, sorted(found, key=lambda one: (-one.now[0], -one.before[0], one.check))
