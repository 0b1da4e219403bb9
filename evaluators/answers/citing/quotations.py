"""The words that a text puts in quotation marks."""

import re

from evaluators.text.words import Range

_QUOTED = re.compile(
    r"„([^„“”\"\n]+)[“”\"]|“([^“”\n]+)”|«\s?([^«»\n]+?)\s?»|(?<![\w»])»(?=\S)([^«»\n]+)«"
    r"|(?<![\w\"])\"(?=\S)([^\"\n]+)\"(?!\w)"
    r"|(?<![\w’'])[‘'](?=[\w\[…])((?:[^‘’'\n]|(?<=\w)[’'](?=\w)|(?<=s)[’'](?=\s[^‘\n]{0,200}?\S[’'](?!\w)))+)[’'](?!\w)"
)


def quotations(text: str) -> list[Range]:
    """Return what stands between each pair of marks."""
    return [match.span(match.lastindex or 0) for match in _QUOTED.finditer(text)]
