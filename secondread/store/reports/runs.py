"""Runs: batches of evaluations under one label."""

from datetime import date, datetime, time
from typing import Any

from pydantic import BaseModel

from evaluators.errors import InputError
from evaluators.report import Usage
from secondread.errors import NotFoundError
from secondread.store.database import Database, Moment, Session, now
from secondread.store.reports import blobs


class RunName(BaseModel):
    """What a user calls a run. Reports saved under one label join one run."""

    label: str
    pipeline_version: str | None = None
    day: date | None = None
    """The date of a run of the past."""

    @classmethod
    def given_or_daily(
        cls, label: str | None, pipeline_version: str | None, origin: str, day: date | None = None
    ) -> "RunName":
        """Use the label or, without one, name the run by its origin and day so that a repeat adds nothing."""
        version = (pipeline_version or "").strip() or None
        daily = " ".join(filter(None, [origin, version, (day or now().date()).isoformat()]))
        return cls(label=(label or "").strip() or daily, pipeline_version=version, day=day)


class Run(RunName):
    id: int
    created_at: Moment


class RunSetup(BaseModel):
    """One way in which a run's reports were made. Most runs have one per kind."""

    kind: str
    judge: str
    reports: int
    settings: dict[str, Any]
    usage: Usage


def existing_run(session: Session, name: RunName) -> int | None:
    """Return the id of the run with this label, if any. A different version or day is refused."""
    for run in session.rows("FROM runs WHERE label = ?", [name.label]):
        if name.pipeline_version not in (None, run["pipeline_version"]):
            version = run["pipeline_version"] or "not given"
            raise InputError(
                f"There is a run {name.label!r} of pipeline version {version}. Choose another name."
            )
        if name.day not in (None, day := run["created_at"].date()):
            raise InputError(f"There is a run {name.label!r} of {day.isoformat()}. Choose another name.")
        return int(run["id"])
    return None


def open_run(session: Session, name: RunName) -> int:
    """Return the id of the run with this label, creating the run if it is new."""
    if (known := existing_run(session, name)) is not None:
        return known
    [run_id] = session.next_ids("run_ids")
    created_at = datetime.combine(name.day, time(12)) if name.day else now()  # Noon is that day everywhere.
    session.insert("runs", [{"id": run_id, "created_at": created_at, **name.model_dump()}])
    return run_id


def list_runs(db: Database, *, without_reports: bool = False) -> list[Run]:
    """List the runs, newest first. `without_reports` adds those in which every input was refused."""
    with db.read() as session:
        rows = session.rows(
            "FROM runs WHERE ? OR id IN (SELECT run_id FROM reports) ORDER BY created_at DESC, id DESC",
            [without_reports],
        )
    return [Run(**row) for row in rows]


def is_new_run(db: Database, name: RunName) -> bool:
    """Say whether storing under this name would begin a run. A clash is refused, as it would be then."""
    with db.read() as session:
        return existing_run(session, name) is None


def find_run(session: Session, label_or_id: str | int) -> Run:
    """Find a run by its label or id. A label wins over an id that reads the same."""
    found = session.rows(
        "FROM runs WHERE label = $label OR id::VARCHAR = $id ORDER BY label = $label DESC",
        {"label": label_or_id if isinstance(label_or_id, str) else None, "id": str(label_or_id)},
    )
    if not found:
        raise NotFoundError(f"There is no run {label_or_id!r}.")
    return Run(**found[0])


def run_setups(db: Database, run_id: int) -> list[RunSetup]:
    """List the ways in which a run's reports were made, with the one that was used last at the end."""
    with db.read() as session:
        rows = session.rows(
            """SELECT kind, judge, settings_hash, count(*) FILTER (NOT superseded) AS reports,
                      {'requests': sum(requests), 'prompt_tokens': sum(prompt_tokens),
                       'completion_tokens': sum(completion_tokens), 'cost': sum(cost)} AS usage
               FROM reports WHERE run_id = ? GROUP BY ALL ORDER BY max(id)""",
            [run_id],
        )
        return [RunSetup(settings=blobs.load(session, row["settings_hash"]), **row) for row in rows]
