"""A figure that the source doesn't give, or gives for something else."""

from collections.abc import Iterator
from datetime import date
from itertools import pairwise

from evaluators.judges.rules.comparison import SAME_SENTENCE, Comparison, Conflict
from evaluators.judges.rules.figures import Figure, figures, source_figures, without_figures
from evaluators.text.words import words

Placed = list[tuple[int, Figure]]


def figure_conflicts(statement: Comparison) -> Iterator[Conflict]:
    if not (ours := figures(statement.text, statement.language)):
        return
    theirs = source_figures(statement.source, statement.source_language)
    near = [*statement.wording.cover(3), *statement.nearest]
    near += [number for clause in statement.clauses for number in clause.wording.cover(1)]
    unused = [(n, other) for n, other in theirs if n in near and not any(f.stated_by(other) for f in ours)]
    for figure in ours:
        yield from _unstated(statement, figure, theirs, unused)
    for number in near[:1]:
        yield from _exchanged(statement, ours, number)


def _unstated(statement: Comparison, figure: Figure, theirs: Placed, unused: Placed) -> Iterator[Conflict]:
    """`unused` are the nearest passages' figures that the statement lacks: it may have replaced one."""
    holders = [(number, other) for number, other in theirs if figure.stated_by(other)]
    rivals = [
        (len(figure.context & other.context), statement.share(number), number, other)
        for number, other in unused
        if figure.comparable(other)
    ]
    alike, share, number, rival = max(rivals, key=lambda entry: entry[:2], default=(0, 0.0, 0, figure))
    changed = f"Says {figure.text}, the source says {rival.text}."
    definite = figure.measure.kind not in ("number", "reference")
    if holders:
        # The figure stands in the source, but perhaps about something else.
        fits = max(len(figure.context & other.context) for _, other in holders)
        lead = share - max(statement.share(holder) for holder, _ in holders)
        if alike > fits and lead >= 0.1:
            plain = share >= SAME_SENTENCE or (alike > 1 and fits == 0) or (definite and lead >= 0.25)
            yield Conflict("figure_changed", changed, number, plain and not figure.minor)
    elif _in_parts(figure, [other for _, other in theirs]):
        return
    elif rivals and alike + definite + (share >= 0.6) >= 2:
        yield Conflict("figure_changed", changed, number, not figure.minor or share >= 0.6)
    elif not figure.measure.implied:
        yield Conflict("figure_missing", f"The source doesn't give {figure.text}.", None, not figure.minor)


def _in_parts(figure: Figure, theirs: list[Figure]) -> bool:
    """A date of which the source gives the day and month in one place, and the year in another."""
    if not isinstance(day := figure.measure.value, date):
        return False
    wanted: set[tuple[str, object]] = {("", day.day), ("month name", day.month)}
    parts = [other.measure for other in theirs]
    together = any(
        wanted == {(one.unit, one.value), (other.unit, other.value)} and 0 <= other.start - one.end <= 6
        for one, other in pairwise(parts)
    )
    return together and any(day.year == getattr(part.value, "year", part.value) for part in parts)


def _exchanged(statement: Comparison, ours: tuple[Figure, ...], number: int) -> Iterator[Conflict]:
    """The same words around the same figures, in another order: "from 30% to 25%"."""
    text, language = statement.reading(number), statement.source_language
    theirs = figures(text, language)
    frame = words(without_figures(text, language))
    if len(ours) == len(theirs) and frame == words(without_figures(statement.text, statement.language)):
        for figure, other in zip(ours, theirs, strict=True):
            if not figure.stated_by(other) and figure.comparable(other):
                yield Conflict(
                    "figure_changed", f"Says {figure.text}, the source says {other.text}.", number, True
                )
