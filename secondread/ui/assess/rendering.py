"""Renders the templates, which escape every value."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from evaluators.norms.formats.wire import cited
from evaluators.norms.items import ANSWERS, WORDS
from evaluators.norms.logic.reading import OUTCOMES
from evaluators.norms.logic.timing import spelled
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
_templates.filters["spelled"] = spelled


def render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(values)
