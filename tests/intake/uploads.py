"""Files on their way to reports, as an upload takes them."""

import io
import json

import xlsxwriter

from evaluators import InputError, evaluate
from evaluators.evaluator import Hints
from evaluators.files import File
from secondread.intake import Refusal, read_all, walk_files
from secondread.paths import ROOT

TEMPLATES = ROOT / "data" / "templates"


def text(name):
    return (TEMPLATES / name).read_text(encoding="utf-8")


def data(name):
    return json.loads(text(name))


def file(name, content=None, encoding="utf-8"):
    """The template of that name, unless there is content."""
    content = text(name) if content is None else content
    if isinstance(content, dict | list):
        content = json.dumps(content)
    return File.holding(name, content if isinstance(content, bytes) else content.encode(encoding))


def workbook(fill, name="t.xlsx"):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        fill(book)
    return File.holding(name, content.getvalue())


def brought(*files, **hints):
    """The reports, and the refusals as they are printed."""
    reports, refusals = [], []
    for found in read_all(walk_files(files), Hints(**hints)):
        try:
            if isinstance(found, Refusal):
                refusals.append(str(found))
            else:
                reports.append(evaluate(found.data, kind=found.kind))
        except InputError as error:
            refusals.append(f"{found.name}: {error}")
    return reports, refusals
