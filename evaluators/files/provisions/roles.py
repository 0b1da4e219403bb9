"""What each block of a judgment is: law quoted, facts, someone's view, the reasoning or the ruling."""

import re

from evaluators.document import Place, Role
from evaluators.files.provisions.lines import Line
from evaluators.files.provisions.patterns import any_of, phrase

RULING_START = phrase("ruling_start")

_ROLES: tuple[Role, ...] = ("ruling", "reasoning", "view", "law", "facts")
_HEADINGS = {role: phrase(f"{role}_heading") for role in _ROLES}
_SPEAKER = rf"\b{any_of('party', 'referring_court')}\b"
_GIVES_VIEW = re.compile(
    rf"{_SPEAKER}(?:[^.;:]|\.\S){{0,110}}?\b{any_of('argues')}\b|\b{any_of('argues')}\s(?:\w+\s)?{_SPEAKER}\s?,"
    rf"|\b{any_of('according_to')}\s[^.;:,]{{0,30}}?{_SPEAKER}"
)
_ARGUES = phrase("argues")
_REFERRING_COURT = phrase("referring_court")
_GOES_ON = phrase("goes_on")
_COURT_SPEAKS = phrase("court_speaks")
_LAW_READS = phrase("law_reads")
_OPENING = 250


def heading_role(line: Line) -> Role | None:
    """Return the role of what stands under this line, if it is a heading that tells."""
    title = line.text.removeprefix(line.bare).strip("–-: \xa0")
    return next((role for role, pattern in _HEADINGS.items() if pattern.match(title)), None)


def roles_of(lines: list[Line], places: list[Place], headings: set[int]) -> list[Role | None]:
    """Give each block the role of its heading, unless its wording gives it another or leaves a doubt."""
    roles: list[Role | None] = []
    section: Role | None = None
    section_kind, lead_in = "", ""
    role: Role | None = None
    for index, (line, place) in enumerate(zip(lines, places, strict=True)):
        if line.text == line.bare or line.block.kind == "footnote":
            roles.append(None)
            continue
        if place[:1] == (("ruling", ""),):
            role, section = "ruling", None
        elif index in headings:
            same_rank = line.is_set_as_heading and line.block.kind <= section_kind
            if (told := heading_role(line)) or same_rank or section == "view":
                section = told if told != "ruling" else None
                section_kind = line.block.kind if line.is_set_as_heading else ""
            role = section
        elif line.quoted:
            role = "law" if role != "view" and _LAW_READS.search(lead_in[-_OPENING:]) else role
        elif not (line.text[0].islower() or (lead_in.endswith(":") and place == places[index - 1])):
            role = _by_wording(line.text, section, role)
            if section == "facts" and role == "view" and _REFERRING_COURT.search(line.text):
                section = None  # Its doubts go on from here, often without saying whose they are.
        if not line.quoted and not (line.markers and lead_in.endswith(":") and place == places[index - 1]):
            lead_in = line.text
        roles.append(role)
    return roles


def _by_wording(text: str, section: Role | None, before: Role | None) -> Role | None:
    if section in ("law", "view"):
        return section
    opening = text[:_OPENING]
    carries_on = before == "view" and _GOES_ON.search(opening[:50])
    if carries_on or _GIVES_VIEW.search(text if text.endswith(":") else opening):
        return None if _COURT_SPEAKS.search(text) else "view"
    # In the facts a party goes by its name, which no list of words holds.
    return None if section == "facts" and _ARGUES.search(opening) else section
