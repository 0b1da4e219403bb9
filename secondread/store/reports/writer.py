"""Writes reports. Each call is one transaction, so no report is ever half stored."""

import json
from collections import defaultdict
from typing import Any

from pydantic import BaseModel

from evaluators.report import EARLIER_FINGERPRINT, SEVERITIES, Finding, Item, Report, digest
from secondread.review.policy import Policy
from secondread.store.audit import trail
from secondread.store.database import Database, Row, Session, among, now, remote
from secondread.store.files import ROW_GROUP
from secondread.store.reports import blobs
from secondread.store.reports.blobs import Blob
from secondread.store.reports.input_pieces import input_pieces
from secondread.store.reports.runs import RunName, open_run
from secondread.store.reports.uploads import UploadPart, add_part, hand_on
from secondread.store.reviews.carried import carry_over, short_fingerprint
from secondread.store.reviews.history import RETIRED
from secondread.store.reviews.repeats import keep_assignees, link_repeats
from secondread.store.settings import REVIEW, entries_of

_BULK = 100


class Entry(BaseModel):
    """A report ready to be written. Hashing and compressing happen outside the write lock."""

    report: Report
    input: Blob
    settings: Blob
    documents: list[Blob]
    seconds: float | None = None
    """How long evaluating took."""
    renamed: bool = False
    """The subject is the user's, and not the one that the evaluator found."""

    @classmethod
    def of(cls, report: Report, data: Any, seconds: float | None = None) -> "Entry":
        return cls(
            seconds=seconds,
            report=report.model_copy(update={"documents": []}),
            input=Blob.of_pieces(input_pieces(data)),
            settings=Blob.of(json.dumps(report.settings)),
            documents=[Blob.of(d.model_dump_json(exclude_defaults=True)) for d in report.documents],
        )

    @property
    def identity(self) -> str:
        report = self.report
        hashes = self.input.hash, self.settings.hash
        return identity_of(report.kind, report.subject, report.version, *hashes, renamed=self.renamed)


def identity_of(
    kind: str, subject: str, version: str, input_hash: str, settings_hash: str, *, renamed: bool
) -> str:
    return digest([kind, subject, version, input_hash, settings_hash, *["renamed"] * renamed])


class Batch(BaseModel):
    run: RunName
    entries: list[Entry]
    policy: Policy | None = None
    """Decides the spot checks, unless a lead has saved a share. The default is the serving process's."""
    replaces: list[int] = []
    """Reports that these supersede. They are kept, but leave the queue and the figures."""
    again: bool = False
    """Whether each also supersedes the run's reports on its input under another judge or other settings."""
    upload: UploadPart | None = None


class Saved(BaseModel):
    id: int
    run_id: int
    new: bool
    """False when the run already held this report."""


@remote
def save(db: Database, batch: Batch) -> list[Saved]:
    with db.write() as session:
        run_id = open_run(session, batch.run)
        replaced = [*batch.replaces, *_outdated(session, run_id, batch)]
        _supersede(session, list(dict.fromkeys(replaced)))
        saved, fresh = _sort_out(session, run_id, batch.entries)
        blobs.keep(session, (b for e in fresh.values() for b in (e.input, e.settings, *e.documents)))
        policy = (batch.policy or db.policy).model_copy(update=entries_of(session, REVIEW))
        _insert(session, run_id, fresh, policy)
        keep_assignees(session, replaced, list(fresh))
        heirs = hand_on(session, replaced, [one.id for one in saved])
        if batch.upload:
            add_part(
                session, run_id, batch.upload, [one.id for one in saved], fresh.keys() - heirs, batch.again
            )
    # A batch closes the file after each transaction. Merging every time would double its cost of storing,
    # so that waits until a row group is full.
    db.merge_on_close = len(fresh) < _BULK or any(id % ROW_GROUP == 0 for id in fresh)
    return saved


def _outdated(session: Session, run_id: int, batch: Batch) -> list[int]:
    """Find the reports that the entries take the place of. An incomplete entry outdates no complete one."""
    entries = {(entry.report.kind, entry.report.subject, entry.input.hash): entry for entry in batch.entries}
    identities = {entry.identity for entry in batch.entries}
    held = session.rows(
        """SELECT id, identity, status, kind, subject, input_hash FROM reports
           WHERE run_id = ? AND NOT superseded AND (? OR status = 'incomplete')
             AND input_hash IN (SELECT unnest(?::VARCHAR[])) ORDER BY id""",
        [run_id, batch.again, [entry.input.hash for entry in batch.entries]],
    )

    def is_outdated(row: Row) -> bool:
        failed, entry = (
            row["status"] == "incomplete",
            entries.get((row["kind"], row["subject"], row["input_hash"])),
        )
        if row["identity"] in identities:
            return bool(failed)
        return batch.again and entry is not None and (failed or entry.report.status != "incomplete")

    return [row["id"] for row in held if is_outdated(row)]


def _sort_out(session: Session, run_id: int, entries: list[Entry]) -> tuple[list[Saved], dict[int, Entry]]:
    """Give new entries an id. A repeat adds nothing."""
    identities = [entry.identity for entry in entries]
    held = session.rows(
        """SELECT identity, id FROM reports
           WHERE run_id = ? AND NOT superseded AND identity IN (SELECT unnest(?::VARCHAR[]))""",
        [run_id, identities],
    )
    known = {row["identity"]: row["id"] for row in held}
    ids = iter(session.next_ids("report_ids", len(set(identities) - set(known))))
    saved, fresh = [], {}
    for identity, entry in zip(identities, entries, strict=True):
        if new := identity not in known:
            known[identity] = next(ids)
            fresh[known[identity]] = entry
        saved.append(Saved(id=known[identity], run_id=run_id, new=new))
    return saved, fresh


def _supersede(session: Session, report_ids: list[int]) -> None:
    if report_ids:
        session.execute(f"UPDATE reports SET superseded = true WHERE id {among(report_ids)}")
        session.execute(
            f"""UPDATE items SET state = 'superseded'
                WHERE report_id {among(report_ids)} AND state IN {RETIRED}"""
        )
        trail.record(session, trail.PRODUCT, "replace report", {"replaced_reports": report_ids})


def _insert(session: Session, run_id: int, entries: dict[int, Entry], policy: Policy) -> None:
    items = {report_id: _positioned(entry.report) for report_id, entry in entries.items()}
    keys = iter(session.next_ids("item_keys", sum(map(len, items.values()))))
    tables: dict[str, list[Row]] = defaultdict(list)
    earlier: dict[int, str] = {}
    for report_id, entry in entries.items():
        report = entry.report
        owner = {"report_id": report_id, "run_id": run_id}
        report_risk = max((item.risk for _, item in items[report_id]), default=0.0)
        tables["reports"].append({"id": report_id, "run_id": run_id, **_report_row(entry)})
        tables["findings"] += [owner | _finding_row(finding) for finding in report.findings]
        for position, item in items[report_id]:
            key = next(keys)
            place = {"key": key, "position": position, "report_risk": report_risk}
            tables["items"].append(owner | place | _item_row(report, item, policy))
            if EARLIER_FINGERPRINT in item.details:
                earlier[key] = item.details[EARLIER_FINGERPRINT]
            if position is not None:
                tables["findings"] += [owner | {"item_key": key} | _finding_row(f) for f in item.findings]
    tags = {pair for row in tables["reports"] + tables["items"] for pair in row["tags"].items()}
    tags -= {(row["name"], row["value"]) for row in session.rows("FROM tag_values")}
    tables["tag_values"] = [{"name": name, "value": value} for name, value in tags]
    for table, rows in tables.items():
        session.insert(table, rows)
    link_repeats(session, tables["items"])
    carry_over(session, tables["items"], earlier)


def _positioned(report: Report) -> list[tuple[int | None, Item]]:
    """Number a report's items, adding one for the report itself if its fault lies in none of them."""
    items: list[tuple[int | None, Item]] = list(enumerate(report.items))
    # Items that were not checked can be why a report is flagged, but never why it failed.
    unexplained = report.status != "incomplete" and not any(
        item.status == "flagged" or (item.needs_reading and report.status == "flagged")
        for item in report.items
    )
    if report.status != "passed" and (unexplained or any(finding.flags for finding in report.findings)):
        evidence = [[f.message for f in report.findings], [item.fingerprint for item in report.items]]
        whole = Item.of("report", report.subject, report.findings, evidence=evidence)
        items.append((None, whole.model_copy(update={"status": "flagged", "risk": max(whole.risk, 0.5)})))
    return items


def _report_row(entry: Entry) -> Row:
    report = entry.report
    return {
        **report.model_dump(include={"kind", "subject", "status", "score", "judge", "metrics", "tags"}),
        **report.usage.model_dump(),
        "identity": entry.identity,
        "evaluator_version": report.version,
        "superseded": False,
        "seconds": entry.seconds,
        "created_at": now(),
        "item_count": len(report.items),
        "flagged_count": sum(item.status == "flagged" for item in report.items),
        "input_hash": entry.input.hash,
        "settings_hash": entry.settings.hash,
        "document_hashes": [document.hash for document in entry.documents],
        "body": report.model_dump_json(exclude={"items", "documents"}),
    }


def _item_row(report: Report, item: Item, policy: Policy) -> Row:
    queued = item.status == "flagged" or item.needs_reading
    drawn = not queued and policy.spot_checked(item.fingerprint)
    return {
        **item.model_dump(include={"id", "text", "status", "risk", "fingerprint"}),
        "short_fingerprint": short_fingerprint(item.fingerprint),
        "kind": report.kind,
        "subject": report.subject,
        "severity": max((SEVERITIES.index(finding.severity) + 1 for finding in item.findings), default=0),
        "checks": sorted({finding.check for finding in item.findings}),
        "tags": report.tags | item.tags,
        "sampling_probability": policy.spot_checks if drawn else None,
        "state": "pending" if queued or drawn else "unqueued",
        "body": item.model_dump_json(exclude_defaults=True),
    }


def _finding_row(finding: Finding) -> Row:
    return {"check": finding.check, "severity": finding.severity}
