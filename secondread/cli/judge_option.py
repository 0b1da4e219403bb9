"""The judge that a command line asks for."""

from pathlib import Path

from evaluators.errors import InputError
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
    if base_url is not None and not base_url.strip():
        raise InputError("--base-url is empty. Give the server's address, or leave the option out.")
    from_file = load_config(config_file)
    configured = from_file.get("judge") or {}
    is_elsewhere = base_url and configured.get("base_url") not in (None, base_url)
    if is_elsewhere and configured.get("key_variable") and key_variable is None:
        key_variable = ""  # The file's key is for the file's server.
    config = with_judge(from_file, name, model, base_url=base_url, key_variable=key_variable)
    judge = make_judge(settings=config)
    if judge.destination:
        say(f"The {judge.name} judge sends passages of your documents to {judge.destination}")
    return judge, config
