"""What each block opens with: a heading such as "Article 5", or markers such as "1." and "(a)"."""

import re
from dataclasses import dataclass

from evaluators.document import Block, Step
from evaluators.files.provisions.patterns import (
    ANNEXES,
    FIGURE,
    GROUPS,
    LATIN,
    NUMBER,
    ORDINAL,
    PARTS,
    any_of,
    plain_number,
    unit_of,
)

_TITLE_LENGTH = 260
_HEADING = re.compile(
    rf"(?:(?P<word>{any_of(*ANNEXES, *GROUPS, 'article', 'clause')}|§)\s?(?P<number>{NUMBER})"
    rf"|(?P<ordinal>{ORDINAL})\s(?P<group>{any_of(*GROUPS)})\b|(?P<annex>{any_of(*ANNEXES)})$)"
    r"(?P<stop>\.?\s?[-–—:](?=\s|$)|\.?[–—]|\.(?=\s|$))?\s*"
)
_CITES = re.compile(rf"(?:{any_of(*PARTS, *GROUPS, 'inner_point')}|\()\s?(?:\d|[A-Z]\b)")
_LETTERS = r"[a-z]{1,2}|[ivxl]{3,7}|[A-Z]|[IVX]{2,5}"
_MARKER = re.compile(
    rf"(?:\((?:{FIGURE}|{_LETTERS}|[a-z]\s?{LATIN})\)|\[\d{{1,3}}\]"
    rf"|(?:[A-Z]|\d{{1,2}})(?:\.\d{{1,2}})+[a-z]?\.?(?=$|\s+[^a-zà-ÿ\d%])|\d{{1,2}}(?:\.\d{{1,2}})+\."
    rf"|(?=\d{{1,3}}\D){FIGURE}[.)°]|(?:{_LETTERS}|[a-z]\s?{LATIN})\)|(?:[a-zA-Z]|[ivxIVX]{{2,5}})\."
    rf"|§\s?{FIGURE}\.)(?:\s+|$|(?=\())"
)
_BARE = re.compile(r"(\d{1,3})(?:\s+(?=[^a-zà-ÿ\d%])|$)")


@dataclass
class Line:
    block: Block
    text: str
    """What follows the heading's number and the markers."""
    heading: Step | None = None
    markers: tuple[str, ...] = ()
    bare: str = ""
    """A figure that opens the text without punctuation. Only a sequence shows that it is a number."""
    quoted: bool = False

    @property
    def is_title(self) -> bool:
        """Whether the text could be a title: it is short, and no sentence or lead-in."""
        return len(self.text) <= _TITLE_LENGTH and not self.text.endswith((".", ";", ":", ","))

    @property
    def is_set_as_heading(self) -> bool:
        return self.block.kind.startswith("h")


def read_lines(blocks: list[Block]) -> list[Line]:
    lines = []
    for before, block in zip([None, *blocks], blocks, strict=False):
        later_cell = block.cell and before and before.cell == block.cell and before.text
        if later_cell or block.inside or block.kind in ("footnote", "caption", "pre"):
            lines.append(Line(block, block.text.strip()))
        else:
            lines.append(_line(block))
    return lines


def _line(block: Block) -> Line:
    marker = " ".join(block.marker.strip("•").split())
    line = Line(block, block.text.strip())
    if marker and (heading := _HEADING.fullmatch(marker)):
        line.heading = _step(heading)
    elif any(sign.isalnum() for sign in marker):
        line.markers = (marker,)
    elif not block.marker and (heading := _HEADING.match(line.text)):
        rest = Line(block, line.text[heading.end() :])
        if _is_heading(heading, rest):
            line.heading, line.text = _step(heading), rest.text
    while len(line.markers) < 3 and (typed := _MARKER.match(line.text)):
        if line.markers and plain_number(typed[0].strip()) not in ("1", "a", "i"):
            break
        line.markers += (typed[0].strip(),)
        line.text = line.text[typed.end() :]
    if not (line.heading or line.markers or block.marker) and (bare := _BARE.match(line.text)):
        line.bare = bare[1]
    return line


def _is_heading(match: re.Match[str], rest: Line) -> bool:
    """Tell "Article 5 Scope" and "Art. 5. The tenant pays." from "Article 5 applies."."""
    if match[0][0].islower() or rest.text[:1] in tuple(",;)"):
        return False
    if not rest.text or match["stop"]:
        return True
    if rest.text[0].islower() or not match[0][-1].isspace() or _CITES.match(rest.text):
        return False
    # "Section 4.1 Fees. The customer pays ..." runs its title into its text.
    run_in = "." in (match["number"] or "") and re.match(r"[A-Z][a-z][^.]{0,60}\.\s", rest.text)
    return rest.is_title or rest.is_set_as_heading or bool(run_in)


def _step(match: re.Match[str]) -> Step:
    word = match["word"] or match["group"] or match["annex"]
    return unit_of(word), plain_number(match["number"] or match["ordinal"] or "")
