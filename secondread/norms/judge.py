"""Chooses the judge with which a stored assessment may go on, and checks that it can read the case."""

from collections.abc import Iterable
from typing import Any

from evaluators.errors import InputError
from evaluators.firm.evaluation import under
from evaluators.firm.rules import Rules
from evaluators.judges import Judge, make_judge
from evaluators.judges.counsel import characters_too_many
from evaluators.norms import EVALUATOR
from evaluators.norms.case import Case
from evaluators.norms.logic.tree import Question
from evaluators.norms.settings import Mode
from evaluators.registry import recorded_settings
from secondread.config import Config
from secondread.store.norms.assessments import AssessmentRecord


def settings_of(judge: Judge, config: Config, mode: Mode | None = None) -> dict[str, Any]:
    """Return the norms' and the judge's settings and the firm's rules, as a report records them."""
    settings = recorded_settings(EVALUATOR, config, judge)
    settings["norms"] |= {"mode": mode} if mode else {}
    return settings


def require_room(judge: Judge, questions: Iterable[Question], case: Case, settings: dict[str, Any]) -> None:
    """Refuse a case that is too long for the model to read beside its questions and the firm's terms."""
    with under(Rules.of(settings)):
        excess = characters_too_many(judge, (question.for_judge for question in questions), case.text)
    if excess:
        fitting = max(len(case.text) - excess, 0) // 100 * 100
        raise InputError(
            f"The use case is too long for the model: it has {len(case.text):,} characters, and about "
            f"{fitting:,} fit beside the questions. Shorten it, answer without a model, or have a lead "
            "raise judge.context_tokens if the model can read more."
        )


def chosen_model(record: AssessmentRecord, config: Config) -> Judge | None:
    """Make the assessment's model judge again, if the server is still set up for the same address.

    The case goes to no other address. Nor does the server's key go to the address of a command that ran
    with a configuration of its own.
    """
    chosen = dict(record.settings["judge"])
    address = chosen.pop("base_url", None)
    if address is None:
        return None
    try:
        judge = make_judge(settings={"judge": {**(config.get("judge") or {}), **chosen}})
    except InputError:
        return None
    return judge if judge.destination == address else None
