"""Chooses the judge with which a stored assessment may go on."""

from typing import Any

from evaluators.errors import InputError
from evaluators.judges import Judge, make_judge
from evaluators.norms import EVALUATOR
from evaluators.norms.settings import Mode
from evaluators.registry import recorded_settings
from secondread.config import Config
from secondread.store.norms.assessments import AssessmentRecord


def settings_of(judge: Judge, config: Config, mode: Mode | None = None) -> dict[str, Any]:
    """Return the norms' and the judge's settings and the firm's rules, as a report records them."""
    settings = recorded_settings(EVALUATOR, config, judge)
    settings["norms"] |= {"mode": mode} if mode else {}
    return settings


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
