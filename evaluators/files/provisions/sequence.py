"""The one sequence 1, 2, 3, ... that runs through a text, among dates, footnotes and quoted lists."""

from evaluators.files.provisions.lines import Line
from evaluators.files.provisions.markers import readings

_WIDEST_GAP = 3
_SHORTEST = 2
_SHORTEST_EXCERPT = 5


def running_numbers(lines: list[Line], skipped: set[int]) -> dict[int, str]:
    """Return the number of each line in the best sequence of one style, by the line's index."""
    best: dict[tuple[str, int], tuple[float, int]] = {}
    links: dict[int, tuple[int, int | None]] = {}
    latest: dict[str, tuple[int, bool]] = {}
    for index, line in enumerate(lines):
        if index in skipped or not (found := _figure(line)):
            continue
        style, value = found
        last, was_inner = latest.get(style, (0, False))
        inner = lines[index - 1].text.endswith(":") if value <= last else was_inner and value == last + 1
        latest[style] = value, inner
        weight = 0.1 if line.quoted else 1 - 0.2 * inner - 0.3 * line.is_title
        options: list[tuple[float, int | None]] = [(0, None)]
        for gap in range(1, _WIDEST_GAP + 1):
            if earlier := best.get((style, value - gap)):
                options.append((earlier[0] - 0.6 * (gap - 1), earlier[1]))
        score, before = max(options, key=lambda option: option[0])
        links[index] = value, before
        if score + weight >= best.get(found, (0, 0))[0]:
            best[found] = score + weight, index
    numbers: dict[int, str] = {}
    at = max(best.values())[1] if best else None
    while at is not None:
        numbers[at], at = str(links[at][0]), links[at][1]
    fewest = _SHORTEST if "1" in numbers.values() else _SHORTEST_EXCERPT
    return numbers if sum(not lines[index].quoted for index in numbers) >= fewest else {}


def _figure(line: Line) -> tuple[str, int] | None:
    if line.bare:
        return "", int(line.bare)
    marker = next(iter(readings(line.markers[0])), None) if line.markers else None
    return (marker.style, marker.value) if marker and marker.number.isdecimal() else None
