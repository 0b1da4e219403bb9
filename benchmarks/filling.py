"""A database of any size in seconds: real reports, copied under new ids and spread over a year of runs."""

from evaluators import evaluate
from secondread.paths import ROOT
from secondread.samples.citations import runs
from secondread.store.database import Database
from secondread.store.runs import RunName
from secondread.store.saving import Batch, Entry, save

_RUNS = 50


def fill(db: Database, items: int) -> None:
    """For an empty database."""
    inputs = [data for _, some in runs(ROOT / "data" / "citations") for data in some]
    save(db, Batch(run=RunName(label="Run 0"), entries=[Entry.of(evaluate(data), data) for data in inputs]))
    with db.write() as session:
        [seed] = session.rows("SELECT max(report_id) AS reports, max(key) AS items FROM items")
        copies = -(-items // seed["items"])
        source = f"range(1, {copies}) AS copies(n)"
        run, report = f"1 + n * {_RUNS} // {copies}", f"n * {seed['reports']}"
        key, subject = f"n * {seed['items']}", f"subject || '-' || n % {-(-copies // _RUNS)}"
        session.execute(
            f"""INSERT INTO runs BY NAME
                SELECT nextval('run_ids') AS id, 'Run ' || n AS label, 'v' || n // 10 AS pipeline_version,
                       now()::TIMESTAMP - to_days((7 * ({_RUNS} - n))::INT) AS created_at
                FROM range(1, {_RUNS}) AS copies(n);
                INSERT INTO reports
                SELECT reports.* REPLACE (id + {report} AS id, {run} AS run_id, {subject} AS subject,
                                          identity || n AS identity)
                FROM reports, {source} ORDER BY 1;
                INSERT INTO items
                SELECT items.* REPLACE (key + {key} AS key, report_id + {report} AS report_id,
                                        {run} AS run_id, {subject} AS subject,
                                        md5(fingerprint || n) AS fingerprint)
                FROM items, {source} ORDER BY 1;
                INSERT INTO findings
                SELECT findings.* REPLACE (report_id + {report} AS report_id, {run} AS run_id,
                                           item_key + {key} AS item_key)
                FROM findings, {source} ORDER BY 1"""
        )
        session.next_ids("report_ids", (copies - 1) * seed["reports"])
        session.next_ids("item_keys", (copies - 1) * seed["items"])
