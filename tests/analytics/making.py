"""Reports with chosen figures, stored and reviewed in the real way."""

from datetime import date

from evaluators import Finding, Item, Report
from secondread.review.policy import Policy
from secondread.store.reports.runs import RunName
from secondread.store.reports.writer import Batch, Entry, save
from secondread.store.reviews.history import NewReview
from secondread.store.reviews.queue import ItemFilter, find_items
from secondread.store.reviews.submission import add_review


def item(text, check=None, severity="high", id=None, **fields):
    findings = [Finding(check=check, severity=severity, message=f"About {text}")] if check else []
    return Item.of(id or text, text, findings, evidence=check, **fields)


def report(subject, score=None, items=(), **fields):
    status = "flagged" if any(one.status == "flagged" for one in items) else "passed"
    given = {"kind": "citations", "status": status, "judge": "rules", **fields}
    return Report(subject=subject, score=score, items=list(items), **given)


def scored(scores, prefix="s", **fields):
    return [report(f"{prefix}{number}", score, **fields) for number, score in enumerate(scores)]


def batch(label, reports, day=None, version=None, spot_checks=0.0, replaces=()):
    return Batch(
        run=RunName(label=label, pipeline_version=version, day=day and date.fromisoformat(day)),
        entries=[Entry.of(one, one.model_dump(), seconds=0.5) for one in reports],
        policy=Policy(spot_checks=spot_checks),
        replaces=list(replaces),
    )


def keep(db, label, reports, **how):
    return save(db, batch(label, reports, **how))


def keys(db, run, **wanted):
    return {one.id: one.key for one in find_items(db, ItemFilter(run=run, state="all", **wanted), 10_000)}


def decide(db, key, verdict, reviewer="first", **fields):
    return add_review(db, NewReview(item=key, verdict=verdict, reviewer=reviewer, **fields))
