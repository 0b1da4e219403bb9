"""The backlog, and what judging has cost."""

from secondread import wording
from secondread.store.database import Database
from secondread.store.stats.verdicts import StatsFilter
from secondread.store.stats.workload import AGES, JudgeUse, backlogs, judge_use
from secondread.ui.insights import parts
from secondread.ui.widgets import markup


def show_backlog(db: Database, scope: StatsFilter, run: str) -> None:
    parts.heading("How much waits, and since when?")
    if not (found := backlogs(db, scope)):
        markup.notice("passed", "Nothing waits for review.")
        return
    ages = [f">Older than {wording.counted(days, 'day')}" for days in AGES]
    markup.table(
        ["Kind", ">Waiting", ">Of those, not checked", *ages, ">Oldest from", ">Deferred"],
        (
            [
                markup.link(wording.humanised(one.kind), markup.url("queue", run=run, kind=one.kind)),
                *(f"{count:,}" for count in (one.waiting, one.unchecked, *one.older)),
                wording.day(one.oldest) if one.oldest else "–",
                f"{one.deferred:,}",
            ]
            for one in found
        ),
    )


def show_cost(db: Database, scope: StatsFilter) -> None:
    parts.heading("What does judging cost?")
    markup.table(
        ["Kind", "Judge", ">Evaluations", ">Judge failed", ">Tokens", ">Seconds each", ">Cost"],
        (
            [
                wording.humanised(use.kind),
                use.judge,
                *(f"{n:,}" for n in (use.reports, use.incomplete, use.prompt_tokens + use.completion_tokens)),
                f"{use.seconds / use.timed:.2f}" if use.timed else "–",
                _cost(use),
            ]
            for use in judge_use(db, scope)
        ),
    )


def _cost(use: JudgeUse) -> str:
    if not use.requests:
        return "none"
    if use.cost is None:
        return "no prices configured"
    return f"{use.cost:,.4f}" + (f", and {use.unpriced:,} without prices" if use.unpriced else "")
