"""Reads files that lie together as inputs and refusals."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from evaluators.errors import InputError
from evaluators.evaluator import Hints
from evaluators.files import JSON_SUFFIXES, TABLE_SUFFIXES, Bundle, File
from evaluators.registry import evaluator_for
from secondread.intake.single_files import damage_of, evaluators_of, inputs_in


@dataclass(frozen=True)
class Folder:
    entries: Sequence[Any]
    """What `file` makes each file from, such as its name, which takes far less memory."""
    file: Callable[[Any], File]
    named: bool

    @property
    def files(self) -> list[File]:
        return list(map(self.file, self.entries))


@dataclass(frozen=True)
class Input:
    name: str
    kind: str
    data: Any
    subject: str | None = None
    """The subject to use in place of the one that the evaluator finds."""
    files: tuple[str, ...] = field(default=(), compare=False)
    """The names of the files that were paired to make it."""


@dataclass(frozen=True)
class Refusal:
    name: str
    reason: str
    harmless: bool = False
    """Whether the file merely lay in a folder, and is no input."""

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"


@dataclass
class Companions:
    """Holds back the refusal of a file that one parcel has no use for, since another may use it."""

    used: set[str] = field(default_factory=set)
    spare: list[Refusal] = field(default_factory=list)

    def add(self, other: "Companions") -> None:
        self.used |= other.used
        self.spare += other.spare

    def unused(self) -> list[Refusal]:
        return [refusal for refusal in self.spare if refusal.name not in self.used]


@dataclass(frozen=True)
class Parcel:
    """Files that can be read without the rest of the batch, in any process."""

    files: Sequence[File]
    named: bool
    hints: Hints
    share: float
    """How many of the batch's files it stands for."""
    beside: Sequence[File] = ()
    """The files that may belong to an input in any parcel of the same folder."""

    @property
    def everything(self) -> list[File]:
        return list(dict.fromkeys([*self.beside, *self.files]))

    def read(self, companions: Companions) -> Iterator[Input | Refusal]:
        """Yield the inputs in the order of the files. A bad file or line is refused by itself."""
        bundles, alone = _gathered(self.everything, self.hints)
        companions.used |= {file.name for file in self.beside if file not in alone}
        beside = set(self.beside)
        for file in self.files:
            for kind, bundle in bundles.get(file, []):
                if isinstance(bundle.data, InputError):
                    yield Refusal(bundle.name, str(bundle.data))
                else:
                    yield Input(bundle.name, kind, bundle.data, files=tuple(f.basename for f in bundle.files))
            for name, data in inputs_in(file, self.hints.kind) if file in alone else ():
                found = _identify(name, data, self.hints)
                found = self._weighed(found, file) if isinstance(found, Refusal) else found
                if isinstance(found, Refusal) and file in beside and found.name == file.name:
                    companions.spare.append(found)
                else:
                    yield found

    def _weighed(self, refusal: Refusal, file: File) -> Refusal:
        """Pass over a file that only lay in a folder. A damaged one, or a table's row, may be an input."""
        if file.suffix in {*JSON_SUFFIXES, ".zip"}:
            return refusal
        if refusal.name != file.name:
            return replace(refusal, harmless=not self.named and file.suffix not in TABLE_SUFFIXES)
        if damage := damage_of(file):
            return Refusal(file.name, damage)
        return replace(refusal, harmless=not self.named)


def _gathered(files: list[File], hints: Hints) -> tuple[dict[File, list[tuple[str, Bundle]]], set[File]]:
    """Return the bundles by their first file, and the files that are in none."""
    sources = {file.name for file in hints.sources}
    free = [file for file in files if file.name not in sources]
    bundles: dict[File, list[tuple[str, Bundle]]] = {}
    for evaluator in evaluators_of(hints.kind):
        if free and (evaluator.several_sources or len(sources) < 2):
            gathered = evaluator.gather(free, hints)
            for bundle in gathered:
                bundles.setdefault(bundle.files[0], []).append((evaluator.kind, bundle))
            taken = {file for bundle in gathered for file in bundle.files}
            free = [file for file in free if file not in taken]
    return bundles, set(free)


def too_many_sources(kind: str, hints: Hints) -> str | None:
    """Say why an input of this kind can't use all the sources, if so."""
    if len(hints.sources) < 2 or evaluator_for(None, kind).several_sources:
        return None
    several = " or ".join(evaluator.kind for evaluator in evaluators_of(None) if evaluator.several_sources)
    return (
        f"{len(hints.sources):,} sources were given, and the kind {kind} takes one at most. "
        f"Give one, or check a text against all of them with --kind {several}"
    )


def _identify(name: str, data: Any, hints: Hints) -> Input | Refusal:
    if isinstance(data, InputError):
        return Refusal(name, str(data))
    try:
        evaluator = evaluator_for(data, hints.kind)
    except InputError as error:
        return Refusal(name, str(error))
    if hints.sources and evaluator.several_sources and evaluator.recognises(data):
        reason = (
            f"shares its file with other kinds, so it can't be given sources. Add --kind {evaluator.kind}"
        )
        return Refusal(name, reason)
    refused = too_many_sources(evaluator.kind, hints)
    return Refusal(name, refused) if refused else Input(name, evaluator.kind, data)
