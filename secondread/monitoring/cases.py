"""Groups the open alerts by run and kind, and tells which of them a later run has mended."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from secondread.analytics.comparison import since
from secondread.store.alerts import Alert, critical_reports, open_alerts
from secondread.store.database import Database, Session
from secondread.store.stats.overview import RunFigures

_NEXT_RUNS = 3
"""So many runs after a drop are tried as its end, and the latest. Each try compares whole runs."""


@dataclass(frozen=True)
class AlertCase:
    """The open alerts of one run and kind."""

    alerts: list[Alert]
    drop: Alert | None
    recovered_in: str | None
    """The label of the run that ended the drop."""
    critical: int
    critical_mended: int

    @property
    def still_worse(self) -> bool:
        return self.drop is not None and self.recovered_in is None

    @property
    def mended(self) -> bool:
        return not self.still_worse and self.critical_mended == self.critical


def alert_cases(db: Database, runs: Sequence[RunFigures]) -> list[AlertCase]:
    """List the cases, drops first and otherwise newest first. `runs` are oldest first."""
    groups: dict[tuple[int, str], list[Alert]] = defaultdict(list)
    for alert in open_alerts(db):
        groups[alert.run_id, alert.kind].append(alert)
    with db.read() as session:
        cases = [
            _case(session, alerts, [run for run in runs if run.kind == kind])
            for (_, kind), alerts in groups.items()
        ]
    return sorted(filter(None, cases), key=lambda case: (not case.still_worse, not case.drop))


def _case(session: Session, alerts: list[Alert], runs: Sequence[RunFigures]) -> AlertCase | None:
    """Return None where the run has no report left that the alerts could be about."""
    run_id, kind, ids = alerts[0].run_id, alerts[0].kind, [run.run_id for run in runs]
    if run_id not in ids:
        return None
    later = runs[ids.index(run_id) + 1 :]
    drop = next((alert for alert in alerts if alert.type == "drop"), None)
    recovered_in, critical, mended = None, 0, 0
    if drop:
        tried = [*later[:_NEXT_RUNS], *later[_NEXT_RUNS:][-1:]]
        recovered_in = next((run.label for run in tried if _ends(session, drop, run.run_id)), None)
    if any(alert.type == "critical" for alert in alerts):
        found = critical_reports(session, run_id, kind, [run.run_id for run in later])
        critical, mended = found.total, found.mended
    return AlertCase(alerts, drop, recovered_in, critical, mended) if drop or critical else None


def _ends(session: Session, drop: Alert, run_id: int) -> bool:
    """Tell whether a run is better than the one that fell, and no worse than the one before that."""
    step = since(session, drop.run_id, run_id, drop.kind)
    if not (step.same_setup and step.gain > 0):
        return False
    left = since(session, drop.details["baseline_id"], run_id, drop.kind)
    # A flag counts as checked, so a drop can raise that share. Its end must only match one of the two runs.
    less_checked = step.less_checked and left.less_checked
    return left.method is not None and left.verdict != "worse" and not less_checked
