"""A place as a lawyer cites it."""

from evaluators.document import Block, Place
from evaluators.files.provisions.patterns import ANNEXES, GROUPS, PARTS, PROVISIONS, extends


def place_name(place: Place) -> str:
    """Name a place: "Article 33(1)", "§ 4(1) no. 2", "clause 5.5(a)", "Annex III, point 4"."""
    cited = _cited(place)
    if len(cited) > 1 and (not cited[0][1] or (cited[0][0] in ANNEXES and cited[1][0] in PROVISIONS)):
        return f"{_spelled(cited[1:])} of {_spelled(cited[:1])}"
    return _spelled(cited)


def block_name(block: Block, offset: int = 0) -> str:
    """Name a block for a message, with the page of this offset. Empty if it has neither number nor page."""
    page = block.page_at(offset)
    return ", ".join(filter(None, [place_name(block.place), f"page {page}" if page else ""]))


def margin_number(place: Place) -> str:
    """Shorten a place for the margin: "33(1)", "§ 4(1)", "42". A chapter's heading needs none."""
    if not place or not place[-1][1]:
        return ""
    unit, number = place[-1]
    if unit in GROUPS and (unit != "section" or (len(place) > 1 and "." not in number)):
        return ""
    if place[0][0] == "recital":
        return "".join(f"({number})" for _, number in place)
    last_part = _spelled(_cited(place)).rpartition(", ")[2]
    return last_part if last_part.startswith("§") else last_part.partition(" ")[2]


def _spelled(cited: Place) -> str:
    parts: list[str] = []
    for index, (unit, number) in enumerate(cited):
        outer, before = cited[index - 1] if index else (None, "")
        if outer and outer not in ANNEXES and extends(number, before):
            parts[-1] = parts[-1].removesuffix(before) + number
        elif outer is None or unit not in ("paragraph", "point") or _needs_word(cited, index):
            word = unit.capitalize() if unit in (*ANNEXES, *GROUPS, "article") else unit
            shown = f"({number})" if unit == "point" and number.isalpha() and number.islower() else number
            parts.append(f"{word} {shown}" if number else f"the {word.replace('ruling', 'operative part')}")
        elif cited[0][0] == "§" and unit == "point" and number[0].isdigit() and before[:1].isdigit():
            parts[-1] += f" no. {number}"
        else:
            parts[-1] += f"({number})"
    return ", ".join(parts)


def _cited(place: Place) -> Place:
    """Leave out the chapters and sections around a provision whose number runs on through them."""
    annexes = tuple(step for step in place if step[0] in ANNEXES)
    for index in reversed(range(len(annexes), len(place))):
        unit, number = place[index]
        if unit in PROVISIONS or (unit == "section" and "." in number):
            return annexes + place[index:]
    first_part = next((index for index, (unit, _) in enumerate(place) if unit in PARTS), None)
    if first_part and not annexes and place[first_part - 1][0] in GROUPS:
        return place[first_part - (place[first_part - 1][0] == "section") :]
    return place


def _needs_word(cited: Place, index: int) -> bool:
    outer = cited[index - 1][0]
    in_annex = cited[0][0] in ANNEXES and outer in (*ANNEXES, *GROUPS)
    return in_annex or outer in ("ruling", "subparagraph", "sentence") or "." in cited[index][1]
