"""What a run already holds, so that a batch that is started again evaluates only the rest."""

import json
from collections import defaultdict

from pydantic import BaseModel

from evaluators.report import Report, digest
from secondread.errors import StoreError
from secondread.store.database import Database, among, remote
from secondread.store.reports.runs import RunName, existing_run
from secondread.store.reports.writer import Saved, identity_of

_PAGE = 2000


class KeysWanted(BaseModel):
    run: RunName
    versions: dict[str, str]
    """Each evaluator's version. Reports of another version don't count as stored."""


def key_of(kind: str, subject: str | None, input_hash: str, settings_hash: str) -> str:
    """Hash what is known of a report before it is made. `subject` is only one that the user gave."""
    return digest([kind, subject, input_hash, settings_hash])[:24]


@remote
def stored_keys(db: Database, wanted: KeysWanted) -> dict[str, int]:
    """Map the keys of a run's complete reports to their ids. A clashing run name is refused here."""
    keys: dict[str, int] = {}
    with db.read() as session:
        run_id, after = existing_run(session, wanted.run), 0
        while rows := session.rows(
            f"""SELECT id, identity, kind, subject, input_hash, settings_hash FROM reports
                WHERE run_id = ? AND id > ? AND NOT superseded AND status <> 'incomplete'
                ORDER BY id LIMIT {_PAGE}""",
            [run_id, after],
        ):
            for row in rows:
                after, identity, kind, subject, *hashes = row.values()
                for renamed in (False, True):
                    version = wanted.versions.get(kind, "")
                    if identity == identity_of(kind, subject, version, *hashes, renamed=renamed):
                        keys[key_of(kind, subject if renamed else None, *hashes)] = after
    return keys


@remote
def recall(db: Database, ids: list[int]) -> list[tuple[Report, Saved]]:
    """Load reports without their documents, in the order asked for."""
    items = defaultdict(list)
    with db.read() as session:
        rows = {
            r["id"]: r for r in session.rows(f"SELECT id, run_id, body FROM reports WHERE id {among(ids)}")
        }
        for item in session.rows(
            f"""SELECT report_id, body FROM items WHERE report_id {among(ids)} AND position IS NOT NULL
                ORDER BY report_id, position"""
        ):
            items[item["report_id"]].append(json.loads(item["body"]))
    if not rows.keys() >= set(ids):
        raise StoreError("The run was deleted while this batch was being added to it.")
    return [
        (
            Report.model_validate(json.loads(rows[id]["body"]) | {"items": items[id]}),
            Saved(id=id, run_id=rows[id]["run_id"], new=False),
        )
        for id in ids
    ]
