"""Raises alerts about newly stored reports, and puts them into words."""

from collections.abc import Iterator
from datetime import UTC, datetime
from urllib.parse import urlencode

from secondread import wording
from secondread.analytics import phrases
from secondread.analytics.comparison import KindOutcome, since
from secondread.store import alerts
from secondread.store.alerts import Alert, Arrival, NewAlert
from secondread.store.database import Database, Session
from secondread.store.reports.runs import find_run
from secondread.store.stats.run_pairs import run_before

DROP_ALPHA = 0.01
"""The significance level of a drop. It is strict because a growing run is tested again and again."""
_MOST_PAUSES = 12
"""If storing never pauses, reports are checked anyway after this many settling times."""


def raise_alerts(db: Database, settle_seconds: float = 0, *, send: bool = False) -> None:
    with db.read() as session:
        new = alerts.unseen(session)
        if new is None:
            return
        quiet, waited = ((datetime.now(UTC) - t).total_seconds() for t in (new.last_stored, new.first_stored))
        if quiet < settle_seconds and waited < _MOST_PAUSES * settle_seconds:
            return
        raised = [alert for one in alerts.arrivals(session, new) for alert in _about(session, one)]
    alerts.record(db, new, raised, send=send)


def _about(session: Session, one: Arrival) -> Iterator[NewAlert]:
    if one.critical:
        yield NewAlert(type="critical", run_id=one.run_id, kind=one.kind, details={"reports": one.critical})
    if not one.drop_raised and (before := run_before(session, find_run(session, one.run_id), one.kind)):
        outcome = since(session, before.id, one.run_id, one.kind, DROP_ALPHA)
        # Under another judge or other settings, a lower score says nothing about the pipeline.
        if outcome.verdict == "worse" and outcome.same_setup:
            details = {"baseline_id": before.id, "outcome": outcome.model_dump()}
            yield NewAlert(type="drop", run_id=one.run_id, kind=one.kind, details=details)


def sentence(alert: Alert) -> str:
    version = f" (pipeline {alert.pipeline_version})" if alert.pipeline_version else ""
    if alert.type == "critical":
        reports = wording.counted(alert.details["reports"], "critical report")
        return f"{wording.humanised(alert.kind)}: {reports} in “{alert.run}”{version}."
    outcome = KindOutcome(**alert.details["outcome"])
    movement = f"{phrases.movement(outcome)} {phrases.checking(outcome)}".strip()
    return f"{wording.humanised(alert.kind)} got worse in “{alert.run}”{version}. {movement}"


def path(alert: Alert) -> str:
    """Return the path of the page that shows what caused an alert."""
    if alert.type == "drop" and alert.details["outcome"]["method"] != "unpaired_scores":
        return f"/compare?{urlencode({'baseline': alert.details['baseline_id'], 'candidate': alert.run})}"
    return f"/trends?{urlencode({'kind': alert.kind, 'pick': alert.run_id})}"
