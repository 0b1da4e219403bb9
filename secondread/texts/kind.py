"""What is particular to one kind of checked text. It is the `TEXT` of kinds/<kind>.py."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec

from evaluators.report import Report
from secondread.markdown import plain
from secondread.texts.metrics import MetricLine


@dataclass(frozen=True)
class TextKind:
    noun: str
    """What the text is called, and the key under which a report's `native` holds it: "summary"."""
    titles: Mapping[str, str]
    """The names of its metrics and gates, as people read them."""
    metrics: Callable[[Report], list[MetricLine]]
    sources: Callable[[Report], list[tuple[str, str]]]
    """What the certificate says of the sources besides their hash, as labels and words."""
    source_name: Callable[[Report], str]
    """What that hash was taken of."""
    compared_with: str = "the source"
    markers: bool = False
    """A marker such as [1] is part of what is checked, and so it is shown."""

    def plain(self, statement: str) -> str:
        return plain(statement, markers=self.markers)


def is_text(kind: str) -> bool:
    """Tell whether a kind's items are the statements of a running text."""
    return kind.isidentifier() and find_spec(f"{__package__}.kinds.{kind}") is not None


def text_kind(kind: str) -> TextKind:
    found: TextKind = import_module(f"{__package__}.kinds.{kind}").TEXT
    return found
