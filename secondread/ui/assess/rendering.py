"""Renders the templates, and groups an assessment's norms by outcome."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from evaluators.norms.formats.wire import cited
from evaluators.norms.items import ANSWERS, WORDS
from evaluators.norms.logic.reading import OUTCOMES, Reading
from secondread import wording
from secondread.ui.assess import words

FOLDER = Path(__file__).parent / "templates"

_templates = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(
    words=words, wording=wording, cited=cited, WORDS=WORDS, ANSWERS=ANSWERS, OUTCOME_OF=OUTCOMES
)


@dataclass(frozen=True)
class Group:
    title: str
    outcome: str
    readings: list[Reading]


def render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(values)


def grouped(readings: Sequence[Reading]) -> list[Group]:
    """Group norms by outcome, with prohibitions first, among the undetermined too."""
    types = list(words.THAT_APPLY)
    ranked = sorted(readings, key=lambda reading: types.index(reading.tree.norm.type))
    groups = [
        *(
            Group(title, "applies", [r for r in ranked if r.value and r.tree.norm.type == type])
            for type, title in words.THAT_APPLY.items()
        ),
        Group("Undetermined", "undetermined", [r for r in ranked if r.value is None]),
        Group("Norms that do not apply", "does_not_apply", [r for r in ranked if r.value is False]),
    ]
    return [group for group in groups if group.readings]
