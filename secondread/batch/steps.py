"""Divides a batch's parcels and inputs into steps for the workers."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from evaluators.files import TABLE_SUFFIXES
from evaluators.registry import EVALUATORS
from secondread.batch.tasks import Step, read_parcel
from secondread.intake import Companions, Input, Parcel, Refusal

_OPENED_FIRST = 4
_MOST_FILES = 64
_MOST_JSON_BYTES = 2_000_000


def steps_of(found: Iterable[Parcel | Input | Refusal], companions: Companions, slow: bool) -> Iterator[Step]:
    """Yield a step for each parcel, or for each input of a parcel that is worth sharing out.

    That is so with a `slow` judge, and at the start, where the batch may be no more than that parcel.
    """
    for number, (_, alike) in enumerate(groupby(found, _group)):
        entries = list(alike)
        if not isinstance(parcel := entries[0], Parcel):
            inputs = [entry for entry in entries if not isinstance(entry, Parcel)]
            yield Step(inputs, sum(isinstance(entry, Input) for entry in inputs))
        elif slow or number < _OPENED_FIRST or _holds_many(parcel):
            groups = [list(group) for _, group in groupby(read_parcel(parcel, companions), _group)] or [[]]
            yield from (Step(group, parcel.share / len(groups)) for group in groups)
        else:
            yield Step(parcel, parcel.share)


def _group(entry: Parcel | Input | Refusal) -> object:
    """Return a key that is equal only for inputs which their evaluator wants evaluated together."""
    if not isinstance(entry, Input) or entry.kind not in EVALUATORS:
        return object()
    shared = EVALUATORS[entry.kind].group(entry.data)
    return object() if shared is None else id(shared)


def _holds_many(parcel: Parcel) -> bool:
    return (
        bool(parcel.hints.norms)
        or len(parcel.everything) > _MOST_FILES
        or any(file.suffix in TABLE_SUFFIXES for file in parcel.files)
        or any(file.suffix == ".json" and file.size > _MOST_JSON_BYTES for file in parcel.files)
    )
