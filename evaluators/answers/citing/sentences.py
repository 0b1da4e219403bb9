"""Where the statements of an answer end, and which of its sentences are set aside."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from evaluators.answers.authorities.words import citing
from evaluators.answers.citing.quotations import BLOCK_SIGN
from evaluators.answers.citing.wording import blanked
from evaluators.answers.citing.written import Written
from evaluators.languages import in_any, phrase, words_of
from evaluators.text.markdown import signs
from evaluators.text.modals import modals
from evaluators.text.statements import Aside, Part, statements
from evaluators.text.words import Range, stop_words, words

_NEGATION = in_any(lambda language: language.grammar.negation)
_ABOUT_THE_SOURCES = re.compile(
    rf"(?:\w+[,:]\s)?{citing('given_sources')}\s(?:\w+\s){{0,2}}(?i:{_NEGATION})\b"
)
_ADVICE_HEADING = re.compile(rf"(?:\w{{1,4}}[.)]\s)?{citing('advice_heading')}:?")
STOPS, _NO_STOPS = ".!?…", "\ue000\ue001\ue002\ue003"
_MASKED, _UNMASKED = str.maketrans(f"{STOPS}\r\n", f"{_NO_STOPS}  "), str.maketrans(_NO_STOPS, STOPS)
_LEADS_TO_A_QUOTATION = re.compile(r":(?:[*_]|\s?\[[^\]\n]{1,40}\])*+(\s[\s>]*+)[*_]*(?:[“„«»\"‘']\s?)?\Z")
_BLANKS = re.compile(" *")


def cut(
    text: str, citations: Sequence[Written], quoted: Sequence[Range], apart: Sequence[Range], language: str
) -> tuple[list[Part | Aside], set[int]]:
    """Cut a text into statements and asides. Also return the starts of advice that is checked anyway."""
    starts = sorted([*(one.span[0] for one in citations), *(start for start, _ in quoted)])
    joined = _kept_together(text, citations, quoted)
    spaced = blanked(joined, [*apart, *signs(text)]).translate(_UNMASKED)
    found: list[Part | Aside] = []
    heading, advice = "", set[int]()
    for one in statements(joined, apart):
        start, end = one.span if isinstance(one, Aside) else (one.start, one.end)
        reach = end + len(_BLANKS.findall(spaced, end, end + 10)[0])
        cites = bisect_right(starts, start - 1) < bisect_right(starts, reach - 1)
        if isinstance(one, Part):
            added = tuple((at, words.translate(_UNMASKED)) for at, words in one.added)
            one = Part(start, one.spaced.translate(_UNMASKED), added)
            if _ABOUT_THE_SOURCES.match(one.text):
                one = Aside("chat", (start, end), one.text)
            elif _ADVICE_HEADING.fullmatch(heading) and _advises(one.text, language):
                advice.add(start)
                if not (cites or any(map(str.isdigit, one.spaced))):
                    one = Aside("advice", (start, end), one.text)
        elif one.kind == "advice" and cites:
            advice.add(start)
            one = Part(start, spaced[start:end])
        else:
            heading = one.text if one.kind == "heading" else heading
            one = replace(one, text=one.text.translate(_UNMASKED))
        found.append(one)
    return found, advice


def _kept_together(text: str, citations: Sequence[Written], quoted: Sequence[Range]) -> str:
    """Mask what would end a statement in a citation or a quotation, or between that and its lead-in."""
    characters, bare = list(text), BLOCK_SIGN.sub(lambda sign: " " * len(sign[0]), text)
    for start, end in quoted:
        characters[start:end] = bare[start:end].translate(_MASKED)
        lead = _LEADS_TO_A_QUOTATION.search(text, max(0, start - 100), start)
        if lead and text[text.rfind("\n", 0, lead.start()) + 1] != "#":
            characters[slice(*lead.span(1))] = " " * len(lead[1])
    for at in (at for one in citations for at in range(one.span[0], one.span[1] - 1) if text[at] == "."):
        characters[at] = _NO_STOPS[0]
    return "".join(characters)


def _advises(text: str, language: str) -> bool:
    """Tell "Ask for the logbook" and "You should ask" from a sentence on the law under the same heading."""
    known, opening = words_of(language), words(text)[:3]
    if phrase(f"{known.citing.ours}\n{known.citing.advises}").search(text):
        return True
    has_verb = modals(" ".join(opening), language) or phrase(known.grammar.to_be).search(" ".join(opening))
    return not has_verb and stop_words(language).isdisjoint(opening[:1])
