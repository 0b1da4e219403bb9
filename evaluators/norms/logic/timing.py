"""When a norm binds, as of a day, and how sure that is."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from typing import Literal

from evaluators.norms.formats import wire
from evaluators.norms.logic.circuit import ALWAYS, NEVER, Answers, Circuit, World
from evaluators.norms.logic.reading import Reading
from evaluators.norms.logic.tree import Question, Tree

Status = Literal["binds_now", "binds_from", "spared", "does_not_apply", "undetermined"]

_MONTHS = "January February March April May June July August September October November December"


@dataclass(frozen=True)
class Timing:
    as_of: date
    status: Status
    binds_from: date | None = None
    """The day of the earliest route by which the norm is known to apply."""
    earliest: date | None = None
    """An earlier day that the unknown questions leave possible."""
    spared_until: str = ""
    """The event that would make the norm bind, or bind sooner."""
    on_change_from: date | None = None
    """The first day on which that event counts."""
    date_doubt: str = ""
    disputed: tuple[str, ...] = ()
    """The disputed readings on which the outcome or the date would be another."""


class Worlds:
    """Some answers as they stand, as they would after the event that ends a grace, and on other readings."""

    def __init__(self, circuit: Circuit, answers: Answers) -> None:
        self.circuit = circuit
        self.actual = World(circuit, answers)
        self.changed = self.actual.supposing_events(True)
        self.readings = {text: self.actual.on_reading(text) for text in circuit.disputes}

    @cached_property
    def unchanged(self) -> World:
        return self.actual.supposing_events(False)

    def unknown(self, roots: Sequence[int]) -> dict[str, Question]:
        """Return the unknown questions that these gates hang on in any of the worlds."""
        found = self.actual.unknown(roots) | self.changed.unknown(roots)
        for text, world in self.readings.items():
            touched = set(self.circuit.disputes[text])
            found |= world.unknown([root for root in roots if root in touched])
        return found

    def disputed(self, gate: int) -> tuple[str, ...]:
        one = self.actual
        return tuple(
            text
            for text, other in self.readings.items()
            if other.latest[gate] < one.earliest[gate] or one.latest[gate] < other.earliest[gate]
        )

    def timing(self, norm: wire.Norm, as_of: date) -> Timing:
        root = self.circuit.norms[norm.id]
        value, earliest, latest = (
            self.actual.values[root],
            self.actual.earliest[root],
            self.actual.latest[root],
        )
        on_change = self.changed.latest[root]
        status: Status = "undetermined" if value is None else "does_not_apply"
        if value:
            status = "binds_now" if latest <= as_of else "binds_from"
        elif on_change != NEVER and self.unchanged.values[root] is False:
            status = "spared"
        waits = status in ("spared", "binds_from") and on_change < latest
        return Timing(
            as_of,
            status,
            _day(latest),
            _day(earliest) if earliest < latest else None,
            self._event(root) if waits else "",
            _day(on_change) if waits else None,
            norm.side_info.date_doubt if value or waits else "",
            self.disputed(root),
        )

    def _event(self, root: int) -> str:
        gates = self.circuit.gates
        return next(
            gates[index].spared_until for index, above in self.circuit.events.items() if root in above
        )


def timing_of(reading: Reading, as_of: date | None = None) -> Timing:
    worlds = Worlds(_circuit(reading.tree), reading.sheet.decisions())
    return worlds.timing(reading.tree.norm, as_of or date.today())


def further_questions(reading: Reading) -> list[Question]:
    """List what a judge has yet to be asked to tell the date, a period of grace and disputed readings."""
    circuit, sheet = _circuit(reading.tree), reading.sheet
    if not (circuit.events or circuit.disputes or any(n.applies_from for n in reading.tree.nodes.values())):
        return []
    unknown = Worlds(circuit, sheet.decisions()).unknown(list(circuit.norms.values()))
    return [q for key, q in unknown.items() if not sheet.standing(key) and key not in sheet.failures]


def spelled(day: date) -> str:
    """Write a day in English, whatever the locale."""
    return f"{day.day} {_MONTHS.split()[day.month - 1]} {day.year}"


@lru_cache(maxsize=256)
def _circuit(tree: Tree) -> Circuit:
    return Circuit([tree])


def _day(day: date) -> date | None:
    return None if day in (ALWAYS, NEVER) else day
