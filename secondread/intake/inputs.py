"""Telling what the files of one folder hold."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from evaluators.errors import InputError
from evaluators.evaluator import Hints
from evaluators.files import Bundle, File, parse_json
from evaluators.registry import EVALUATORS, evaluator_for

_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
_OBJECT_PER_LINE = re.compile(r"\s*\{.*\}[ \t]*[\r\n]\s*\{")


@dataclass(frozen=True)
class Folder:
    files: list[File]
    named: bool


@dataclass(frozen=True)
class Input:
    name: str
    kind: str
    data: Any
    subject: str | None = None
    """In place of the one that the evaluator finds."""


@dataclass(frozen=True)
class Refusal:
    name: str
    reason: str
    harmless: bool = False
    """A file that merely lay in a folder, and is no input."""

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"


def read_all(folders: Iterable[Folder | Refusal], hints: Hints) -> Iterator[Input | Refusal]:
    for folder in folders:
        yield from [folder] if isinstance(folder, Refusal) else _read_folder(folder, hints)


def _read_folder(folder: Folder, hints: Hints) -> Iterator[Input | Refusal]:
    """In the order of the files. A bad file or line is refused by itself."""
    free = [file for file in folder.files if hints.source is None or file.name != hints.source.name]
    bundles: dict[File, list[tuple[str, Bundle]]] = {}
    for evaluator in EVALUATORS.values():
        if hints.kind in (None, evaluator.kind):
            gathered = evaluator.gather(free, hints)
            for bundle in gathered:
                bundles.setdefault(bundle.files[0], []).append((evaluator.kind, bundle))
            taken = {file for bundle in gathered for file in bundle.files}
            free = [file for file in free if file not in taken]
    alone = set(free)
    for file in folder.files:
        for kind, bundle in bundles.get(file, []):
            refused = isinstance(bundle.data, InputError)
            yield Refusal(bundle.name, str(bundle.data)) if refused else Input(bundle.name, kind, bundle.data)
        if file in alone:
            stray = not folder.named and file.suffix not in {*_JSON_SUFFIXES, ".zip"}
            for found in _read_json(file, hints.kind):
                yield replace(found, harmless=stray) if isinstance(found, Refusal) else found


def _read_json(file: File, kind: str | None) -> Iterator[Input | Refusal]:
    try:
        if file.suffix == ".zip":
            raise InputError("is a zip inside a zip; unpack the outer one")
        if not file.text.strip():
            raise InputError("is empty")
        if file.suffix not in _JSON_SUFFIXES and not file.text.lstrip().startswith(("{", "[")):
            raise InputError("is no pipeline output, and belongs to none that came with it")
        if _OBJECT_PER_LINE.match(file.text):
            yield from _read_lines(file, kind)
        elif _is_list_of_inputs(file.json, kind):
            for number, entry in enumerate(file.json, 1):
                yield _identify(f"{file.name}, entry {number}", entry, kind)
        else:
            yield _identify(file.name, file.json, kind)
    except InputError as error:
        yield Refusal(file.name, str(error))


def _read_lines(file: File, kind: str | None) -> Iterator[Input | Refusal]:
    for number, line in enumerate(re.split(r"\r\n|[\r\n]", file.text), 1):
        if line.strip():
            name = f"{file.name}, line {number}"
            try:
                yield _identify(name, parse_json(line), kind)
            except InputError as error:
                yield Refusal(name, str(error).replace("line 1, ", ""))


def _is_list_of_inputs(data: Any, kind: str | None) -> bool:
    """A list may also be one input, as a bare list of requirements is."""

    def recognised(part: Any) -> bool:
        return any(e.recognises(part) for e in EVALUATORS.values() if kind in (None, e.kind))

    return isinstance(data, list) and not recognised(data) and any(map(recognised, data))


def _identify(name: str, data: Any, kind: str | None) -> Input | Refusal:
    try:
        return Input(name, evaluator_for(data, kind).kind, data)
    except InputError as error:
        return Refusal(name, str(error))
