"""Answers and several sources, through the command line, batches and the API."""

import json
import zipfile

import pytest
from typer.testing import CliRunner

import evaluators
from secondread.cli import app
from secondread.intake.lines import PIECE_BYTES
from tests.answers.test_formats import FILES, QUESTION, RAGAS
from tests.lease import BACKED, SOURCE, summary

RENT = {"question": "When is the rent due?", "answer": f"{BACKED[0][:-1]} [1].", "contexts": BACKED}


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "law" / "more").mkdir(parents=True)
    for name, text in {
        "memo.md": BACKED[0],
        "law/lease.md": SOURCE,
        "law/more/rules.txt": "No pets.",
    }.items():
        (tmp_path / name).write_text(text)

    def evaluate(arguments):
        options = ["--no-store", "--json", "--workers", "1"]
        result = CliRunner().invoke(app, ["evaluate", *arguments.split(), *options], catch_exceptions=False)
        return [json.loads(line) for line in result.stdout.splitlines()], " ".join(result.stderr.split())

    return evaluate


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)


@pytest.mark.parametrize(
    ("sources", "kind"),
    [
        ("--source law/lease.md", "summaries"),
        ("--source law/lease.md --source law/lease.md", "summaries"),
        ("--source law/lease.md --kind answers", "answers"),
        ("--source law/lease.md --source law/more/rules.txt", "answers"),
        ("--source law", "answers"),
        ("--source .", "answers"),
        ("--source law.zip", "answers"),
    ],
)
def test_a_document_with_several_sources_is_an_answer(evaluate, tmp_path, sources, kind):
    zipped(tmp_path / "law.zip", {"rules.txt": "No pets.", "eu/lease.md": SOURCE, "memo.md": BACKED[0]})
    [report], _ = evaluate(f"memo.md {sources}")
    assert (report["kind"], [item["status"] for item in report["items"]]) == (kind, ["passed"])


def test_a_memo_in_the_folder_of_its_sources_does_not_back_itself(evaluate, tmp_path):
    (tmp_path / "law" / "advice.md").write_text("The garden shed belongs to the neighbour.")
    [report], _ = evaluate("law/advice.md --source law")
    assert "passed" not in [item["status"] for item in report["items"]]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("memo.md --source law --kind summaries", "2 sources were given, and the kind summaries takes one"),
        ("summary.json --source law", "2 sources were given, and the kind summaries takes one"),
        ("memo.md --source lwa", "--source lwa: there is no such file or folder"),
        ("law --source law --kind answers", "Name the output's own file"),
        ("law --kind answers", "--source authorities/"),
    ],
)
def test_sources_are_never_dropped(evaluate, tmp_path, arguments, reason):
    (tmp_path / "summary.json").write_text(json.dumps(summary(*BACKED)))
    reports, said = evaluate(arguments)
    assert (reports, reason in said) == ([], True), said


def test_every_tools_file_is_recognised_in_a_zip(evaluate, tmp_path):
    zipped(tmp_path / "runs.zip", FILES)
    reports, said = evaluate("runs.zip")
    assert [(r["kind"], r["subject"]) for r in reports] == [("answers", QUESTION)] * len(FILES), said


@pytest.mark.parametrize("name", ["ragas.csv", "ragas.jsonl"])
def test_an_answer_is_a_summary_only_if_the_user_says_so(evaluate, tmp_path, name):
    (tmp_path / name).write_text(FILES[name], encoding="utf-8")
    [summarised], _ = evaluate(f"{name} --kind summaries")
    [answered], _ = evaluate(f"{name} --source law/lease.md")
    assert (summarised["kind"], len(summarised["items"]), answered["kind"]) == ("summaries", 2, "answers")


def test_a_context_is_named_by_its_place_in_this_answer():
    wrong = RENT | {"answer": f"{BACKED[0][:-1]} [2]."}
    for contexts, place in ((BACKED, "[1]"), (BACKED[::-1], "[3]")):
        report = evaluators.evaluate(wrong | {"contexts": contexts})
        assert any(place in finding.message for finding in report.items[0].findings)


def test_a_long_file_of_lines_is_read_in_pieces(evaluate, tmp_path):
    lines = [json.dumps(RENT | {"id": number, "log": "x" * (PIECE_BYTES // 2)}) for number in range(5)]
    (tmp_path / "run.jsonl").write_text("\n".join(lines))
    reports, _ = evaluate("run.jsonl --source law/lease.md")
    assert [report["subject"] for report in reports] == list("01234")


def test_the_api_takes_another_tools_record_and_gives_its_labels_back(server, run):
    labels = {"tags": ["rag"], "trace_id": "t-1", "metadata": {"score": float("nan")}}
    body, headers = json.dumps(RAGAS | labels), {"Content-Type": "application/json"}
    created = server.http.post("/api/reports", content=body, headers=headers, params={"run": run}).json()
    report = server.http.get(f"/api/reports/{created['id']}").json()
    assert (report["kind"], report["tags"]["rag"]) == ("answers", "true")
    assert (report["trace_id"], report["metadata"]) == ("t-1", {"score": None})
