"""What people do with an assessment."""

from evaluators import evaluate
from evaluators.judges import make_judge
from evaluators.norms.case import Case
from evaluators.norms.formats.pair_files import requests_for
from secondread import norms
from secondread.review.verdicts import give_review
from secondread.store.norms.answers import NewAnswer
from secondread.store.norms.assessments import assessment_of
from secondread.store.reports.reader import ReportFilter, list_reports
from secondread.store.reports.runs import RunName
from secondread.store.reports.writer import Batch, Entry, save
from secondread.store.reviews.history import NewReview
from secondread.store.reviews.queue import ItemFilter, find_items
from tests.norms.building import CASE


def frugal(model):
    return model.settings(retries=0) | {"norms": {"mode": "frugal"}}


def begin(db, config, pack, case=CASE):
    id = norms.begin(db, config, make_judge(None, config), Case.of(case), pack, list(pack.trees))
    assert norms.wait_for(db, id, 30)
    return id


def store_as_the_command_does(db, config, pack, run="command"):
    judge = make_judge(None, config)
    inputs = requests_for(pack, Case.of(CASE), {})
    entries = [Entry.of(evaluate(data, judge=judge, settings=config), data) for data in inputs]
    return save(db, Batch(run=RunName(label=run), entries=entries))


def outcomes(db):
    reports = list_reports(db, ReportFilter(), 100)
    return [report.tags["outcome"] for report in sorted(reports, key=lambda report: report.subject)]


def waiting(db):
    return find_items(db, ItemFilter(order="position"), 100)


def review(db, config, item, verdict, **fields):
    given = give_review(db, config, NewReview(item=item.key, verdict=verdict, reviewer="first", **fields))
    assert norms.wait_for(db, assessment_of(db, item.report_id), 30)
    return given


def say(db, config, id, prompt, answer, **fields):
    [key] = [key for key, q in norms.current(db, id).questions.items() if q.prompt == prompt]
    norms.answer(db, config, id, NewAnswer(question=key, answer=answer, person="second", **fields))
    assert norms.wait_for(db, id, 30)
