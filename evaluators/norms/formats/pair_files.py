"""Pairs files of cases with files of norms, as one input for each case and norm."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from typing import Any

from pydantic import Field, StrictBool

from evaluators.errors import InputError, validated
from evaluators.evaluator import Hints
from evaluators.files import DOCUMENT_SUFFIXES, JSON_SUFFIXES, Bundle, File, read_records
from evaluators.files.labels import label_fields
from evaluators.files.surrogates import well_formed
from evaluators.norms.case import Case, read_case
from evaluators.norms.formats import wire
from evaluators.norms.formats.pack import Pack, usable_pack
from evaluators.norms.formats.reader import Docket, Prepared, Request, retired_among, rulings_for


class _CaseEntry(wire.Wire):
    caseInput: str = ""
    title: str = ""
    description: str = ""
    answers: dict[str, StrictBool] = Field({})
    asOf: wire.Day | None = None


def gather(files: Sequence[File], hints: Hints) -> list[Bundle]:
    """Pair each case with each named norm. If none is named, split only `{pns, caseInput}` files."""
    norm_files = {file.name for file in hints.norms}
    bundles: list[Bundle] = []
    for file in files:
        if (
            hints.norms
            and file.name in norm_files
            and file.suffix == ".json"
            and not _holds(file, "caseInput")
        ):
            continue
        if hints.norms and file.suffix in {"", *JSON_SUFFIXES, *DOCUMENT_SUFFIXES}:
            bundles += _bundles(file, _pack(tuple(hints.norms)), hints.as_of)
        elif not hints.norms and _holds(file, "pns") and _holds(file, "caseInput"):
            bundles += _bundles(file, _pack((file,)), hints.as_of)
    return bundles


def requests_for(
    pack: Pack, case: Case, answers: dict[str, bool], as_of: date | None = None
) -> list[Prepared]:
    trees = list(pack.trees.values())
    docket, rulings = Docket(trees), rulings_for(trees, answers)
    prepared = []
    for tree in trees:
        data = Prepared(pack.request(tree.norm.id, case.text, as_of))
        unused = retired_among(answers, tree)
        own = {id: rulings[q.key].decision for id, q in tree.leaves.items() if q.key in rulings}
        if own or unused:
            data["answers"] = own | {name: answers[name] for name in unused}
        data.request = Request(tree, case, pack.about, rulings, docket=docket, as_of=as_of, unused=unused)
        prepared.append(data)
    return prepared


@lru_cache(maxsize=1)
def _pack(files: tuple[File, ...]) -> Pack | InputError:
    """Read the norms once, however many folders of cases follow."""
    try:
        return usable_pack(files)
    except InputError as error:
        return InputError(f"the norms can't be used: {error}")


def _holds(file: File, key: str) -> bool:
    try:
        return file.suffix == ".json" and f'"{key}"' in file.text and key in dict(file.json)
    except (TypeError, ValueError):
        return False


def _bundles(file: File, pack: Pack | InputError, as_of: date | None) -> Iterator[Bundle]:
    try:
        if isinstance(pack, InputError):
            raise pack
        if not (entries := _entries(file)):
            raise InputError("holds no use case")
    except InputError as error:
        yield Bundle(file.name, [file], error)
        return
    for name, entry in entries.items():
        try:
            case, answers, own_day = _case(entry)
            for data in requests_for(pack, case, answers, as_of or own_day):
                data.update(label_fields(entry))
                yield Bundle(f"{name}, {data.request.tree.norm.id}", [file], data)
        except InputError as error:
            yield Bundle(name, [file], error)


def _entries(file: File) -> dict[str, Any]:
    """Return a file's cases by the name that a message gives each."""
    if file.suffix not in JSON_SUFFIXES:
        return {file.name: read_case(file)}
    records = read_records(file)
    return {file.name + records.place(number): entry for number, entry in records.numbered.items()}


def _case(entry: Any) -> tuple[Case, dict[str, bool], date | None]:
    if isinstance(entry, Case):
        return entry, {}, None
    if isinstance(entry, InputError):
        raise entry
    given = validated(_CaseEntry, well_formed(entry))
    if not (given.caseInput or given.description):
        raise InputError("is no use case: it needs `caseInput`, or `title` and `description`")
    return Case.of(given.caseInput or f"{given.title}\n\n{given.description}"), given.answers, given.asOf
