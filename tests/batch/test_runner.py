import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from types import MappingProxyType

import psutil
import pytest

import secondread
from evaluators import InputError
from evaluators.evaluator import Hints
from evaluators.judges import Judgment, make_judge
from evaluators.registry import EVALUATORS
from evaluators.report import Usage
from secondread.batch import runner
from secondread.batch.report_buffer import Destination
from secondread.batch.runner import Workers, run_batch
from secondread.cli.progress import standing
from secondread.intake import Input, Refusal, norm_files
from secondread.store.reports.runs import RunName
from tests.batch.corpora import as_lines, batch, many, rows
from tests.invented import decision
from tests.model_server import ModelServer, Status, literally
from tests.norms import building
from tests.serving import until
from tests.slow_judge import starting_with


@pytest.fixture
def evaluated(monkeypatch):
    """The subjects that really reach the evaluator."""
    real, seen = EVALUATORS["citations"], []

    def counting(*arguments):
        seen.append((report := real.evaluate(*arguments)).subject[-1])
        return report

    monkeypatch.setitem(EVALUATORS, "citations", replace(real, evaluate=counting))
    return seen


def test_what_is_stored_is_given_again_without_being_evaluated(tmp_path, evaluated, monkeypatch):
    db, inputs = tmp_path / "db", list(many(4))

    def run(some, **config):
        evaluated.clear()
        return list(batch(as_lines(tmp_path / "in.jsonl", some), db, config, processes=1))

    first, whole = run(inputs[1::2]), run(inputs)
    assert evaluated == ["0", "2"]
    assert [outcome.saved.new for outcome in whole] == [True, False, True, False]
    assert [outcome.report for outcome in whole[1::2]] == [outcome.report for outcome in first]
    assert rows(db, "SELECT bool_and(seconds > 0) FROM reports") == [(True,)]
    run(inputs[:2], citations={"sampling": True})
    assert evaluated == ["0", "1"]
    monkeypatch.setitem(EVALUATORS, "citations", replace(EVALUATORS["citations"], version="next"))
    run(inputs[:2])
    assert evaluated == ["0", "1"]


def test_a_report_under_the_users_subject_stands_in_for_no_other(tmp_path, evaluated):
    to = Destination(tmp_path / "db", RunName(label="run"))
    for subject in ("mine", None, "mine", None):
        [outcome] = run_batch([Input("a", "citations", decision(), subject)], make_judge(), {}, to)
        assert outcome.report.subject == (subject or "ECLI:BE:TEST:2026:ARR.1")
    assert len(evaluated) == 2


def test_a_run_of_another_day_is_refused_before_any_work(tmp_path, evaluated):
    def run(day):
        to = Destination(tmp_path / "db", RunName(label="run", day=date(2025, 3, day)))
        return list(run_batch([Input("a", "citations", decision(str(day)))], make_judge(), {}, to))

    run(4)
    with pytest.raises(InputError, match="of 2025-03-04"):
        run(5)
    assert evaluated == ["4"]


@pytest.mark.parametrize(("count", "starts_workers"), [(2, False), (60, True)])
def test_only_a_large_batch_starts_processes(tmp_path, monkeypatch, count, starts_workers):
    monkeypatch.setattr(runner, "cores", lambda: 2)
    before = set(psutil.Process().children())
    results = batch(as_lines(tmp_path / "in.jsonl", many(count)))
    # Without a database, the first results come while the batch still runs.
    started = [bool(set(psutil.Process().children()) - before) for _ in results]
    assert (len(started), started[0]) == (count, starts_workers)


@pytest.mark.parametrize(
    ("html", "starts_workers"), [("", False), ("<p>Attendu.</p>" + " " * 10**6, True)], ids=["light", "heavy"]
)
def test_a_light_upload_needs_no_pool(monkeypatch, html, starts_workers):
    pools, real = [], runner.ProcessPool
    monkeypatch.setattr(runner, "ProcessPool", lambda *given: pools.append(given) or real(*given))
    inputs = [Input("a", "citations", decision(html=html))]
    [result] = run_batch(inputs, make_judge(), {}, None, Workers(background=True))
    assert (result.report.kind, bool(pools)) == ("citations", starts_workers)


def test_a_finished_upload_does_not_wait_for_its_workers_to_end(tmp_path, monkeypatch):
    gate = tmp_path / "gate"
    lingering = f"""
import atexit, os, sys, time
def linger():
    while not os.path.exists({str(gate)!r}):
        time.sleep(0.05)
if "loky.backend.popen" in " ".join(sys.orig_argv):
    atexit.register(linger)
"""
    monkeypatch.setenv("PYTHONPATH", starting_with(tmp_path, lingering)["PYTHONPATH"])
    before, to = set(psutil.Process().children()), Destination(tmp_path / "db", RunName(label="run"))
    batch = run_batch(
        [Input("a", "citations", decision())], make_judge(), {}, to, Workers(1, background=True)
    )
    with ThreadPoolExecutor() as threads:
        try:
            [result] = threads.submit(list, batch).result(120)
            [lingerer] = [
                p for p in set(psutil.Process().children()) - before if "popen" in " ".join(p.cmdline())
            ]
        finally:
            gate.touch()
    assert result.saved.new
    until(lambda: not lingerer.is_running())


class OwnJudge:
    """A user's judge, with only the members of the released protocol. No worker could make it."""

    name, confidence, settings, destination = "mine", "LOW", MappingProxyType({"name": "mine"}), None
    take_usage = staticmethod(Usage)

    def judge(self, claims):
        return [Judgment("supported", 1.0, "It is so.") for _ in claims]


def test_a_users_own_judge_evaluates_a_large_batch_and_a_single_input(tmp_path):
    inputs = [Input(str(number), "citations", data) for number, data in enumerate(many(30))]
    assert [result.report.judge for result in run_batch(inputs, OwnJudge(), {}, None)] == ["mine"] * 30
    assert secondread.evaluate(decision(), judge=OwnJudge(), db=tmp_path / "db").judge == "mine"
    assert rows(tmp_path / "db", "SELECT judge FROM reports") == [("mine",)]


class Fatal(dict):
    """Ends whichever process unpacks it, as an input does that takes all the memory."""

    def __reduce__(self):
        return os._exit, (1,)


def test_an_input_that_kills_its_worker_is_refused_by_itself():
    one, two = many(2)
    inputs = [Input(name, "citations", data) for name, data in [("a", one), ("b", Fatal()), ("c", two)]]
    results = list(run_batch(inputs, make_judge(), {}, None, Workers(1, background=True)))
    assert [(r.name, isinstance(r, Refusal)) for r in results] == [("a", False), ("b", True), ("c", False)]


def test_small_inputs_use_the_llm_judges_concurrency_and_no_more(tmp_path):
    inputs = list(many(24))
    with ModelServer(latency=0.3) as model:
        outcomes = list(batch(as_lines(tmp_path / "in.jsonl", inputs), config=model.settings(concurrency=6)))
    assert model.most_at_once == 6
    assert [outcome.report.subject for outcome in outcomes] == [data["decision_id"] for data in inputs]
    used = [outcome.report.usage.requests for outcome in outcomes]
    assert sum(used) == len(model.requests) and min(used) >= 1


def test_an_incomplete_report_is_evaluated_again(tmp_path):
    path = as_lines(tmp_path / "in.jsonl", many(2))
    with ModelServer(
        lambda request: Status(400) if "Affaire 1" in request.prompt else literally(request)
    ) as model:
        assert list(batch(path, tmp_path / "db", model.settings()))[1].report.status == "incomplete"
        model.respond = literally
        again = list(batch(path, tmp_path / "db", model.settings()))
    assert [(o.saved.new, o.report.status == "incomplete") for o in again] == [(False, False), (True, False)]


@pytest.mark.parametrize("background", [False, True])
def test_the_norms_of_a_case_ask_a_shared_question_once(tmp_path, background):
    norms = [building.norm(("allOf", "@qp:x", f"own{n}"), id=f"N{n}") for n in range(5)]
    folder = building.write(tmp_path / "norms", building.shared("qp:x", "common"), *norms)
    cases = as_lines(
        tmp_path / "cases.jsonl", [{"title": f"Case {n}", "description": "Facts."} for n in "abc"]
    )
    hints = Hints("norms", norms=norm_files(str(folder)))
    with ModelServer(building.answering()) as model:
        outcomes = list(
            batch(
                cases, config=model.settings(concurrency=4), hints=hints, background=background, processes=1
            )
        )
    assert len(outcomes) == 15
    assert building.asked(model).count("common") == 3


def test_progress_gives_rate_and_time_left():
    assert standing(1000, 7000, 50) == "1,000 of 7,000 files, 50.0 a second, 0:02:00 left"
    assert standing(0.25, 1, 0.01) == "25%, 60% a minute, 0:01:15 left"
