"""Finds entries of the audit trail, and names what they are about."""

from collections.abc import Sequence

from pydantic import BaseModel

from secondread.review.people import name_key, same_person
from secondread.store.audit.trail import AuditEntry, latest_entries
from secondread.store.database import Database, Session, among
from secondread.store.reviews.history import Standing, histories

_OLD = "review"
"""What release 0.1.0 wrote for a verdict, a second opinion and a ruling alike."""


class AuditFilter(BaseModel):
    action: str = ""
    actor: str = ""
    about: str = ""
    """An item's number or id, or part of its subject."""


class NamedEntry(AuditEntry):
    act: str
    """The action. An entry of 0.1.0 stays as it is, and its review tells which act it was."""


class AuditOptions(BaseModel):
    actions: list[str]
    actors: list[str]


class Named(BaseModel):
    """An item, report or assessment, as people know it."""

    id: str | int
    name: str


def find_entries(
    db: Database, wanted: AuditFilter, limit: int, before: int | None = None
) -> list[NamedEntry]:
    """List the entries that match, newest first."""
    with db.read() as session:
        acts, about = _old_acts(session), wanted.about.strip()
        tests: dict[str, object] = {}
        if about:
            tests["number IN (SELECT unnest(?::BIGINT[]))"] = _entries_about(session, about)
        if wanted.actor:
            spellings = [actor for actor in _actors(session) if same_person(actor, wanted.actor)]
            tests["actor IN (SELECT unnest(?::VARCHAR[]))"] = spellings
    if wanted.action == "verdict":
        tests[f"action IN (?, '{_OLD}') AND number NOT {among([0, *acts])}"] = wanted.action
    elif wanted.action:
        old = among([number for number, act in acts.items() if act == wanted.action])
        tests[f"(action = ? OR number {old})"] = wanted.action
    return [
        NamedEntry(**dict(entry), act=acts.get(entry.number) or _renamed(entry.action))
        for entry in latest_entries(db, limit, before, tests)
    ]


def audit_options(db: Database) -> AuditOptions:
    with db.read() as session:
        actions = map(_renamed, session.column("SELECT DISTINCT action FROM audit"))
        first_spellings = {name_key(actor): actor for actor in reversed(_actors(session))}
        return AuditOptions(
            actions=sorted({*actions, *_old_acts(session).values()}),
            actors=[actor for _, actor in sorted(first_spellings.items())],
        )


def _actors(session: Session) -> list[str]:
    """List every spelling of a name in the trail, in the order in which they first appear."""
    return session.column("SELECT actor FROM audit GROUP BY actor ORDER BY min(number)")


def _renamed(action: str) -> str:
    return "verdict" if action == _OLD else action


def _number(name: str) -> str:
    """Read a number of an entry's details, which someone may have damaged."""
    return f"try((details ->> '{name}')::BIGINT)"


def _old_acts(session: Session) -> dict[int, str]:
    """Name the entries of 0.1.0 that were second opinions or rulings, by their number."""
    rows = session.rows(
        f"""SELECT number, {_number("review")} AS review, {_number("item")} AS item
            FROM (FROM audit WHERE action = '{_OLD}')
            WHERE item IN (SELECT item_key FROM reviews WHERE second_opinion)"""
    )
    acts = {
        review.id: Standing.after(history[:at]).act(review.second_opinion)
        for history in histories(session, list({row["item"] for row in rows})).values()
        for at, review in enumerate(history)
    }
    return {row["number"]: act for row in rows if (act := acts.get(row["review"], "verdict")) != "verdict"}


def _entries_about(session: Session, words: str) -> list[int]:
    """Return the numbers of the verdicts, assignments and sign-offs of the items that the words name."""
    found = """SELECT key, report_id FROM items
               WHERE key::VARCHAR = $words OR lower(id) = lower($words)
                  OR ($words NOT SIMILAR TO '[0-9]+' AND contains(lower(subject), lower($words)))"""
    return session.column(
        f"""WITH found AS ({found}),
            assigned AS (
                SELECT number, unnest(try((details -> 'keys')::BIGINT[][])) AS stretch
                FROM audit WHERE action = 'assign')
            SELECT number FROM audit WHERE {_number("item")} IN (SELECT key FROM found)
            UNION SELECT number FROM assigned JOIN found ON key BETWEEN stretch[1] AND stretch[2]
            UNION SELECT number FROM audit WHERE action = 'sign-off' AND {_number("row")} IN (
                SELECT id FROM signoffs WHERE report_id IN (SELECT report_id FROM found))""",
        {"words": words},
    )


class Names(BaseModel):
    """What entries point to, by the id that they hold. Whatever was deleted is missing."""

    items: dict[int, Named]
    signoffs: dict[int, Named]
    answers: dict[int, Named]
    assessments: dict[str, Named]
    runs: dict[int, Named]


def names(db: Database, keys: Sequence[int], rows: Sequence[int]) -> Names:
    """Name these items, the sign-offs and answers with these ids, and all assessments and runs."""
    queries = {
        "items": f"""SELECT key, key AS id, if(position IS NULL, subject, id || ' of ' || subject) AS name
                     FROM items WHERE key {among(keys)}""",
        "signoffs": f"""SELECT signoffs.id AS key, report_id AS id, subject AS name
                        FROM signoffs JOIN reports ON reports.id = report_id
                        WHERE signoffs.id {among(rows)}""",
        "answers": f"""SELECT answers.id AS key, assessment_id AS id, title AS name
                       FROM assessment_rulings answers JOIN assessments ON assessments.id = assessment_id
                       WHERE answers.id {among(rows)}""",
        "assessments": "SELECT id AS key, id, title AS name FROM assessments",
        "runs": "SELECT id AS key, id, label AS name FROM runs",
    }
    with db.read() as session:
        return Names.model_validate(
            {what: {row["key"]: row for row in session.rows(sql)} for what, sql in queries.items()}
        )
