"""What a source is called, read from its own opening and never from its file's name."""

import re
from dataclasses import dataclass
from itertools import takewhile

from evaluators.answers.authorities.numbers import REPORT, Key, celex_key, is_of_an_act, numbers, report_key
from evaluators.answers.authorities.words import DATE, SHORT_NAMES, ActKind, citing, kind_of, telling_words
from evaluators.document import Block, Document
from evaluators.files.provisions import find_references
from evaluators.languages import LANGUAGES
from evaluators.text.measures import measures
from evaluators.text.words import shortened

_HEAD, _CAPTION = 150, 200
"""The opening is so many blocks at most, and a line of a caption so many characters."""
_VERSUS = re.compile(rf"(?:^|\s){citing('versus')}(?:\s[^\W\da-z]|$)")
_ACT_WORD = re.compile(rf"(?:\S+\s+){{0,3}}?{citing('regulation', 'directive', 'other_act')}")
_CASE_LINE = re.compile(rf"(?:\S+\s+){{0,2}}?{citing('decision')}")
_NAME_IN_BRACKETS = re.compile(r"\(([^()]{2,80})\)\s*$")
_DATE = re.compile(DATE)
_OPINION = re.compile(citing("opinion"))


@dataclass(frozen=True)
class Identity:
    is_case: bool = False
    is_opinion: bool = False
    """It is an Advocate General's Opinion, which has the same number and parties as the judgment."""
    keys: frozenset[Key] = frozenset()
    name: str = ""
    """How a citation would name it. Empty if its opening gives no name."""
    kind: ActKind | None = None
    short_names: tuple[str, ...] = ()
    """The names that an act gives itself: "Rome I", "KSchG"."""
    title_words: tuple[str, ...] = ()
    """The telling words of an act's title, or of a case's parties."""


def identity_of(document: Document, given_title: str = "") -> Identity:
    """`given_title` is a context's, which counts as its first line."""
    opening = takewhile(_is_before_the_text, (block for block in document.blocks[:_HEAD] if block.text))
    lines = [" ".join(text.split()) for text in (given_title, *(block.text for block in opening)) if text]
    headings = [block.text for block in document.blocks[:5] if block.kind == "h1"]
    caption = [line for line in lines if len(line) <= _CAPTION]
    keys = list(filter(None, map(celex_key, lines[:4])))
    own = [number.key for line in caption[:3] for number in numbers(line)]
    has_parties = any(map(_VERSUS.search, caption[:12])) and not any(map(kind_of, headings))
    is_judgment = any(block.role for block in document.blocks)
    if is_judgment or not all(map(is_of_an_act, keys or own[:1])) or (has_parties and not (keys or own)):
        return _case(caption, keys)
    return _act(lines[:12], [*filter(None, [given_title]), *headings], keys)


def date_key(text: str) -> Key | None:
    """Return the key of the first date in a text, in whichever language it is written."""
    found = _DATE.search(text)
    dates = (m for code in LANGUAGES for m in (measures(found[0], code) if found else ()) if m.kind == "date")
    return next((("date", str(m.value)) for m in dates if found and m.end - m.start == len(found[0])), None)


def _is_before_the_text(block: Block) -> bool:
    return not block.place or block.place[-1][0] in ("part", "title", "chapter", "section")


def _case(caption: list[str], keys: list[Key]) -> Identity:
    lines = [line for line in caption if line[0].isalnum() or line[0] in "(["]
    written = []
    for at, line in enumerate(lines):
        found = [number for number in numbers(line) if not is_of_an_act(number.key)]
        # Further down, only the line that opens with "In Case" is about this case.
        if at < 12 or _CASE_LINE.match(line):
            keys += [number.key for number in found] + list(map(report_key, REPORT.finditer(line)))
            written += [line[slice(*number.span)] for number in found]
    dated = (date_key(line) for line in lines[:12] if len(line) < 90)
    parties = [line for line in lines if line[0].isupper() or _VERSUS.search(line) or len(line) < 40]
    versus = next((at for at, line in enumerate(lines) if _VERSUS.search(line)), None)
    name = "" if versus is None else lines[versus]
    if versus and len(name.split()) == 1:
        name = " ".join(shortened(line.rstrip(","), 45) for line in lines[versus - 1 : versus + 2])
    return Identity(
        is_case=True,
        is_opinion=any(map(_OPINION.match, lines[:4])),
        keys=frozenset([*keys, *filter(None, dated)]),
        name=written[0].replace("‑", "-") if written else shortened(name, 80),
        title_words=tuple(telling_words(" , ".join(parties))),
    )


def _act(lines: list[str], headings: list[str], keys: list[Key]) -> Identity:
    """An act's title is a heading, or the first line that opens with a word such as "Regulation"."""
    titled = (at for at, line in enumerate(lines) if _is_a_title(line, at))
    at = next(titled, None)
    title = [] if at is None else [lines[at], *takewhile(_goes_on, lines[at + 1 : at + 3])]
    named = [heading for heading in headings if not (celex_key(heading) or _only_a_provision(heading))]
    first = next(iter(title or named), "")
    own = [number for number in numbers(first)[:1] if number.span[0] < 40]
    keys += [number.key for number in own]
    if not keys:
        keys += [("act", key) for key, name in SHORT_NAMES.items() if name.match(first.removeprefix("EU "))]
    short = [found[1] for line in (*title, *named) if (found := _NAME_IN_BRACKETS.search(line))]
    short = [name for name in short if (name[0].isupper() and not _DATE.search(name)) or kind_of(name)]
    plain = _NAME_IN_BRACKETS.sub("", first).strip()
    if not own and 0 < len(plain) <= 80 and not find_references(plain):
        short.append(plain)
    name = first[slice(*own[0].span)].capitalize() if own else next(iter(short), "")
    return Identity(
        keys=frozenset(keys),
        name=re.sub(r"(?<=[(/])[a-z]{2,3}\b", lambda body: body[0].upper(), name).replace(" no ", " No "),
        kind=kind_of(first),
        short_names=tuple(dict.fromkeys(short)),
        title_words=tuple(telling_words(" ".join(map(_without_other_acts, [*title, *named])))),
    )


def _is_a_title(line: str, at: int) -> bool:
    numbered = any(number.span[0] < 30 and is_of_an_act(number.key) for number in numbers(line[:80]))
    if numbered and _ACT_WORD.match(line):
        return line.isupper() or not line.endswith((".", ":", ";", ","))
    return at < 3 and len(line) <= 80 and line[-1] not in ".:;," and ":" not in line and bool(kind_of(line))


def _goes_on(line: str) -> bool:
    """A title runs on over lines that open in lower case: "of 5 April 1993", "on unfair terms"."""
    return line[0].islower()


def _only_a_provision(heading: str) -> bool:
    return any(reference.start == 0 for reference in find_references(heading))


def _without_other_acts(line: str) -> str:
    """Cut a title where it starts to list the acts that it amends."""
    return line[: next((number.span[0] for number in numbers(line) if number.span[0] > 40), len(line))]
