"""What people do with an assessment."""

import json

from evaluators import evaluate
from evaluators.files import File
from evaluators.judges import make_judge
from evaluators.norms.case import Case
from evaluators.norms.formats.pack import usable_pack
from evaluators.norms.formats.pair_files import requests_for
from secondread import norms
from secondread.norms.interview import Reply, open_screen, passed_screens
from secondread.review.people import Person
from secondread.review.verdicts import give_review
from secondread.store.norms.answers import NewAnswer
from secondread.store.norms.assessments import assessment_of
from secondread.store.reports.reader import ReportFilter, list_reports
from secondread.store.reports.runs import RunName
from secondread.store.reports.writer import Batch, Entry, save
from secondread.store.reviews.history import NewReview
from secondread.store.reviews.queue import ItemFilter, find_items
from tests.norms.building import CASE
from tests.norms.interviewing import facts_of

FIRST = Person(name="first")


def pack_of(*definitions, **about):
    files = [File.holding(f"{one['id']}.json", json.dumps(one).encode()) for one in definitions]
    return usable_pack([*files, File.holding("pack.json", json.dumps(about).encode())])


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


def say(db, config, id, prompt, answer, wait=True, **fields):
    [key] = [key for key, q in norms.current(db, id).questions.items() if q.prompt == prompt]
    norms.answer(db, config, id, NewAnswer(question=key, answer=answer, person="second", **fields))
    assert not wait or norms.wait_for(db, id, 30)


def reply(db, id, again=None, config=None, **fields):
    """Answer the open screen, or the passed one with the id `again`."""
    assessment = norms.current(db, id)
    [screen] = (
        [s for s in passed_screens(assessment) if s.id == again] if again else [open_screen(assessment)]
    )
    given = Reply(screen=screen.id, again=bool(again), shown=[c.id for c in screen.choices], **fields)
    norms.answer_screen(db, config or {}, FIRST, id, given)


def go_through(db, id, case, released):
    """Answer the bundled pack's interview, and count its screens."""
    facts, screens = facts_of(case, released), 0
    while screen := open_screen(norms.current(db, id)):
        true = [choice.id for choice in screen.choices if choice.answers.items() <= facts.items()]
        reply(db, id, **({"day": released} if screen.kind == "date" else {"chosen": true}))
        screens += 1
    return screens
