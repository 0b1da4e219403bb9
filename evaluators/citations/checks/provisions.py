"""Finds where a text names a provision, however it spells the number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from evaluators.citations.model import Provision
from evaluators.languages import in_any, part_names
from evaluators.text.words import Range

_KINDS = {
    kind: rf"{part_names(kind)}(?:(?<=\.)|(?![^\W\d]))" for kind in ("article", "recital", "clause", "annex")
}
_KEYWORD = re.compile(rf"\b(?:{'|'.join(f'(?P<{k}>{v})' for k, v in _KINDS.items())})\s*", re.IGNORECASE)
_PLURAL = re.compile(r"(?:s|en|tt)\.?\s*$", re.IGNORECASE)
_LATIN = r"bis|ter|quater|(?:quinqu|sex|sept|oct|non|nov|[a-z]*dec|[a-z]*vic)ies"
_NO_SUFFIX = in_any(lambda language: language.judgments.not_a_suffix)
_FIRST = in_any(lambda language: language.judgments.first)
_JOINT = in_any(lambda language: language.grammar.joint)
_THROUGH = in_any(lambda language: language.figures.through)
_SUFFIX = rf"(?:[\s*]?(?:{_LATIN})\b\*?(?!\s{_NO_SUFFIX})|[a-df-z]\b(?!\)))?"
_NUMBER = re.compile(
    rf"(?P<head>(?:(?-i:[IVXL]+)\.\s?)?\d{{1,6}}(?!\d)(?:\s?er\b|ste\b)?{_SUFFIX}(?:[/:-]\d{{1,4}}{_SUFFIX})*"
    rf"|{_FIRST}|(?-i:[IVXL]+)\b)"
    rf"(?P<dotted>(?:\.\d+(?:{_LATIN}|/\d+)?)*)"
    rf"(?:(?=,?\s*(?:§|{part_names('paragraph')}|\()\s*(?P<paragraph>\d+)))?",
    re.IGNORECASE,
)
_SEPARATOR = rf",|\b(?:{_JOINT}|juncto|(?P<through>{_THROUGH}))(?=\s)"
_NEXT = re.compile(rf"(?:{_SEPARATOR})\s*(?=\d|[IVXL]+\.\s?\d)")
_UNIT = in_any(
    lambda language: "|".join(
        [*language.figures.units.values(), *language.figures.months.replace(";", " ").split()]
    )
)
_NO_ARTICLE = re.compile(
    rf"\s?[°º%]|(?:e|de|ème)\b|,\d(?!\d*[°e])|\s+{part_names('paragraph')}\b(?!\s*\d)|\s+{_UNIT}\b"
)
_SUBDIVISIONS = re.compile(
    rf"(?:§§|{in_any(lambda language: language.judgments.paragraphs)})\s*\d+(?:er)?(?:,\s*\d+)*"
    rf"(?:\s*(?:{_JOINT}|{_THROUGH})\s*\d+)?"
)
_LIST_END = re.compile(rf"[.;:]\s+[A-ZÀ-Ý]|\b{_KINDS['article']}(?=\s)")
_LIST_REACH = 300
_BOOKED = re.compile(in_any(lambda language: language.judgments.code), re.IGNORECASE)


@dataclass(frozen=True)
class _Mention:
    kind: str
    head: str
    """`31`, `31bis`, `1675/4`, `xii.25`."""
    below: tuple[str, ...]
    """The numbers after dots."""
    paragraph: str | None
    span: Range
    since: str | None = None
    """Where the range that it closes began."""


def find_provision(provision: Provision, text: str) -> Range | None:
    name = provision.provision_number.strip() or provision.provision_number_key
    if (wanted := _wanted(name)) is None:
        return _find_unnumbered(name, text)
    # In the newer codes 5.58 is an article of book 5, not a paragraph of article 5.
    booked = bool(wanted.below and (len(wanted.below[0]) > 1 or _BOOKED.search(provision.parent_act_name)))
    return next((found.span for found in _mentions(text) if _names(found, wanted, booked)), None)


@lru_cache(maxsize=1024)
def _wanted(name: str) -> _Mention | None:
    return next(_mentions(name), None) or next(_mentions(f"article {name}"), None)


def _find_unnumbered(name: str, text: str) -> Range | None:
    """A whole act goes by its number (2010/64), anything else by its words."""
    number = re.search(r"\d+/\d+", name)
    pattern = number[0] if number else r"\W+".join(re.findall(r"\w+", name))
    found = re.search(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE) if pattern else None
    return found.span() if found else None


def _names(found: _Mention, wanted: _Mention, booked: bool) -> bool:
    if found.kind != wanted.kind:
        return False
    if found.head != wanted.head:
        return found.since is not None and _order(found.since) <= _order(wanted.head) <= _order(found.head)
    below = found.below or ((found.paragraph,) if found.paragraph and not booked else ())
    if booked and not below:
        return False
    return all(ours == theirs for ours, theirs in zip(wanted.below, below, strict=False))


def _order(head: str) -> tuple[str, list[int]]:
    return head.rpartition(".")[0], [int(number) for number in re.findall(r"\d+", head)]


def _mentions(text: str) -> Iterator[_Mention]:
    for keyword in _KEYWORD.finditer(text):
        if not (first := _NUMBER.match(text, keyword.end())):
            continue
        kind, plural = keyword.lastgroup or "", bool(_PLURAL.search(keyword[0]))
        mention = _mention(kind, first, keyword.start())
        yield mention
        low, _, high = mention.head.partition("-")
        if low.isdecimal() and high.isdecimal() and int(high) > int(low) and (plural or len(low) > 1):
            yield _Mention(kind, high, (), None, mention.span, since=low)  # 794-796, unlike 577-2.
        yield from _rest_of_list(text, mention, plural)


def _rest_of_list(text: str, previous: _Mention, plural: bool) -> Iterator[_Mention]:
    """After a plural, the act's name may stand between the numbers. After a singular, nothing may."""
    start = previous.span[1]
    stop = _LIST_END.search(text, start, start + _LIST_REACH)
    end = stop.start() if stop else start + _LIST_REACH
    lists = [found.span() for found in _SUBDIVISIONS.finditer(text, start, end)]
    for separator in _NEXT.finditer(text, start, end):
        adjacent = not text[previous.span[1] : separator.start()].strip(" ,\n")
        if not plural and not adjacent:
            return
        number = _NUMBER.match(text, separator.end())
        if not number or _NO_ARTICLE.match(text, number.end("head")):
            continue
        if any(first <= number.start() < last for first, last in lists):
            continue
        since = previous.head if separator["through"] and adjacent else None
        previous = _mention(previous.kind, number, number.start(), since)
        yield previous


def _mention(kind: str, number: re.Match[str], start: int, since: str | None = None) -> _Mention:
    head = re.sub(r"[\s*]", "", re.sub(_FIRST, "1", number["head"].lower()))
    head = re.sub(r"(?<=\d)(?:er|ste)", "", head)
    below = tuple(number["dotted"].split(".")[1:])
    return _Mention(kind, head, below, number["paragraph"], (start, number.end()), since)
