"""The words that a text puts in quotation marks, or sets off as a block with ">"."""

import re
from dataclasses import dataclass

from evaluators.text.words import Range

BLOCK_SIGN = re.compile(r"^[ \t]*>[> \t]*", re.M)
_WRAP = r"\n(?![> \t\r]*(?:\n|[#|]|[-*+•]\s|\[\^))"
"""A line break that stays within one paragraph."""
_QUOTED = re.compile(
    rf"„((?:[^„“”\"\n]|{_WRAP})+)[“”\"]|“((?:[^“”\n]|{_WRAP})+)”|«\s?((?:[^«»\n]|{_WRAP})+?)\s?»"
    rf"|(?<![\w»])»(?=\S)((?:[^«»\n]|{_WRAP})+)«|(?<![\w\"])\"(?=\S)((?:[^\"\n]|{_WRAP})+)\"(?!\w)"
    rf"|(?<![\w’'])[‘'](?=[\w\[…])((?:[^‘’'\n]|{_WRAP}|(?<=\w)[’'](?=\w)"
    r"|(?<=s)[’'](?=\s[^‘\n]{0,200}?\S[’'](?!\w)))+)[’'](?!\w)"
)
_BLOCK = re.compile(r"^[ \t]*>[> \t]*+(?:\d{1,3}\.?\s|\(\w{1,3}\)\s)?(.*(?:\n[ \t]*>.*)*)", re.M)
_NOT_QUOTED = re.compile(r"[*_]*[“„«»\"‘']|\*\*|\[!|\w+(?: \w+)?:")
"""A block that has quotation marks of its own, or opens with a label such as "Note:"."""
_ITS_SOURCE = re.compile(
    r"(?:\[[^\[\]\n]{0,80}\d[^\[\]\n]{0,80}\](?:\(\S+\))?|(?<=\s)\((?:[^()\n]|\([^()\n]*\))+\)"
    r"|[⁰¹²³⁴-⁹]+|\n[> \t]*(?:[—–]|--).*)\.?\Z"
)
_REACH = 300


@dataclass(frozen=True)
class Quotation:
    span: Range
    """Where its words stand, without the quotation marks."""
    is_block: bool = False


def quotations(text: str) -> list[Quotation]:
    blocks = [
        (block.start(1), _before_its_source(text, *block.span(1)))
        for block in _BLOCK.finditer(text)
        if not _NOT_QUOTED.match(block[1])
    ]
    marked = (match.span(match.lastindex or 0) for match in _QUOTED.finditer(text))
    found = [Quotation(span) for span in marked if not any(a <= span[0] < b for a, b in blocks)]
    return sorted([*found, *(Quotation(span, True) for span in blocks)], key=lambda one: one.span)


def _before_its_source(text: str, start: int, end: int) -> int:
    while True:
        end = start + len(text[start:end].rstrip("> \t\r\n"))
        if not (source := _ITS_SOURCE.search(text, max(start, end - _REACH), end)):
            return end
        end = source.start()
