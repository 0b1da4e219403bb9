"""Telling what files that lie together hold."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from evaluators.errors import InputError
from evaluators.evaluator import Hints
from evaluators.files import JSON_SUFFIXES, Bundle, File, json_lines
from evaluators.registry import EVALUATORS, evaluator_for
from secondread.intake.unused import why_unused

_OBJECT_PER_LINE = re.compile(r"\s*\{.*\}[ \t]*[\r\n]\s*\{")


@dataclass(frozen=True)
class Folder:
    entries: Sequence[Any]
    """Names or places: far smaller than the files that `file` makes of them."""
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
    """In place of the one that the evaluator finds."""
    files: tuple[str, ...] = field(default=(), compare=False)
    """The names of the files that were paired to make it."""


@dataclass(frozen=True)
class Refusal:
    name: str
    reason: str
    harmless: bool = False
    """A file that merely lay in a folder, and is no input."""

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"


@dataclass
class Companions:
    """A file that one parcel has no use for may serve another, so its refusal waits for the end."""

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
    """Where a folder is cut into parcels: its files that may belong to an input in any of them."""
    by_line: bool = False
    """Its file is a piece of JSON Lines, whatever these lines look like."""

    @property
    def everything(self) -> list[File]:
        return list(dict.fromkeys([*self.beside, *self.files]))

    def read(self, companions: Companions) -> Iterator[Input | Refusal]:
        """In the order of the files. A bad file or line is refused by itself."""
        bundles, alone = _gathered(self.everything, self.hints)
        companions.used |= {file.name for file in self.beside if file not in alone}
        beside = set(self.beside)
        for file in self.files:
            for kind, bundle in bundles.get(file, []):
                if isinstance(bundle.data, InputError):
                    yield Refusal(bundle.name, str(bundle.data))
                else:
                    yield Input(bundle.name, kind, bundle.data, files=tuple(f.basename for f in bundle.files))
            stray = not self.named and file.suffix not in {*JSON_SUFFIXES, ".zip"}
            read = _read_lines if self.by_line else _read_json
            for found in read(file, self.hints.kind) if file in alone else ():
                found = replace(found, harmless=stray) if isinstance(found, Refusal) else found
                if isinstance(found, Refusal) and file in beside and found.name == file.name:
                    companions.spare.append(found)
                else:
                    yield found


def _gathered(files: list[File], hints: Hints) -> tuple[dict[File, list[tuple[str, Bundle]]], set[File]]:
    """The bundles by their first file, and the files that are in none."""
    free = [file for file in files if hints.source is None or file.name != hints.source.name]
    bundles: dict[File, list[tuple[str, Bundle]]] = {}
    for evaluator in EVALUATORS.values():
        if free and hints.kind in (None, evaluator.kind):
            gathered = evaluator.gather(free, hints)
            for bundle in gathered:
                bundles.setdefault(bundle.files[0], []).append((evaluator.kind, bundle))
            taken = {file for bundle in gathered for file in bundle.files}
            free = [file for file in free if file not in taken]
    return bundles, set(free)


def _read_json(file: File, kind: str | None) -> Iterator[Input | Refusal]:
    try:
        if file.suffix == ".zip":
            raise InputError("is a zip inside a zip; unpack the outer one")
        if reason := why_unused(file):
            raise InputError(reason)
        if _OBJECT_PER_LINE.match(file.text) or _has_sound_lines(file):
            yield from _read_lines(file, kind)
        elif is_list_of_inputs(file.json, kind):
            for number, entry in enumerate(file.json, 1):
                yield _identify(f"{file.name}, entry {number}", entry, kind)
        else:
            yield _identify(file.name, file.json, kind)
    except InputError as error:
        yield Refusal(file.name, str(error))


def _has_sound_lines(file: File) -> bool:
    """JSON Lines whose first or second line is the bad one."""
    try:
        _ = file.json
    except InputError:
        whole_objects = sum(
            line.startswith("{") and line.rstrip().endswith("}") for line in file.text.split("\n")
        )
        return whole_objects >= (1 if file.suffix in (".jsonl", ".ndjson") else 2)
    return False


def _read_lines(file: File, kind: str | None) -> Iterator[Input | Refusal]:
    try:
        for number, data in json_lines(file):
            name = f"{file.name}, line {number}"
            yield Refusal(name, str(data)) if isinstance(data, InputError) else _identify(name, data, kind)
    except InputError as error:
        yield Refusal(file.name, f"a part of it {error}")


def is_input(data: Any, kind: str | None) -> bool:
    return any(e.recognises(data) for e in EVALUATORS.values() if kind in (None, e.kind))


def is_list_of_inputs(data: Any, kind: str | None) -> bool:
    """A list may also be one input, as a bare list of requirements is."""
    return isinstance(data, list) and not is_input(data, kind) and any(is_input(part, kind) for part in data)


def _identify(name: str, data: Any, kind: str | None) -> Input | Refusal:
    try:
        return Input(name, evaluator_for(data, kind).kind, data)
    except InputError as error:
        return Refusal(name, str(error))
