"""Figures that a restatement gives and its source doesn't."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from evaluators.compare.wording import Place, Wording
from evaluators.text.measures import Measure


def changed_figures(
    output: Wording, source: Wording, context: Sequence[Measure] = ()
) -> list[tuple[Measure, Measure | None]]:
    """Each such figure, with the source's figure that it seems to replace.

    `context` holds figures from around the source, which may be drawn on but not swapped in.
    """
    spare = Counter(m.key for m in source.measures) - Counter(m.key for m in output.measures)
    dropped = [measure for measure in source.measures if spare[measure.key]]
    changed: list[tuple[Measure, Measure | None]] = []
    for measure in output.measures:
        place = output.place(measure.start, source)
        there = [m for m in source.measures if place and source.gap(m.start) == place.gap]
        in_place = [m for m in there if m in dropped and _comparable(measure, m)]
        in_place.sort(key=lambda m: m.kind != measure.kind)
        if is_stated(measure, source.measures):
            swapped = [m for m in there if _comparable(measure, m)]
            if place and swapped and _belongs_elsewhere(measure, output, place, there):
                changed.append((measure, (in_place or swapped)[0]))
            continue
        alike = [m for m in dropped if m.kind == measure.kind and not is_stated(m, output.measures)]
        rival = next(iter(in_place or (alike if _definite(measure) else [])), None)
        if rival or (_stands_alone(measure, output.text) and not is_stated(measure, context)):
            changed.append((measure, rival))
    return changed


def is_stated(measure: Measure, among: Sequence[Measure]) -> bool:
    """A figure without its unit, or a part of a date, is still that figure."""
    for other in among:
        if measure.key == other.key or (not measure.unit and measure.value == other.value):
            return True
        if isinstance(other.value, date) and isinstance(measure.value, Decimal):
            if measure.unit == "month name" and measure.value == other.value.month:
                return True
            if not measure.unit and measure.value in (other.value.day, other.value.year):
                return True
    # A table gives its unit in the header, and a list once at its end.
    equal = [other for other in among if other.value == measure.value and other.kind != "reference"]
    return measure.kind != "date" and bool(equal) and all(other.kind == "number" for other in equal)


def _belongs_elsewhere(measure: Measure, output: Wording, place: Place, there: list[Measure]) -> bool:
    """Whether a figure that the source does state is surely not the one that it gives at this place."""
    gap = output.gap(measure.start)
    same_opening = place.left == gap >= 2 and gap == len(output.stems)
    firm = same_opening or place.strength >= (3 if place.left and place.right else 6)
    here = [m for m in output.measures if output.gap(m.start) == gap]
    replaced = [m for m in there if not is_stated(m, here)]
    repeated = sum(m.key == measure.key for m in here) > max(1, sum(m.key == measure.key for m in there))
    return firm and bool(replaced) and (repeated or not is_stated(measure, there))


def _comparable(one: Measure, other: Measure) -> bool:
    plain = ("number", "reference")
    return one.kind == other.kind or (one.kind in plain) == (other.kind in plain) or one.value == other.value


def _definite(measure: Measure) -> bool:
    return measure.kind not in ("number", "reference") and not measure.implied


def _stands_alone(measure: Measure, text: str) -> bool:
    """ "One row each", "the annual test" and "under Article 9" are added without inventing an amount."""
    return _definite(measure) or (measure.kind == "number" and text[measure.start].isdigit())
