import json
import threading
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from evaluators import InputError
from secondread.config import load_config
from secondread.monitoring.alerts import raise_alerts, sentence
from secondread.monitoring.settings import alert_settings
from secondread.monitoring.watcher import watching
from secondread.review.people import Person
from secondread.store.alerts import dismiss, open_alerts
from tests.analytics.making import item, keep, report, scored
from tests.serving import free_port, until

GOOD, BAD = [90, 95, 100] * 4, [60, 70, 65] * 4
CRITICAL = report("Doe against Roe", 10, [item("a confidential clause", "contradicted", "critical")])


@pytest.fixture
def hook():
    """Answers with its `statuses` in turn and then 200, once `open` is set."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.bodies.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            server.open.wait(30)
            self.send_response(server.statuses.pop(0) if server.statuses else 200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.bodies, server.statuses, server.open = [], [], threading.Event()
        server.open.set()
        server.config = config(server.server_port)
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        server.shutdown()


def config(port, **more):
    address = f"http://127.0.0.1:{port}/s3cret"
    return {"alerts": {"webhook": address, "settle_seconds": 0, "retry_seconds": 0.02, **more}}


def raised(db):
    raise_alerts(db)
    return [sentence(alert) for alert in open_alerts(db)]


def deliveries(db):
    return [alert.delivery for alert in open_alerts(db)]


def test_a_drop_is_raised_once_however_the_run_grows(db):
    keep(db, "a", scored(GOOD))
    keep(db, "b", scored(BAD), version="v2")
    said = "Citations got worse in “b” (pipeline v2). "
    said += "The mean score went from 95 to 65, on the same 12 subjects."
    assert raised(db) == [said]
    keep(db, "b", scored(BAD, "more"))
    assert raised(db) == [said]
    dismiss(db, Person(name="lead"), [1])
    keep(db, "b", scored(BAD, "yet more"))
    assert raised(db) == []


def test_a_drop_on_other_subjects_is_raised_too(db):
    keep(db, "a", scored(GOOD))
    keep(db, "b", scored(BAD, "other"))
    [said] = raised(db)
    assert "from 95 to 65, on 12 subjects, mostly other ones" in said


def test_noise_another_judge_and_imported_history_raise_nothing(db):
    keep(db, "long ago", [CRITICAL], day=str(date.today() - timedelta(days=60)))
    keep(db, "a", scored(GOOD))
    keep(db, "noise", scored([95, 100, 89] * 4))
    keep(db, "judge", scored(BAD, judge="llm"))
    assert raised(db) == []


def test_a_batch_raises_one_alert_once_storing_pauses(db):
    keep(db, "a", [CRITICAL])
    raise_alerts(db, settle_seconds=600)
    keep(db, "a", [report("failed", 0, status="failed"), report("fine", 100)])
    assert raised(db) == ["Citations: 2 critical reports in “a”."]


def test_an_incomplete_report_that_is_evaluated_again_is_not_raised_again(db):
    for _ in range(2):
        keep(db, "a", [CRITICAL.model_copy(update={"status": "incomplete"})])
        assert raised(db) == ["Citations: 1 critical report in “a”."]


def test_what_was_stored_meanwhile_is_sent_once_after_retries_and_holds_no_text(db, hook):
    keep(db, "<!channel>", [CRITICAL])
    hook.statuses = [500, 429]
    with watching(db, hook.config):
        until(lambda: deliveries(db) == ["sent"])
    assert len(hook.bodies) == 3
    assert (
        json.loads(hook.bodies[2])["text"]
        == "Second Read: Citations: 1 critical report in “&lt;!channel&gt;”."
    )
    assert "confidential" not in hook.bodies[2] and "Doe" not in hook.bodies[2]
    keep(db, "next", [CRITICAL])
    with watching(db, hook.config):
        until(lambda: deliveries(db) == ["sent", "sent"])
    assert [json.loads(body)["id"] for body in hook.bodies] == [1, 1, 1, 2]


@pytest.mark.parametrize("dashboard", [None, "https://review.firm.example"])
def test_teams_gets_an_adaptive_card_in_which_a_label_is_text(db, hook, dashboard):
    keep(db, "[a](b) & c", [CRITICAL])
    settings = config(hook.server_port, format="teams")
    if dashboard:
        settings["auth"] = {"url": dashboard, "provider": dashboard, "client_id": "id", "leads": ["lead"]}
    with watching(db, settings):
        until(lambda: deliveries(db) == ["sent"])
    message = json.loads(hook.bodies[0])
    [attachment] = message["attachments"]
    card = attachment["content"]
    kinds = ("message", "application/vnd.microsoft.card.adaptive", "AdaptiveCard")
    assert (message["type"], attachment["contentType"], card["type"]) == kinds
    text = "Second Read: Citations: 1 critical report in “[a](b) & c”."
    assert card["body"][0]["inlines"] == [{"type": "TextRun", "text": text}]
    links = [action["url"] for action in card.get("actions", ())]
    assert links == ([f"{dashboard}/trends?kind=citations&pick=1"] if dashboard else [])
    assert "confidential" not in hook.bodies[0] and "Doe" not in hook.bodies[0]


def test_a_webhook_that_hangs_holds_up_neither_storing_nor_further_alerts(db, hook):
    hook.open.clear()
    with watching(db, hook.config):
        keep(db, "a", [CRITICAL])
        until(lambda: hook.bodies)
        keep(db, "b", [CRITICAL])
        until(lambda: deliveries(db) == ["waiting", "waiting"])
        hook.open.set()


def test_the_address_stays_secret_when_it_fails_or_is_refused(db, tmp_path, caplog):
    keep(db, "a", [CRITICAL])
    unreachable = config(free_port(), attempts=2)
    with watching(db, unreachable):
        until(lambda: deliveries(db) == ["failed"])
    [alert] = open_alerts(db)
    assert (alert.attempts, alert.failure) == (2, "it couldn't be reached")
    (file := tmp_path / "config.yaml").write_text("alerts: {webhook: 'htp:/s3cret'}")
    with pytest.raises(InputError, match=r"alerts\.webhook") as refusal:
        load_config(file)
    assert "s3cret" not in f"{refusal.value} {caplog.text} {alert_settings(unreachable)!r}"


def test_the_address_may_come_from_the_environment_and_is_not_logged(db, hook, monkeypatch, caplog):
    monkeypatch.setenv("SECONDREAD_WEBHOOK", hook.config["alerts"].pop("webhook"))
    caplog.set_level("INFO")
    keep(db, "a", [CRITICAL])
    with watching(db, hook.config):
        until(lambda: deliveries(db) == ["sent"])
    assert "s3cret" not in caplog.text
