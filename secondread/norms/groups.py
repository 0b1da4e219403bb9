"""An assessment's norms, grouped by whether and when they bind."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from evaluators.norms.formats.wire import NormType
from evaluators.norms.guide import Conclusion
from evaluators.norms.logic.reading import Reading
from evaluators.norms.logic.timing import Status, spelled

PLURALS: dict[NormType, str] = {"prohibition": "prohibitions", "duty": "duties", "permission": "permissions"}
"""In the order in which the types are listed."""
_OTHERS: dict[Status, str] = {
    "spared": "Spared for now",
    "undetermined": "Undetermined",
    "does_not_apply": "Norms that do not apply",
}


@dataclass(frozen=True)
class Group:
    title: str
    status: Status
    readings: list[Reading]


def grouped(readings: Sequence[Reading], conclusion: Conclusion) -> list[Group]:
    """Put what applies first, by type and then by day. Prohibitions come first in the other groups too."""
    timings = {norm.id: norm.timing for norm in conclusion.norms}
    now = " now" if any(timing.binds_from for timing in timings.values()) else ""

    def place(reading: Reading) -> tuple[int, int, date]:
        norm, timing = reading.tree.norm, timings[reading.tree.norm.id]
        rank = list(_OTHERS).index(timing.status) if timing.status in _OTHERS else -1
        coming = timing.binds_from if timing.status == "binds_from" else None
        return rank, list(PLURALS).index(norm.type), coming or date.min

    def heading(reading: Reading) -> tuple[str, Status]:
        norm, (*_, day) = reading.tree.norm, place(reading)
        status, when = timings[norm.id].status, now if day == date.min else f" from {spelled(day)}"
        return _OTHERS.get(status) or f"{PLURALS[norm.type].capitalize()} that apply{when}", status

    return [Group(*key, list(members)) for key, members in groupby(sorted(readings, key=place), heading)]
