"""Counts a run's items by how they came to be reviewed, and draws more spot checks."""

from pydantic import BaseModel

from secondread.review.people import Person
from secondread.store.audit import trail
from secondread.store.database import Database, among
from secondread.store.reports.unchecked import NEEDS_READING
from secondread.store.stats.verdicts import LIVE, VERDICTS

# An item that stands for a whole report is no piece of output.
_OUTPUT = f"run_id = $run AND kind = $kind AND position IS NOT NULL AND {LIVE}"


class Stratum(BaseModel):
    """Flagged items, those queued as not checked, spot checks drawn with one probability, or the rest."""

    flagged: bool = False
    unchecked: bool = False
    needs_reading: bool = False
    probability: float | None = None
    items: int
    wrong: int = 0
    right: int = 0
    in_bulk: int = 0
    made_up: int = 0
    waits_as: str | None = None
    """A state in which some of its items wait: `pending`, if any is."""

    @property
    def open(self) -> int:
        return self.items - self.wrong - self.right


def strata(db: Database, run_id: int, kind: str) -> list[Stratum]:
    with db.read() as session:
        rows = session.rows(
            f"""SELECT status = 'flagged' AS flagged, sampling_probability AS probability, count(*) AS items,
                       status = 'unassessed' AS unchecked, {NEEDS_READING} AS needs_reading,
                       count(*) FILTER (wrong) AS wrong, count(*) FILTER (NOT wrong) AS "right",
                       count(*) FILTER (wrong IS NULL AND state IN ('approved', 'rejected')) AS in_bulk,
                       count(*) FILTER (made_up) AS made_up,
                       min(state) FILTER (state BETWEEN 'pending'::item_state AND 'disputed'::item_state)
                           AS waits_as
                FROM items
                LEFT JOIN (SELECT key, wrong, made_up FROM {VERDICTS} WHERE run_id = $run) USING (key)
                WHERE {_OUTPUT} GROUP BY ALL""",
            {"run": run_id, "kind": kind},
        )
    return [Stratum(**row) for row in rows]


def last_reviewed_run(db: Database) -> int | None:
    with db.read() as session:
        found = session.column(
            """SELECT run_id FROM items WHERE key = (
                   SELECT arg_max(item_key, id) FROM reviews
                   WHERE origin <> 'bulk' AND carried_from IS NULL)"""
        )
    return found[0] if found else None


def draw_spot_checks(db: Database, by: Person, run_id: int, kind: str, count: int) -> int:
    """Queue more unflagged items, at random, and say how many there were to draw."""
    by.require_lead("draw spot checks")
    unflagged = f"{_OUTPUT} AND status <> 'flagged' AND NOT {NEEDS_READING}"
    given = {"run": run_id, "kind": kind}
    with db.write() as session:
        [held] = session.rows(
            f"""SELECT count(*) - count(sampling_probability) AS undrawn,
                       coalesce(mode(sampling_probability), 0) AS probability
                FROM items WHERE {unflagged}""",
            given,
        )
        # By content, so that the next run's draw meets the same items, whose verdicts have carried over.
        keys = session.column(
            f"""SELECT key FROM items WHERE {unflagged} AND sampling_probability IS NULL
                ORDER BY md5($seed || fingerprint) LIMIT $count""",
            given | {"seed": str(db.policy.seed), "count": count},
        )
        if keys:
            # Every unflagged item has now had two chances, whichever of them it was drawn by.
            session.execute(
                f"""UPDATE items
                    SET sampling_probability =
                            1 - (1 - coalesce(sampling_probability, $first)) * (1 - $second),
                        state = if(state = 'unqueued', 'pending', state)
                    WHERE {unflagged} AND (sampling_probability IS NOT NULL OR key {among(keys)})""",
                given | {"first": held["probability"], "second": len(keys) / held["undrawn"]},
            )
            trail.record(session, by, "draw spot checks", given | {"items": len(keys)})
    return len(keys)


def kinds_in(db: Database, run_id: int) -> list[str]:
    with db.read() as session:
        return session.column(
            "SELECT DISTINCT kind FROM reports WHERE run_id = ? AND NOT superseded ORDER BY kind", [run_id]
        )
