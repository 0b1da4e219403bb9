"""Second Read: evaluate legal AI output, and keep the reports where the dashboard shows them."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from evaluators import Report
    from evaluators.judges import Judge

__all__ = ["eval_quality", "evaluate"]


def evaluate(
    data: Any,
    *,
    run: str | None = None,
    db: str | Path | None = None,
    pipeline_version: str | None = None,
    kind: str | None = None,
    judge: "Judge | str | None" = None,
    settings: Mapping[str, Any] | None = None,
) -> "Report":
    """Evaluate one input and store its report, whether or not the dashboard is open.

    Without `run`, the day's calls make one run. Without `settings`, the file that SECONDREAD_CONFIG
    names is used. The rules that a lead has saved in the database prevail over either.
    """
    # Imported here so that `secondread --help` is instant.
    import evaluators
    from secondread.config import load_config, policy_of
    from secondread.paths import database_path
    from secondread.server.access import call
    from secondread.settings.firm_rules import with_saved_rules
    from secondread.store.reports.runs import RunName
    from secondread.store.reports.writer import Batch, Entry, save

    settings = with_saved_rules(database_path(db), load_config() if settings is None else settings)
    started = time.perf_counter()
    report = evaluators.evaluate(data, kind=kind, judge=judge, settings=settings)
    entry = Entry.of(report, data, time.perf_counter() - started)
    name = RunName.given_or_daily(run, pipeline_version, "Python")
    call(database_path(db), save, Batch(run=name, entries=[entry], policy=policy_of(settings)))
    return report


def eval_quality(
    state: Any,
    *,
    run: str | None = None,
    db: str | Path | None = None,
    pipeline_version: str | None = None,
    judge: "Judge | str | None" = None,
    settings: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """Run as a pipeline's node: store the report, and return the state with it under `eval_report`."""
    from evaluators.requirements.node import fields_of, plain_state

    options: dict[str, Any] = {"run": run, "db": db, "pipeline_version": pipeline_version}
    report = evaluate(plain_state(state), kind="requirements", judge=judge, settings=settings, **options)
    return {**fields_of(state), "eval_report": report.native}
