"""Numbers and names as people read them, the same in the terminal and on the pages."""

from collections.abc import Sequence
from datetime import date, datetime

from evaluators.firm.rules import FIRM_CHECKS, RUBRIC
from evaluators.progress import Step
from evaluators.registry import EVALUATORS


def score(value: float | None) -> str:
    return "–" if value is None else f"{value:.1f}".removesuffix(".0")


def percent(share: float | None) -> str:
    return "–" if share is None else f"{score(share * 100)}%"


def counted(count: int, noun: str) -> str:
    plural = noun[:-1] + "ies" if noun.endswith("ry") else noun + "s"
    return f"{count:,} {noun if count == 1 else plural}"


def first_few(names: Sequence[str]) -> str:
    return ", ".join(names) if len(names) <= 3 else f"{', '.join(names[:2])} and {len(names) - 2:,} more"


def step(step: Step) -> str:
    return f"{step.what}: {step.done / max(step.total, 1):.0%}"


def humanised(name: str) -> str:
    return name.replace("_", " ").capitalize()


def item_noun(kind: str) -> str:
    return EVALUATORS[kind].item_noun if kind in EVALUATORS else "item"


def check_title(kind: str, check: str) -> str:
    if check.startswith(RUBRIC):
        return check.removeprefix(RUBRIC)
    titles = EVALUATORS[kind].checks if kind in EVALUATORS else {}
    return titles.get(check) or FIRM_CHECKS.get(check) or humanised(check)


def day(moment: datetime) -> str:
    local = moment.astimezone()
    return f"{local.day} {local:%b %Y}"


def minute(moment: datetime) -> str:
    return f"{day(moment)}, {moment.astimezone():%H:%M}"


def calendar_day(written: str) -> str:
    """Spell out a day that is written as YYYY-MM-DD. Other text stays as it is."""
    try:
        day = date.fromisoformat(written)
    except ValueError:
        return written
    return f"{day.day} {day:%B %Y}"
