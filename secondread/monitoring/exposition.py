"""The figures for Prometheus, read from the store at each scrape, so that a restart loses none.

Label values come from the code and never from an input. Series that rules rely on are there from the start.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import product
from typing import get_args

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from evaluators.judges.settings import JUDGE_NAMES
from evaluators.registry import EVALUATORS
from evaluators.report import ItemStatus, ReportStatus
from secondread.store import alerts
from secondread.store.database import Database
from secondread.store.reviews.history import ItemState
from secondread.store.stats import gauges, workload
from secondread.store.stats.verdicts import StatsFilter
from secondread.store.stats.workload import LATENCIES

Samples = Iterable[tuple[tuple[str, ...], float | None]]

_STATES = [state for state in get_args(ItemState) if state != "superseded"]
_MOST_METRICS = 20


class StoreCollector(Collector):
    def __init__(self, db: Database) -> None:
        self._db = db

    def collect(self) -> Iterator[Metric]:
        for part in (_latest, _stored, _backlog, _judges, _alerts):
            yield from part(self._db)


def _known(value: str, known: Collection[str]) -> str:
    return value if value in known else "other"


def _family(name: str, about: str, labels: str, samples: Samples, *zeroes: Iterable[str]) -> Metric:
    """Build a metric, adding up samples with equal labels. `zeroes` are label values that always exist."""
    totals: dict[tuple[str, ...], float] = defaultdict(
        float, dict.fromkeys(product(*zeroes), 0) if zeroes else {}
    )
    for values, value in samples:
        if value is not None:
            totals[values] += value
    kind = CounterMetricFamily if name.endswith("_total") else GaugeMetricFamily
    family = kind(f"secondread_{name}", about, labels=labels.split())
    for values, value in sorted(totals.items()):
        family.add_metric(values, value)
    return family


def _latest(db: Database) -> Iterator[Metric]:
    runs = [run for run in gauges.latest_runs(db) if run["kind"] in EVALUATORS]
    for name, about, column in [
        ("score", "Mean score, 0 to 100, in the kind's latest run.", "score"),
        ("pass_ratio", "Share of the latest run's complete reports that passed.", "passed"),
        ("unchecked_ratio", "Share of the latest run's items that were not checked.", "unchecked"),
        ("reports", "Reports in the kind's latest run.", "reports"),
        ("stored_timestamp_seconds", "When the latest run's last report was stored.", "stored"),
    ]:
        yield _family(f"latest_run_{name}", about, "kind", (((run["kind"],), run[column]) for run in runs))
    means = (
        ((run["kind"], metric), value)
        for run in runs
        for metric, value in list((run["metrics"] or {}).items())[:_MOST_METRICS]
    )
    yield _family("latest_run_metric", "Mean of a metric, 0 to 1, in the latest run.", "kind metric", means)


def _stored(db: Database) -> Iterator[Metric]:
    reports = (((_known(r["kind"], EVALUATORS), r["status"]), r["n"]) for r in gauges.report_counts(db))
    yield _family(
        "reports", "Reports by outcome.", "kind status", reports, EVALUATORS, get_args(ReportStatus)
    )
    checks = defaultdict(dict, {kind: dict(evaluator.checks) for kind, evaluator in EVALUATORS.items()})
    findings = (
        ((_known(f["kind"], EVALUATORS), _known(f["check"], checks[f["kind"]]), f["severity"]), f["n"])
        for f in gauges.finding_counts(db)
    )
    yield _family("findings", "Findings by check.", "kind check severity", findings)
    items = (((_known(i["kind"], EVALUATORS), i["state"]), i["n"]) for i in gauges.state_counts(db))
    yield _family("items", "Items by state of review.", "kind state", items, EVALUATORS, _STATES)
    outcomes = (((_known(i["kind"], EVALUATORS), i["status"]), i["n"]) for i in gauges.status_counts(db))
    about = "Items by what the checks made of them."
    yield _family("item_outcomes", about, "kind status", outcomes, EVALUATORS, get_args(ItemStatus))


def _backlog(db: Database) -> Iterator[Metric]:
    backlogs = [backlog for backlog in workload.backlogs(db, StatsFilter()) if backlog.kind in EVALUATORS]
    waiting = (((backlog.kind,), backlog.waiting) for backlog in backlogs)
    yield _family("backlog_items", "Items that wait for a reviewer.", "kind", waiting, EVALUATORS)
    unchecked = (((backlog.kind,), backlog.unchecked) for backlog in backlogs)
    about = "Items that wait because they were not checked."
    yield _family("backlog_unchecked_items", about, "kind", unchecked, EVALUATORS)
    ages = (((b.kind,), time.time() - b.oldest.timestamp()) for b in backlogs if b.oldest)
    yield _family("backlog_oldest_seconds", "Age of the oldest waiting item.", "kind", ages, EVALUATORS)


def _judges(db: Database) -> Iterator[Metric]:
    uses = [(_known(u.judge, JUDGE_NAMES), u) for u in workload.judge_use(db, StatsFilter())]
    for name, about, field in [
        ("evaluations", "Reports stored, superseded ones too.", "reports"),
        ("judge_failures", "Reports that a failed judge call left incomplete.", "incomplete"),
        ("judge_requests", "Requests to a model server.", "requests"),
        ("judge_prompt_tokens", "Tokens sent to a model server.", "prompt_tokens"),
        ("judge_completion_tokens", "Tokens that a model server returned.", "completion_tokens"),
        ("judge_cost", "Cost of the requests that had prices configured.", "cost"),
    ]:
        yield _family(
            f"{name}_total", about, "judge", (((j,), getattr(u, field)) for j, u in uses), JUDGE_NAMES
        )
    latency = HistogramMetricFamily(
        "secondread_evaluation_seconds", "Time to evaluate one input.", labels=["judge"]
    )
    for judge in sorted({*JUDGE_NAMES, *(judge for judge, _ in uses)}):
        own = [use for name, use in uses if name == judge]
        buckets = [(str(limit), sum(use.within[at] for use in own)) for at, limit in enumerate(LATENCIES)]
        buckets.append(("+Inf", sum(use.timed for use in own)))
        latency.add_metric([judge], buckets, sum(use.seconds for use in own))
    yield latency


def _alerts(db: Database) -> Iterator[Metric]:
    standing = alerts.open_alerts(db)
    counts = Counter((_known(alert.kind, EVALUATORS), str(alert.type)) for alert in standing)
    about = "Alerts that no lead has dismissed."
    yield _family("open_alerts", about, "kind type", counts.items(), EVALUATORS, ("critical", "drop"))
    undelivered = [((), sum(alert.failure is not None for alert in standing))]
    yield _family("undelivered_alerts", "Open alerts that the webhook didn't take.", "", undelivered)
