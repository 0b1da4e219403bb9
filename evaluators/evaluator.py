"""What an evaluator tells the rest of the product about itself."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from pydantic import BaseModel

from evaluators.correction import Corrections
from evaluators.files import Bundle, File, Records
from evaluators.files.tables.layout import Layout
from evaluators.glossary import Texts
from evaluators.judges import Judge
from evaluators.report import Item, Report


@dataclass(frozen=True)
class Hints:
    """What the user said about a batch of files."""

    kind: str | None = None
    source: File | None = None
    """The document that the output was made from, if there is just one."""
    norms: Sequence[File] = ()
    """The norms to hold each case against."""
    sources: Sequence[File] = ()
    """Every file that was given as a source. Give this or `source`, and the other follows."""
    as_of: date | None = None
    """The day as of which those norms are read."""
    on_disk: bool = False
    """The files' names are the user's own paths, so a source that a record names may be read beside them."""

    def __post_init__(self) -> None:
        sources = tuple(dict.fromkeys([*filter(None, [self.source]), *self.sources]))
        object.__setattr__(self, "sources", sources)
        object.__setattr__(self, "source", sources[0] if len(sources) == 1 else None)


@dataclass(frozen=True)
class Evaluator:
    kind: str
    version: str
    """Raised whenever the same input may give another report."""
    item_noun: str
    """What a reviewer calls one item: "teaching"."""
    checks: Mapping[str, str]
    """Each check's name in a reviewer's words."""
    settings: type[BaseModel]
    section: str
    """The key of the configuration that holds `settings`."""
    recognises: Callable[[Any], bool]
    """Whether JSON is meant for this evaluator, even if `read` will refuse it."""
    read: Callable[[Any], Any]
    """Translates any wire format to the one input model. Raises `InputError`."""
    evaluate: Callable[[Any, Judge, Any], Report]
    """Makes the report from the input model, a judge and the settings."""
    gather: Callable[[Sequence[File], Hints], list[Bundle]] = lambda files, hints: []
    """Finds the inputs among one folder's files that are more than one record, or need another file.

    The files in no bundle are read with an input in each JSON object, line or row.
    """
    tables: Sequence[Layout] = ()
    """The tables that it reads. `read` is given a row by its columns' names, unless `gather` takes it."""
    why_unused: Callable[[Records], str | None] = lambda records: None
    """Says what a file lacks that is of use to this evaluator, but not by itself."""
    group: Callable[[Any], object | None] = lambda data: None
    """Return what an input shares with its neighbours, if anything. A batch gives them to one worker."""
    labelled: Callable[[Any], Any] = lambda data: data
    """Returns the object of an input whose `tags`, `trace_id` and `metadata` come back on the report."""
    several_sources: bool = False
    """Whether `gather` uses all of `Hints.sources`. Otherwise an input with several is refused."""
    reading_judges: Sequence[str] = ("local", "llm")
    """The judges that can decide its freely worded items, the weaker first."""
    corrections: Corrections | None = None
    """None for a kind without a pipeline's output to mend."""
    texts: Callable[[Any], Texts] = lambda model: Texts()
    """Returns an input model's output and source, for the terms that they define and for rubrics."""
    describe: Callable[[Item], str] = lambda item: item.text
    """Returns what a rubric on an item is asked about."""
    fixed_checks: Collection[str] = ()
    """The checks that only tell of a gate or of work not done, so that a firm can't change them."""
    gap_checks: Collection[str] = ()
    """The checks whose items stand for something missing. Turned off, they leave no item."""
    withhold: Callable[[Report, Sequence[str]], None] = lambda report, reasons: None
    """Makes `native` agree with a report that the firm's rules have left flagged or incomplete."""

    def is_gap(self, item: Item) -> bool:
        checks = [*(finding.check for finding in item.findings), *item.details.get("set_aside", ())]
        return any(check in self.gap_checks for check in checks)
