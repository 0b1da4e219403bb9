"""Many small invented decisions, and what became of them."""

import json
import sys
from contextlib import closing

from evaluators.evaluator import Hints
from evaluators.judges import make_judge
from secondread.batch import report_buffer
from secondread.batch.report_buffer import Destination
from secondread.batch.runner import Workers, run_batch
from secondread.cli import app
from secondread.intake import parcels, walk_paths
from secondread.store.database import Database
from secondread.store.reports.runs import RunName
from tests.invented import decision, rule


def many(count, teachings=2):
    """No two share a text, so no judge's cache can stand in for work."""
    for number in range(count):
        rules = [f"{rule(n)} Affaire {number}." for n in range(teachings)]
        yield decision(f"{number:05}", wrong=number % 2, rules=rules)


def as_lines(path, inputs):
    path.write_text("".join(json.dumps(data) + "\n" for data in inputs))
    return path


def as_folder(path, inputs):
    path.mkdir()
    for number, data in enumerate(inputs):
        (path / f"{number:05}.json").write_text(json.dumps(data))
    return path


def rows(db_path, sql):
    with closing(Database(db_path)) as db, db.read() as session:
        return [tuple(row.values()) for row in session.rows(sql)]


def batch(path, db=None, config=None, hints=None, **options):
    destination = db and Destination(db, RunName(label="run"))
    found = parcels(walk_paths([path]), hints or Hints())
    return run_batch(found, make_judge(settings=config), config or {}, destination, Workers(**options))


def evaluate_storing_often(output, *arguments):
    """For a process of its own. Most of its time goes into transactions, so that is where a kill falls."""
    report_buffer._SECONDS = 0.02, 0.02
    with output.open("w") as sys.stdout:
        app(["evaluate", *map(str, arguments)])
