"""A database of any size in seconds: real reports, copied under new ids and spread over a year of runs."""

from evaluators import evaluate
from secondread.paths import ROOT
from secondread.samples.citations import runs
from secondread.store.database import Database
from secondread.store.reports.runs import RunName
from secondread.store.reports.writer import Batch, Entry, save

RUNS = 50


def fill(db: Database, items: int, *, reviewed: bool = False) -> None:
    """For an empty database. `reviewed` decides a quarter of the queue, outside the audit trail."""
    entries = []
    for version, inputs in runs(ROOT / "data" / "citations"):
        for data in inputs:
            real = evaluate(data)
            real.subject += f"-{version}"
            entries.append(Entry.of(real, data, seconds=0.01))
    save(db, Batch(run=RunName(label="Run 0", pipeline_version="v0"), entries=entries))
    with db.write() as session:
        [seed] = session.rows("SELECT max(report_id) AS reports, max(key) AS items FROM items")
        copies = -(-items // seed["items"])
        source = f"range(1, {copies}) AS copies(n)"
        run, report = f"1 + n * {RUNS} // {copies}", f"n * {seed['reports']}"
        key, subject = f"n * {seed['items']}", f"subject || '-' || n % {-(-copies // RUNS)}"
        session.execute(
            f"""UPDATE runs SET created_at = created_at - to_days({7 * (RUNS - 1)});
                UPDATE reports SET created_at = created_at - to_days({7 * (RUNS - 1)});
                INSERT INTO runs BY NAME
                SELECT nextval('run_ids') AS id, 'Run ' || n AS label, 'v' || n // 10 AS pipeline_version,
                       created_at + to_days(7 * n::INT) AS created_at
                FROM runs, range(1, {RUNS}) AS copies(n) ORDER BY n;
                INSERT INTO reports
                SELECT reports.* REPLACE (id + {report} AS id, {run} AS run_id, {subject} AS subject,
                                          identity || n AS identity,
                                          created_at + to_days(7 * ({run} - 1)::INT) AS created_at)
                FROM reports, {source} ORDER BY 1;
                INSERT INTO items
                SELECT items.* REPLACE (key + {key} AS key, report_id + {report} AS report_id,
                                        {run} AS run_id, {subject} AS subject,
                                        md5(fingerprint || n) AS fingerprint,
                                        ('0x' || md5(md5(fingerprint || n))[:8])::UINTEGER
                                            AS short_fingerprint)
                FROM items, {source} ORDER BY 1;
                INSERT INTO findings
                SELECT findings.* REPLACE (report_id + {report} AS report_id, {run} AS run_id,
                                           item_key + {key} AS item_key)
                FROM findings, {source} ORDER BY 1;
                UPDATE alert_progress SET report_id = (SELECT max(id) FROM reports WHERE run_id < {RUNS})"""
        )
        session.next_ids("report_ids", (copies - 1) * seed["reports"])
        session.next_ids("item_keys", (copies - 1) * seed["items"])
        if reviewed:
            session.execute(
                """UPDATE items SET state = if(hash(fingerprint) % 5 = 0, 'approved', 'rejected')
                   WHERE state = 'pending' AND hash(key) % 4 = 0;
                   INSERT INTO reviews BY NAME
                   SELECT nextval('review_ids') AS id, key AS item_key, fingerprint, 'Benchmark' AS reviewer,
                          if(state = 'approved', 'approve', 'reject') AS verdict, 'person' AS origin,
                          false AS verified, false AS wants_second, false AS second_opinion,
                          now()::TIMESTAMP AS created_at
                   FROM items WHERE state IN ('approved', 'rejected') ORDER BY key"""
            )
