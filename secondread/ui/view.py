"""How one kind of item and report is shown. A kind's view is the `VIEW` of views/<kind>.py, if it has one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec

from pydantic import BaseModel

from evaluators.correction import Offer
from evaluators.report import Choice, Item, Report, Role


class Row(BaseModel):
    label: str = ""
    text: str
    block: str | None = None
    """Choosing the row scrolls the source to this block."""
    ok: bool | None = None


class Section(BaseModel):
    title: str
    rows: list[Row]
    open: bool = True


class StandIn(BaseModel):
    name: str
    """What one of its blocks is called."""
    notice: str


@dataclass(frozen=True)
class View:
    noun: Callable[[Item], str | None] = lambda item: None
    """Names an item that is not what its evaluator usually has."""
    text: Callable[[str], str] = lambda text: text
    """Turns an item's text into what a list shows of it."""
    sections: Callable[[Item], list[Section]] = lambda item: []
    """What the review screen shows under the findings."""
    choices: Callable[[Item], list[Choice]] = lambda item: item.choices
    """Words a question's choices as today's evaluator does, also in a report that was stored earlier."""
    gist: Callable[[Item], str | None] = lambda item: None
    """What an item adds to its report's outcome, said where a report is queued as a whole."""
    causes: Mapping[str, str] = field(default_factory=dict)
    """Maps a check on a whole report to the check on the items that are behind it."""
    whole_question: str | None = None
    """Asks for the verdict on a whole report, and says what it does, where the usual words don't fit."""
    stand_ins: Mapping[str, StandIn] = field(default_factory=dict)
    """The documents, by id, that the pipeline made itself and that are shown where the source would be."""
    beside: Callable[[Item], Row | None] = lambda item: None
    """Another text that the item is to be compared with, side by side."""
    suggested_edits: Callable[[Offer], list[str]] = lambda offer: []
    """Says what a suggested fix changes, where quoting its whole text would hide that."""
    sources_apart: bool = False
    """A report's documents are shown one at a time, and an item opens at its first mark."""
    report: Callable[[Report], None] = lambda report: None
    """Draws the part of the report page that is particular to this kind."""
    outdated: Callable[[Report], bool] = lambda report: False
    """Tells whether a stored report rests on weaker checks than today's, and should be made again."""
    reasons: Mapping[str, str] = field(default_factory=lambda: {"wrong": "It is wrong"})
    """Reasons to reject, by the name that is stored. "Other" is always added."""
    likely_reasons: Mapping[str, str] = field(default_factory=dict)
    """Maps a check to the reason that is offered first."""
    legend: Mapping[Role, str] = field(
        default_factory=lambda: {
            "cited": "Cited",
            "snippet": "Quoted",
            "suggested": "Suggested",
            "mismatch": "Differs",
        }
    )


def view_of(kind: str) -> View:
    name = f"{__package__}.views.{kind}"
    view: View = import_module(name).VIEW if kind.isidentifier() and find_spec(name) else View()
    return view
