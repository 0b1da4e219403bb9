import json
from concurrent.futures import ThreadPoolExecutor

from tests.cli.test_cli import invoke
from tests.invented import decision
from tests.model_server import Hang, ModelServer, Status
from tests.serving import Server, until

ROWS = [
    {"id": "1", "source": "The appeal is dismissed.", "claim": "The appeal is dismissed", "supported": True},
    {"id": "2", "source": "The appeal is dismissed.", "claim": "The fine is EUR 5,000.", "supported": False},
    {
        "id": "3",
        "source": "Le délai est de 30 jours.",
        "claim": "Le délai est de 60 jours.",
        "supported": False,
    },
    {
        "id": "4",
        "source": "De huur is verschuldigd.",
        "claim": "De huur is verschuldigd.",
        "supported": False,
    },
]


def written(path, *objects):
    path.write_text("\n".join(map(json.dumps, objects)))
    return path


def test_calibrate_prints_its_measures_and_writes_predictions(tmp_path):
    result = invoke(
        "calibrate", written(tmp_path / "rows.jsonl", *ROWS), "--predictions", tmp_path / "out.jsonl"
    )
    # One of one supported and two of three unsupported rows are right: (1 + 2/3) / 2.
    assert (result.exit_code, "Balanced accuracy  83.3% (95% interval" in result.stdout) == (0, True)
    predictions = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [(row["id"], row["supported"]) for row in predictions] == [
        ("1", True),
        ("2", False),
        ("3", False),
        ("4", True),
    ]


def test_a_failing_judge_is_status_3_and_never_a_figure(tmp_path):
    with ModelServer(respond=Status(401)) as model:
        config = written(tmp_path / "config.yaml", model.settings())
        measured = invoke("calibrate", written(tmp_path / "rows.jsonl", *ROWS), "--config", config)
    assert (measured.exit_code, "Balanced accuracy  –" in measured.stdout) == (3, True)
    assert f"sends passages of your documents to {model.url}" in measured.stderr


def test_a_key_and_a_server_in_the_environment_send_nothing_by_themselves(tmp_path, monkeypatch):
    with ModelServer() as model:
        for name, value in {
            "OPENAI_API_KEY": "k",
            "OPENAI_BASE_URL": model.url,
            "SECONDREAD_MODEL": "m",
        }.items():
            monkeypatch.setenv(name, value)
        result = invoke("evaluate", written(tmp_path / "a.json", decision()), "--no-store", "--json")
        assert (json.loads(result.stdout)["judge"], model.requests) == ("rules", [])


def test_requests_that_wait_for_a_judge_leave_the_server_to_the_reviewers(tmp_path):
    waiting, at_once = 30, 4  # Streamlit has 28 threads.
    with ThreadPoolExecutor(waiting) as callers, ModelServer(Hang()) as model:
        config = written(tmp_path / "config.yaml", model.settings(concurrency=waiting))
        with Server(tmp_path / "db.duckdb", env={"SECONDREAD_CONFIG": str(config)}) as server:
            for number in range(waiting):
                callers.submit(server.store, decision(f"case {number}"))
            until(lambda: len(model.requests) >= at_once)
            assert (len(model.requests), server.items()) == (at_once, [])


def test_another_server_on_the_command_line_does_not_get_the_files_key(tmp_path, monkeypatch):
    monkeypatch.setenv("FIRM_KEY", "invented")
    with ModelServer() as configured, ModelServer() as other:
        judge = {"name": "llm", "model": "m", "cache": False, "base_url": configured.url}
        config = written(tmp_path / "config.yaml", {"judge": judge | {"key_variable": "FIRM_KEY"}})
        command = ["calibrate", written(tmp_path / "rows.jsonl", *ROWS), "--config", config]
        assert invoke(*command, f"--base-url={other.url}").exit_code == 0
        empty = invoke(*command, "--base-url=")
    assert (empty.exit_code, "--base-url is empty" in empty.stderr) == (2, True)
    assert not configured.requests
    assert other.requests
    assert all("invented" not in str(request.headers) for request in other.requests)


def test_the_options_name_the_server_and_its_key_variable(tmp_path, monkeypatch):
    monkeypatch.setenv("FIRM_KEY", "invented")
    config = written(tmp_path / "config.yaml", {"judge": {"cache": False, "key_variable": "ANOTHER_KEY"}})
    with ModelServer() as model:
        options = ["--judge=llm", "--model=m", f"--base-url={model.url}", "--key-variable=FIRM_KEY"]
        for command in (
            ["calibrate", written(tmp_path / "rows.jsonl", *ROWS)],
            ["evaluate", written(tmp_path / "a.json", decision(wrong=0, right=1)), "--no-store"],
        ):
            assert invoke(*command, *options, "--config", config).exit_code == 0
    assert [request.headers["authorization"] for request in model.requests] == ["Bearer invented"] * 2
