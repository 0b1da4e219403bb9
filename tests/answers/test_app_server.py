import hashlib
import json

from tests.answers.demo import ANSWER, MENDED_ANSWER
from tests.serving import cli


def test_a_pipeline_asks_and_a_person_signs_over_http(server, run):
    id = server.store(ANSWER, run=run)["id"]
    address, signature = f"/api/answers/{id}", {"reviewer": "<i>signer</i>"}
    asked = server.http.get(f"{address}/approval").json()
    assert (asked["may_be_shown"], asked["backed"], asked["flagged"], asked["unchecked"]) == (False, 2, 2, 1)
    assert asked["text_sha256"] == hashlib.sha256(ANSWER["answer"].encode()).hexdigest()
    assert server.http.post(f"{address}/signoff", json=signature).status_code == 409
    for item in server.items(run=run):
        server.review(item, "approve").raise_for_status()
    assert server.http.post(f"{address}/signoff", json=signature).status_code == 201
    assert server.http.get("/api/answers/approval", params={"subject": ANSWER["id"]}).json()["may_be_shown"]
    assert "Signed off by <b>&lt;i&gt;signer" in server.http.get(f"{address}/certificate").text
    as_a_summary = server.http.get(f"/api/summaries/{id}/approval")
    assert as_a_summary.status_code == 404 and "No summary" in as_a_summary.text


def test_a_batch_reaches_the_server_in_order(server, run, tmp_path):
    records = [(MENDED_ANSWER if n % 2 else ANSWER) | {"id": f"batch-{n}"} for n in range(6)]
    (tmp_path / "all.jsonl").write_text("\n".join(map(json.dumps, records)))
    done = cli("evaluate", tmp_path / "all.jsonl", "--db", server.db, "--run", run, "--judge", "rules")
    assert done.returncode == 0, done.stderr
    stored = server.http.get("/api/reports", params={"run": run, "kind": "answers"}).json()["reports"][::-1]
    assert [(r["subject"], r["flagged_count"]) for r in stored] == [
        (f"batch-{n}", 2 - n % 2 * 2) for n in range(6)
    ]
    assert 'secondread_reports{kind="answers",status="passed"}' in server.http.get("/metrics").text
