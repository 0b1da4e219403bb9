"""The judge that a command line asks for."""

from pathlib import Path

from evaluators.judges import Judge, make_judge
from secondread.cli.options import say
from secondread.config import Config, load_config, with_judge


def chosen_judge(
    config_file: Path | None,
    name: str | None,
    model: str | None,
    base_url: str | None,
    key_variable: str | None,
) -> tuple[Judge, Config]:
    """Make the judge that the options ask for, and say where it will send text before any is sent."""
    config = with_judge(load_config(config_file), name, model, base_url=base_url, key_variable=key_variable)
    judge = make_judge(settings=config)
    if judge.destination:
        say(f"The {judge.name} judge sends passages of your documents to {judge.destination}")
    return judge, config
