import json
import shutil
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

import evaluators
from evaluators.evaluator import Hints
from evaluators.files import File
from secondread.export import export
from secondread.intake import Input, read_all, walk_paths
from secondread.review.fixes import check_fix, offer_for
from secondread.review.policy import Policy
from secondread.review.verdicts import give_review
from secondread.store.database import Database
from secondread.store.reports.exports import Scope
from secondread.store.reports.runs import RunName
from secondread.store.reports.writer import Batch, Entry, save
from secondread.store.reviews.history import NewReview
from secondread.store.reviews.queue import ItemFilter, find_items


def inputs_in(path, source=None, kind=None):
    found = list(read_all(walk_paths([path]), Hints(kind, source and File.at(source))))
    assert [str(one) for one in found if not isinstance(one, Input) and not one.harmless] == []
    return [one.data for one in found if isinstance(one, Input)]


class Desk:
    """From evaluating through reviewing to exporting, with the product's own parts."""

    def __init__(self, db, folder):
        self.db, self.folder, self.run, self._numbers = db, folder, "run", count()

    def store(self, *inputs, **options):
        entries = [Entry.of(evaluators.evaluate(data, **options), data) for data in inputs]
        save(self.db, Batch(run=RunName(label=self.run), entries=entries, policy=Policy(spot_checks=0)))
        return self.items()

    def store_files(self, files, source=None):
        folder = self.folder / f"in-{next(self._numbers)}"
        folder.mkdir()
        for name, content in files.items():
            text = content if isinstance(content, str | bytes) else json.dumps(content)
            (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.store(*inputs_in(folder, source and folder / source))

    def items(self):
        found = find_items(self.db, ItemFilter(run=self.run, state="all", order="position"), 10_000)
        return [item for item in found if item.position is not None]

    def review(self, item, verdict, reviewer="first", **fields):
        new = NewReview(item=item.key, verdict=verdict, reviewer=reviewer, **fields)
        return give_review(self.db, {}, new)

    def check(self, item, config=None, **changes):
        fix = offer_for(item).draft
        return check_fix(self.db, config or {}, item, fix.model_validate(fix.model_dump() | changes))

    def fix(self, item, reason=None, **changes):
        """With these changes to the draft or, without any, as suggested."""
        offer = offer_for(item)
        fix = offer.draft.model_dump() | changes if changes else offer.suggested.model_dump()
        checked = self.review(item, "reject", reason=reason, correction={"fix": fix}).correction["checked"]
        return {name: checked[name] for name in ("status", "findings")}

    def choose(self, item, value):
        [choice] = [choice for choice in item.choices if choice.value == value]
        self.review(item, choice.verdict, correction=value)

    def export(self, what=None, format=None, **options):
        return export(self.db, Scope(run=self.run), what, format, **{"output": self.folder} | options)

    def rows(self, what):
        with self.export(what, "jsonl").path.open(encoding="utf-8") as file:
            return [json.loads(line) for line in file]

    def corrected(self):
        """The export's folder, and the reports of evaluating it as it is."""
        exported = self.export("corrected")
        assert exported.failures == []
        return exported.path, [evaluators.evaluate(data) for data in inputs_in(exported.path)]


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Copying one is quicker than migrating one."""
    Database(path := tmp_path_factory.mktemp("empty") / "desk.duckdb").close()
    return path


@pytest.fixture
def desk(tmp_path, empty_database):
    with closing(Database(Path(shutil.copy(empty_database, tmp_path)))) as db:
        yield Desk(db, tmp_path)
