"""From what was found to the steps that workers share."""

import io
import pickle
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from evaluators.files import TABLE_SUFFIXES
from evaluators.norms.formats.reader import Prepared
from secondread.batch.work import Step, read
from secondread.intake import Companions, Input, Parcel, Refusal

_OPENED_FIRST = 4
_MOST_FILES = 64
_MOST_JSON_BYTES = 2_000_000


def steps_of(found: Iterable[Parcel | Input | Refusal], companions: Companions, slow: bool) -> Iterator[Step]:
    """Workers read parcels themselves, unless the inputs in one are worth sharing out.

    They are with a `slow` judge, and at the start, where the batch may be no more than that parcel.
    """
    for number, (_, alike) in enumerate(groupby(found, _case_or_itself)):
        entries = list(alike)
        if not isinstance(parcel := entries[0], Parcel):
            inputs = [entry for entry in entries if not isinstance(entry, Parcel)]
            yield Step(inputs, sum(isinstance(entry, Input) for entry in inputs))
        elif slow or number < _OPENED_FIRST or _holds_many(parcel):
            groups = [list(group) for _, group in groupby(read(parcel, companions), _case_or_itself)] or [[]]
            yield from (Step(group, parcel.share / len(groups)) for group in groups)
        else:
            yield Step(parcel, parcel.share)


def packed(steps: Sequence[Step]) -> bytes:
    """For another process, in which the norms of a case must still know of each other."""

    class Packer(pickle.Pickler):
        def reducer_override(self, part: Any) -> Any:
            return (Prepared, (dict(part),), vars(part)) if isinstance(part, Prepared) else NotImplemented

    Packer(buffer := io.BytesIO()).dump(steps)
    return buffer.getvalue()


def _case_or_itself(entry: Parcel | Input | Refusal) -> object:
    """The norms of one case stay together, so that a question which they share is asked once."""
    if isinstance(entry, Input) and isinstance(entry.data, Prepared) and entry.data.request.docket:
        return id(entry.data.request.docket)
    return object()


def _holds_many(parcel: Parcel) -> bool:
    return (
        bool(parcel.hints.norms)
        or len(parcel.everything) > _MOST_FILES
        or any(file.suffix in TABLE_SUFFIXES for file in parcel.files)
        or any(file.suffix == ".json" and file.size > _MOST_JSON_BYTES for file in parcel.files)
    )
