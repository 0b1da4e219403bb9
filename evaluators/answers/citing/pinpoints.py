"""Pinpoints: references to provisions, and the forms that only citations have, such as "at [42]"."""

import re
from collections.abc import Callable
from itertools import groupby

from evaluators.answers.authorities.numbers import REPORT, report_key
from evaluators.answers.authorities.words import citing
from evaluators.answers.citing.scan import TAKEN, Scan
from evaluators.answers.citing.written import BackReference, Name, Onward, Pinpoint
from evaluators.document import Place
from evaluators.files.provisions import Reference, find_references
from evaluators.files.provisions.patterns import any_of, roman_value

_THROUGH = rf"\s?[-–‑]\s?|\s{any_of('through')}\s"
_ALSO = rf",?\s{any_of('also')}\s|,\s?"
_FOLLOWING = rf"\s?{citing('following')}"
_NO_AMOUNT = rf"(?![\d/%]|[.,]\d|\.?\s{any_of('counted')}(?!\w)|\s[A-Z]\.)"
_ENTRY = re.compile(rf"({_THROUGH})?\[?(\d+)\]?({_FOLLOWING})?")


def _listed(number: str) -> str:
    return rf"{number}(?:{_FOLLOWING}|(?:{_THROUGH}|{_ALSO}){number}{_NO_AMOUNT}){{0,30}}"


_PLAIN, _SQUARE = _listed(r"\d{1,4}"), _listed(r"\[\d{1,3}\]")
_AT_SQUARE = re.compile(rf"(?:(?:{citing('court_paragraph')}|{any_of('paragraph')})\s*){{1,3}}{_SQUARE}")
_BARE_SQUARE = re.compile(_SQUARE)
_PARAGRAPHS = re.compile(
    rf"(?:(?P<own>(?!at\b){citing('court_paragraph')})|{citing('point')})\s?{_PLAIN}(?![\w(])"
)
_MORE = re.compile(rf"(?:{_FOLLOWING}|(?:{_THROUGH}|{_ALSO})\d{{1,3}}{_NO_AMOUNT}(?=\s?[,;.)\]]|$))+")
_BARE_NUMBER = re.compile(
    rf",?\s+(?P<word>(?:at|{any_of('inner_point')})\s?)?\*?(?P<numbers>{_PLAIN}){_NO_AMOUNT}"
    r"(?:\s(?:&\s)?nn?\.\s?\d+)?(?P<last>(?=\s?[,;.)\]]|$))?",
    re.M,
)
_IN_THE_RULING = re.compile(
    rf"(?<!\w){any_of('ruling')},?\s{any_of('point', 'paragraph', 'inner_point')}\s?(\d\d?)(?!\d)"
)
_RANGE = re.compile(r"\D+\d+\s?[-–‑]\s?\d+")
_ROMAN_PARAGRAPH = re.compile(r"\s([IVX]{1,4})(?:\s(\d))?(?:\sNr\.\s?(\d+))?(?=\s[A-Z]\w*[A-Z])")
_SHORT_SECTION = re.compile(rf"(?<![\w’'.])(?:ss?\.?)(?=\s\d)|(?<={TAKEN})\s(?=\d+\.\d)")
_AGAIN = re.compile(citing("again"))
_EARLIER = re.compile(citing("earlier"))


def take_square_paragraphs(scan: Scan, is_a_paragraph: Callable[[int], bool]) -> None:
    """Take "at [42]". Without "at" it may be a marker, which `is_a_paragraph` decides by its offset."""
    for pattern in (_AT_SQUARE, _BARE_SQUARE):
        for match in scan.matches(pattern):
            if pattern is _AT_SQUARE or is_a_paragraph(match.start()):
                scan.take(Pinpoint(match.span(), _paragraphs(match[0]), of_a_judgment=True))


def take_pinpoints(scan: Scan) -> None:
    for match in scan.matches(_EARLIER):
        note = re.search(r"\d+", match[0])
        scan.take(BackReference(match.span(), is_last=False, note=note[0] if note else None))
    for match in scan.matches(_AGAIN):
        scan.take(BackReference(match.span()))
    for match in scan.matches(_IN_THE_RULING):
        scan.take(Pinpoint(match.span(), (Reference((("ruling", ""), ("point", match[1]))),)))
    for match in scan.matches(_PARAGRAPHS):
        scan.take(Pinpoint(match.span(), _paragraphs(match[0]), of_a_judgment=bool(match["own"])))
    # "s. 5" and the "370.4" of "12 CFR 370.4" are read as if they had a section sign.
    rest = _SHORT_SECTION.sub(lambda match: "§".rjust(len(match[0])), scan.rest)
    for _, alike in groupby(find_references(rest), key=lambda reference: (reference.start, reference.end)):
        scan.take(_extended(list(alike), rest))
    for match in scan.matches(REPORT):
        scan.take(Name(match.span(), is_case=True, key=report_key(match)))


def take_bare_numbers(scan: Scan) -> None:
    """Take the number after a case or an "ibid." that doesn't say whether it is a page or a paragraph."""
    rest = scan.rest
    for mention in list(scan.found):
        is_case = isinstance(mention, Name) and mention.is_case and mention.role == "name"
        bare = (is_case or isinstance(mention, BackReference)) and _BARE_NUMBER.match(rest, mention.span[1])
        if not bare:
            continue
        ranges = [(int(r.place[0][1]), int((r.last or r.place)[0][1])) for r in _paragraphs(bare["numbers"])]
        in_a_report = isinstance(mention, Name) and mention.key is not None and mention.key[0] == "report"
        is_a_year = ranges[0][0] > 999 and not bare["word"]
        if in_a_report or bare["word"] or (bare["last"] is not None and not is_a_year):
            pages = [n for first, last in ranges for n in (*range(first, min(last, first + 20)), last)]
            scan.take(Pinpoint((bare.start("numbers"), bare.end()), pages=tuple(pages), of_a_judgment=True))


def _extended(references: list[Reference], text: str) -> Pinpoint:
    """Add what citations put after a reference: "et seq.", more numbers, or the "III" of "§ 1 III BGB"."""
    start, end, place = references[0].start, references[0].end, references[-1].place
    start += len(text[start:end]) - len(text[start:end].lstrip())
    if len(place) == 1 and place[0][0] == "paragraph" and _RANGE.fullmatch(text, start, end):
        references = list(_paragraphs(text[start:end]))
    if re.search(r"[\s-]\d+\)$", text[start:end]):  # The bracket closes the citation.
        return Pinpoint((start, end - 1), tuple(references))
    if len(place) == 1 and place[0][0] in ("paragraph", "point") and (more := _MORE.match(text, end)):
        return Pinpoint((start, more.end()), _paragraphs(text[start : more.end()]))
    if len(place) == 1 and (roman := _ROMAN_PARAGRAPH.match(text, end)):
        inner: Place = (
            ("paragraph", str(roman_value(roman[1]))),
            ("sentence", roman[2]),
            ("point", roman[3]),
        )
        whole = (*place, *(step for step in inner if step[1]))
        return Pinpoint((start, roman.end()), (*references[:-1], Reference(whole)))
    return Pinpoint((start, end), tuple(references))


def _paragraphs(written: str) -> tuple[Reference, ...]:
    found: list[Reference] = []
    for through, number, following in _ENTRY.findall(written):
        if through and found:
            first = found[-1].place[0][1]
            # "441-47" leaves out the figures that stay the same.
            last = first[: max(0, len(first) - len(number))] + number
            found[-1] = Reference(found[-1].place, (("paragraph", last),))
        elif following:
            last = str(int(number) + (1 if following.strip() == "f." else 2))
            found.append(Onward((("paragraph", number),), (("paragraph", last),)))
        else:
            found.append(Reference((("paragraph", number),)))
    return tuple(found)
