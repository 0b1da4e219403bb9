"""The names of acts and cases in a text, also of those that are not among its sources."""

import re
from collections.abc import Iterator

from evaluators.answers.authorities.identity import date_key
from evaluators.answers.authorities.library import Library
from evaluators.answers.authorities.numbers import celex_key, is_of_an_act, numbers
from evaluators.answers.authorities.words import (
    COURT,
    DATE,
    PUBLICATION,
    SHORT_NAMES,
    SMALL_WORDS,
    citing,
    telling_words,
    whole,
)
from evaluators.answers.citing.scan import HIDDEN, TAKEN, Scan
from evaluators.answers.citing.written import BackReference, Mention, Name, Pinpoint
from evaluators.files.provisions.patterns import any_of
from evaluators.languages import in_any
from evaluators.text.words import Range, stop_words

_ACT_NAME = re.compile(rf"(?<![\w-]){in_any(lambda language: language.citing.act_name)}(?![\w-])")
_SAME_ACT = re.compile(rf"{citing('same')}\s?({citing('regulation', 'directive', 'other_act')})(?!-)")
_SAME_CASE = re.compile(rf"{citing('same')}\s?({citing('decision')})(?!-)")
_CAPITALS = r"(?!(?:AI|IA|KI|IT|EU|UE|[IVXL]+)\b(?!-))[A-Z][A-Za-zäöü]*[A-Z][a-z]?(?:-[A-Z]+)?(?![\w-])"
_BEFORE_PROVISION = re.compile(rf"(?<![\w-])({_CAPITALS}),?\s+$")
_DEFINITION = re.compile(
    rf"\s*\((?:[^()\n]{{0,60}}?[“\"‘'«„]\s?([^()“”\"‘’'«»„\n]{{2,40}}?)\s?[”\"’'»“]"
    rf"|(?:{citing('hereinafter')}[\s:]*)*({_CAPITALS}))\s?\)"
)
_CASE_DEFINITION = re.compile(
    rf"\s*\((?:{citing('hereinafter')}[\s:]*){{0,2}}[“\"‘'«„]\s?([^()“”\"‘’'«»„\n]{{2,40}}?)\s?[”\"’'»“]\)"
)
_WORD = rf"(?:(?:[^\W\d_]{{1,4}}\.)+(?=\s?[^\W\d]|,)|[\w&](?:[\w&’']|-(?!{citing('decision')}))*+)"
_COURT = in_any(lambda language: language.judgments.deciding_court)
_CAPITALISED = rf"(?=[A-ZÀ-ÖØ-ÞĀ-Ž]){_WORD}"
_RUN = rf"{_CAPITALISED}(?:(?!\s{whole(_COURT)})(?:\s(?:&|[a-z]{{1,3}}[./]?)){{0,2}}\s{_CAPITALISED}){{0,7}}"
_OF = rf"(?!(?:in|to)\s){any_of('of')}\s?"
_KIND = citing("regulation", "directive", "other_act")
_AFTER_PROVISION = re.compile(
    rf"(?:,?\s+(?P<of>{_OF})|\s+|,\s+(?={_CAPITALS}))(?!{PUBLICATION})(?:"
    rf"(?P<qualifier>(?:{_CAPITALISED}\s+){{0,4}}?)"
    rf"(?:(?P<short>{_CAPITALS}(?:\s[IVX]{{1,4}}(?=[,.;)]))?)|{TAKEN})"
    rf"|(?P<numbered>(?:{_KIND}|{_RUN})\.?\s(?:{citing('filler')}\s?|\(\w+\)\s)?\d+[/-]\d[\w/-]*)"
    rf"|(?P<unsure>(?:{_KIND}|{_RUN})\s{_OF}(?:{DATE})"
    rf"|{_RUN}(?:\s{_KIND}|(?=\s?[;)\]]|[.,](?!\s?\d)|$))))",
    re.M,
)
_NO_OTHER_ACT = re.compile(rf"{_KIND}|Europ\w+")
_HAS_ITS_OWN = re.compile(rf"\s{_OF}[A-Z{TAKEN}]")
_OPINION = re.compile(rf"{citing('opinion')}(?:\s(?!{citing('decision')}){_CAPITALISED}(?:-\w+)?){{0,3}}")
_UNKNOWN_WORK = re.compile(
    rf"[(\[{HIDDEN}]\s*(?:{citing('signal')}\s+)?([A-Z][^()\[\];\n{TAKEN}{HIDDEN}]+),\s+$"
)
_CELEX = re.compile(r"\b(?:(?i:celex)[\s:]+(?:n[or]\.?\s)?)?(\d{5}[A-Z]{1,2}\d{4})\b")
_BETWEEN = (
    rf"(?:\s*\([^(){TAKEN}\n]{{1,70}}\))?(?:[\s,(–—]|{PUBLICATION}|{citing('decision', 'court_paragraph')}"
    rf"|{DATE}|{any_of('of')}(?=\s\d))*+$"
)
_BEFORE_ANCHOR = re.compile(rf"(?<![\w’'-])({_RUN}){_BETWEEN}")
_ALL_BEFORE_ANCHOR = re.compile(
    rf"(?:^|(?<=[(\[;:{TAKEN}{HIDDEN}]))\s*({_WORD}(?:\s{_WORD}){{0,9}}?){_BETWEEN}"
)
_WORD_BEFORE_ANCHOR = re.compile(rf"(?<![\w’'-])({_WORD}){_BETWEEN}")
_PARTIES = re.compile(rf"(?<![\w’'-]){_RUN}\s{citing('versus')}\s(?:the\s)?{_RUN}")
_CAPITALS_RUN = re.compile(rf"(?<![\w’'-]){_RUN}")
_THEN_THE_COURT = re.compile(rf"[\s,(){TAKEN}]+(?:[a-z]+\s+){{0,2}}{whole(_COURT)}")
_AFTER_A_CITATION = re.compile(rf"(?:{TAKEN},?\s+(?:{any_of('of')}\s+)?|{citing('decision')}\s+)$")
_SPEAKS = re.compile(rf"[\s-]{citing('decision')}|\s(?:[a-z]+\s)?{citing('holds', 'states_that')}")
_LEADS_A_CASE = re.compile(rf"(?:{whole('in|dans')}|{citing('decision', 'signal')})\s+$")
_OPENS = re.compile(
    rf"(?:^|[(\[;:.{TAKEN}{HIDDEN}])[\s,]*(?:{citing('signal', 'decision', 'court')}[\s,]*)*+$"
)
_DATED = re.compile(rf"(?:{COURT}|{citing('decision', 'court')}),?\s(?:{citing('filler')}\s)?({DATE})")
_NO_NAME = re.compile(rf"(?:{citing('signal', 'decision', 'court', 'filler')}[\s,]*)*+")
_REACH = 160


def take_numbers(scan: Scan) -> None:
    for number in numbers(scan.rest):
        scan.take(Name(number.span, not is_of_an_act(number.key), number.key))
    for match in scan.matches(_CELEX):
        if key := celex_key(match[1]):
            scan.take(Name(match.span(), not is_of_an_act(key), key))
    for match in scan.matches(_OPINION):
        scan.take(Name(match.span(), is_case=True, role="opinion"))


def take_act_names(scan: Scan, library: Library) -> None:
    """Take the names that are known, then those that have the shape of one, then what the text defines."""
    for key, pattern in SHORT_NAMES.items():
        for match in scan.matches(pattern):
            scan.take(Name(match.span(), is_case=False, key=("act", key)))
    _take_each(scan, [name for authority in library.wholes for name in authority.identity.short_names])
    for match in scan.matches(_ACT_NAME):
        start = _after_small_words(scan.rest, match.span())
        if _ACT_NAME.fullmatch(scan.rest, start, match.end()):
            scan.take(Name((start, match.end()), is_case=False))
    defined = []
    for name in [mention for mention in scan.found if isinstance(mention, Name) and not mention.is_case]:
        if (definition := _DEFINITION.match(scan.plain, name.span[1])) and definition.lastindex:
            span = definition.span(definition.lastindex)
            defined.append(scan.plain[slice(*span)])
            scan.take(Name((span[0], definition.end()), is_case=False, role="definition"))
    _take_each(scan, [name for name in defined if not _SAME_ACT.fullmatch(f"the {name}")])
    rest = scan.rest
    for pinpoint in [mention for mention in scan.found if isinstance(mention, Pinpoint)]:
        for name in _acts_beside(pinpoint, rest):
            if not library.by_parties(rest[slice(*name.span)]):
                scan.take(name)
    for match in scan.matches(_SAME_ACT):
        scan.take(Name(match.span(1), is_case=False, role="kind"))


def _acts_beside(pinpoint: Pinpoint, text: str) -> Iterator[Name]:
    """Find the name of an act beside a provision, so that the provision isn't looked for in another act."""
    start, end = pinpoint.span
    after = None if pinpoint.of_a_judgment else _AFTER_PROVISION.match(text, end)
    if after and pinpoint.is_part and not (after["of"] and after["short"]):
        return
    for group in ("qualifier", "short", "numbered", "unsure"):
        if after and (words := (after[group] or "").rstrip()):
            span = after.start(group), after.start(group) + len(words)
            if not (_NO_NAME.fullmatch(words) or _NO_OTHER_ACT.fullmatch(words)):
                yield Name(span, is_case=False, role="name" if group in ("short", "numbered") else "unsure")
    before = None if after or pinpoint.is_part else _BEFORE_PROVISION.search(text, max(0, start - 30), start)
    if before and not _NO_NAME.fullmatch(before[1]):
        yield Name(before.span(1), is_case=False)


def take_case_names(scan: Scan, library: Library, language: str) -> None:
    """A party's name is a case's name only where it is set as one: in italics, or beside a number."""
    for match in scan.matches(_DATED):
        if key := date_key(match[1]):
            scan.take(Name(match.span(1), is_case=True, key=key))
    rest = scan.rest
    for anchor in sorted(filter(_may_follow_a_case, scan.found), key=lambda mention: mention.span):
        if span := _name_before(rest, anchor, scan, library, language):
            scan.take(Name(span, is_case=True))
        elif isinstance(anchor, Pinpoint) and anchor.is_part:
            work = _UNKNOWN_WORK.search(rest, max(0, anchor.span[0] - _REACH), anchor.span[0])
            if work and telling_words(work[1]) and not _PARTIES.search(work[1]):
                scan.take(Name(work.span(1), is_case=True, role="unsure"))
    for match in scan.matches(_PARTIES):
        scan.take(Name((_after_small_words(scan.rest, match.span()), match.end()), is_case=True))
    cited = [set(telling_words(scan.text[slice(*m.span)])) for m in scan.found if _is_a_case_name(m)]

    def is_known(name: str) -> bool:
        own = set(telling_words(name))
        return bool(own) and (any(own <= other for other in cited) or bool(library.by_parties(name)))

    for start, end in scan.italics:
        name, led = scan.rest[start:end], _LEADS_A_CASE.search(scan.rest, max(0, start - 30), start)
        if is_known(name) or (led and name[0].isupper() and len(name) < 80):
            scan.take(Name((start, end), is_case=True))
    for match in scan.matches(_CAPITALS_RUN):
        start, end = _after_small_words(scan.rest, match.span()), match.end()
        if _is_set_as_a_case(scan.rest, (start, end), cited, is_known(scan.rest[start:end])):
            scan.take(Name((start, end), is_case=True))
    for case in [mention for mention in scan.found if isinstance(mention, Name) and mention.is_case]:
        if definition := _CASE_DEFINITION.match(scan.plain, case.span[1]):
            scan.take(Name((definition.start(1), definition.end()), is_case=True, role="definition"))
    for match in scan.matches(_SAME_CASE):
        scan.take(Name(match.span(1), is_case=True, role="kind"))


def _is_set_as_a_case(text: str, span: Range, cited: list[set[str]], is_known: bool) -> bool:
    """Tell "in Raku the Court held" and "Raku confirms" from "Raku sold furnaces"."""
    (start, end), own = span, set(telling_words(text[slice(*span)]))
    before = text[max(0, start - 30) : start]
    if own and _LEADS_A_CASE.search(before) and (_THEN_THE_COURT.match(text, end) or own in cited):
        return True
    return is_known and bool(_AFTER_A_CITATION.search(before) or _SPEAKS.match(text, end))


def follows_a_case(text: str, at: int, library: Library) -> bool:
    """Tell whether the name or the number of a case stands just before this offset."""
    before = text[max(0, at - _REACH) : at].rstrip(" ,)")
    name = _BEFORE_ANCHOR.search(before)
    return before.endswith(TAKEN) or bool(name and library.by_parties(name[1]))


def _is_a_case_name(mention: Mention) -> bool:
    return isinstance(mention, Name) and mention.is_case and mention.key is None and mention.role == "name"


def _may_follow_a_case(mention: Mention) -> bool:
    if isinstance(mention, Name):
        return mention.is_case and mention.key is not None and mention.key[0] != "date"
    return isinstance(mention, BackReference) or (isinstance(mention, Pinpoint) and mention.fits_a_case)


def _name_before(text: str, anchor: Mention, scan: Scan, library: Library, language: str) -> Range | None:
    at = anchor.span[0]
    if isinstance(anchor, Pinpoint) and _HAS_ITS_OWN.match(text, anchor.span[1]):
        return None
    reach = max(at - _REACH, text.rfind("\n", 0, at) + 1)
    # A word before "ibid." or a section sign is the name of a case only if that is among the sources.
    may_be_absent = scan.text[at] != "§" and not (isinstance(anchor, BackReference) and anchor.is_last)
    for start, end in scan.italics:
        if reach <= start < end <= at and re.match(_BETWEEN, text[end:at]):
            name = text[start:end]
            looks_like_one = may_be_absent and name[0].isupper() and telling_words(name)
            return (start, end) if looks_like_one or library.by_parties(name) else None
    before = text[reach:at]
    for pattern in (_ALL_BEFORE_ANCHOR, _BEFORE_ANCHOR, _WORD_BEFORE_ANCHOR):
        if not (match := pattern.search(before)):
            continue
        start, end = _after_small_words(before, match.span(1)), match.end(1)
        name, opens = before[start:end], bool(_OPENS.search(before, 0, start))
        is_set = opens or _LEADS_A_CASE.search(before, 0, start)
        prose = [word for word in name.split() if word.islower() and len(word) > 3]
        if pattern is _ALL_BEFORE_ANCHOR and prose and not stop_words(language).isdisjoint(name.split()):
            continue
        in_brackets = before.count("(", end) > before.count(")", end)
        # In "… by the railway company (C-1/23)", no name stands before the bracket.
        if not telling_words(name) or (in_brackets and not is_set):
            continue
        is_plain = isinstance(anchor, Name) or (is_set and not in_brackets)
        if pattern is _ALL_BEFORE_ANCHOR and (in_brackets or (prose and not opens)):
            continue
        if library.by_parties(name) or (may_be_absent and is_plain and name[0].isupper()):
            return reach + start, reach + end
    return None


def _after_small_words(text: str, span: Range) -> int:
    """Return where a name starts after the words that only lead up to it: "In", "See", "Under the"."""
    start, end = span
    while start < end:
        lead = _NO_NAME.match(text, start, end)
        word = re.compile(r"([^\W\d]+)\s+").match(text, start, end)
        if lead and lead.end() > start and not text[start : lead.end()].strip().isupper():
            start = lead.end()
        elif word and word[1].lower() in SMALL_WORDS and not word[1].isupper():
            start = word.end()
        else:
            break
    return start


def _take_each(scan: Scan, names: list[str]) -> None:
    for name in sorted(set(names), key=len, reverse=True):
        spelled = r"\s+".join(map(re.escape, name.split()))
        pattern = re.compile(rf"(?<![\w-]){spelled}(?:e?s)?(?![\w-])", re.I if " " in name else 0)
        for match in scan.matches(pattern):
            scan.take(Name(match.span(), is_case=False))
