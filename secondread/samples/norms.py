"""The invented use cases, as assessments under the bundled pack whose interviews are answered."""

import json
from datetime import date
from pathlib import Path
from typing import Any

from evaluators.judges import make_judge
from evaluators.norms.formats.reader import Request
from secondread import norms
from secondread.norms.bundled import bundled_pack
from secondread.norms.case_fields import case_from
from secondread.norms.interview import Reply, open_screen
from secondread.norms.judge import settings_of
from secondread.norms.new_assessment import create
from secondread.review.people import Person
from secondread.store.database import Database
from secondread.store.norms.assessments import exists

_AUTHOR = Person(name="Sample reviewer A")
_PATIENCE_SECONDS = 300


def store(db: Database, folder: Path) -> None:
    for sample in json.loads((folder / "cases.json").read_text(encoding="utf-8")):
        if not exists(db, sample["id"]):
            _assess(db, sample)


def _assess(db: Database, sample: dict[str, Any]) -> None:
    """Answer the interview up to the first screen for which the sample has no reply."""
    id, pack, case = sample["id"], bundled_pack(), case_from(sample["title"], sample["description"])
    requests = [Request(tree, case) for tree in pack.trees.values()]
    inputs = [pack.request(norm_id, case.text, date.today()) for norm_id in pack.trees]
    create(db, id, requests, inputs, settings_of(make_judge("rules"), {}), "Sample norms")
    while (screen := open_screen(norms.current(db, id))) and screen.id in sample["replies"]:
        shown = [choice.id for choice in screen.choices]
        reply = Reply(screen=screen.id, shown=shown, **sample["replies"][screen.id])
        norms.answer_screen(db, {}, _AUTHOR, id, reply)
    norms.wait_for(db, id, _PATIENCE_SECONDS)
