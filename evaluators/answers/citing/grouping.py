"""Joins neighbouring names and pinpoints into citations, and tells which stand apart from the wording."""

import re
from collections.abc import Iterable, Sequence

from evaluators.answers.authorities.words import COURT, DATE, PUBLICATION, citing
from evaluators.answers.citing.scan import TAKEN
from evaluators.answers.citing.written import BackReference, Marker, Mention, Name, Pinpoint, Written
from evaluators.files.provisions.patterns import any_of
from evaluators.text.words import Range, words

_SMALL = citing("signal", "decision", "court", "filler", "hereinafter", "same", "together", "following")
_INTRODUCES = citing("signal", "court", "decision")
_ASIDE = r"\([^()\n]{1,70}\)"
_WITHIN = re.compile(rf"(?:{_ASIDE}|{DATE}|{_SMALL}|{PUBLICATION}|[ ,()\[\]–—“”\"‘’'«»„-])*+")
# The Dutch for "or" is the English "of".
_ALSO = re.compile(rf",?\s*(?!of\b)(?:(?<!\w){any_of('also')}|{citing('together')})\s*(?:{_SMALL}\s?)?")
_OF = re.compile(rf",?\s*(?:{any_of('of')}\s*)?(?:{_SMALL}\s*)*+")
_SUBJECT = re.compile(rf"\s{citing('subject')}\s[^,;.()\d\n]{{3,120}},\s+")
_EXPLAINS = re.compile(rf"\((?!{citing('signal')})[a-z]+ing\s")
"""What an American citation says of its case, "(holding that …)", is a statement of its own."""
_RUN = re.compile(
    rf"(?:{TAKEN}|{DATE}|{COURT}|{_SMALL}|{PUBLICATION}"
    rf"|(?<={TAKEN})(?:\s*(?!{_EXPLAINS.pattern})\([^(){TAKEN}\n]{{1,70}}\))++|[ ,;:–—-])++"
)
_BRACKETS = re.compile(rf"[(\[]((?:[^()\[\]\n]|\([^(){TAKEN}\n]*\))*+)(?:[)\]]|(?=[.\n]|$))")
_SENTENCE_START = re.compile(r"(?:[.!?][”\"’'»“)]*|\||^\s*(?:[-*+•]|\d+[.)])?)\s*$", re.M)
_REMARK = 6
"""So many other words may stand in the brackets around a citation."""


def grouped(mentions: Iterable[Mention], text: str) -> list[Written]:
    """`text` is without its emphasis."""
    ordered = sorted(mentions, key=lambda mention: mention.span)
    found: list[Written] = []
    for at, mention in enumerate(ordered):
        following = ordered[at + 1] if at + 1 < len(ordered) else None
        if found and _joins(found[-1], mention, following, text):
            found[-1].mentions.append(mention)
        else:
            found.append(Written([mention]))
    return [one for one in found if one.pinpoints or one.refers_back or one.marker or _is_a_name(one)]


def mark_formal(citations: Sequence[Written], text: str) -> list[Range]:
    """Mark the citations that stand apart, and return the stretches that hold nothing else."""
    characters = list(text)
    for one in citations:
        characters[slice(*one.span)] = TAKEN * (one.span[1] - one.span[0])
        # A citation may have taken one of two brackets: "Planet49 (C-673/17", "(Article 6, point a)".
        own = text[slice(*one.span)]
        if own.count("(") > own.count(")") and (
            end := re.compile(r"[^()\n]{0,30}\)").match(text, one.span[1])
        ):
            characters[slice(*end.span())] = TAKEN * len(end[0])
    masked = "".join(characters)
    stretches = [one.span for one in citations if one.marker]
    for match in _BRACKETS.finditer(masked):
        run = _RUN.match(match[1])
        if run and TAKEN in run[0] and len(words(_RUN.sub(" ", match[1]))) <= _REMARK:
            closed = match[0][-1] in ")]"
            last = masked.rindex(TAKEN, *match.span()) + 1
            stretches.append((match.start(), last if text[last - 1] == ")" and not closed else match.end()))
    for run in _RUN.finditer(masked):
        if TAKEN in run[0] and (stretch := _apart(run, text)):
            stretches.append(stretch)
    covered = {at for stretch in stretches for at in range(*stretch)}
    for one in citations:
        one.formal = one.span[0] in covered
    return sorted(stretches)


def _apart(run: re.Match[str], text: str) -> Range | None:
    """Find a sentence that is only a citation, or a citation that follows its sentence after a comma."""
    masked, (start, end) = run.string, run.span()
    last = masked.rindex(TAKEN, start, end) + 1
    stop = masked[end : end + 1]
    next_sentence = (
        text[last - 1] == "." and masked[last : last + 1] == " " and text[last + 1 :][:1].isupper()
    )
    if next_sentence:  # "Ibid. The Court …"
        end = last
    elif not (stop in (".", "\n", "", "|") or _EXPLAINS.match(masked, end)) or (
        stop != "." and ":" in masked[last:end]
    ):
        return None
    if _SENTENCE_START.search(masked, masked.rfind("\n", 0, start) + 1, start):
        return start + len(run[0]) - len(run[0].lstrip(" -")), end + (stop == "." and not next_sentence)
    opening = re.compile(rf"[,;:–—]\s*(?:{_INTRODUCES}[\s,]*(?:{citing('filler')}\s)?)*+{TAKEN}")
    found = opening.search(masked, start, end)
    return (found.start(), end) if found and found.end() - 1 == masked.index(TAKEN, start) else None


def _is_a_name(citation: Written) -> bool:
    """A date or "that Directive" names an authority only together with a pinpoint."""
    return any(
        name.role in ("name", "definition") and (name.key or ("",))[0] != "date" for name in citation.names
    )


def _joins(citation: Written, mention: Mention, following: Mention | None, text: str) -> bool:
    last = citation.mentions[-1]
    gap = text[last.span[1] : mention.span[0]]
    if isinstance(mention, Marker) or isinstance(last, Marker):
        return False
    names, pinpoints = citation.names, citation.pinpoints
    if isinstance(mention, Name) and mention.role == "definition":
        return bool(names)
    after_an_act = isinstance(last, Name) and not last.is_case and isinstance(mention, Pinpoint)
    if not (_WITHIN.fullmatch(gap) or (after_an_act and _SUBJECT.fullmatch(gap))):
        return False
    if isinstance(mention, BackReference):
        return isinstance(last, Name) and "(" not in gap
    if isinstance(mention, Name):
        if isinstance(last, Name) and "kind" in (last.role, mention.role) and gap.strip():
            return False
        if isinstance(last, Name) and {last.role, mention.role} & {"opinion", "unsure"}:
            return last.is_case == mention.is_case and "(" not in gap
        if not names and pinpoints:
            return (
                bool(_OF.fullmatch(gap))
                and not _ALSO.fullmatch(gap)
                and _fits(pinpoints[-1], mention, after=True)
            )
        schemes = {name.key[0]: name.key for name in names if name.key}
        is_another = mention.key and schemes.get(mention.key[0], mention.key) != mention.key
        two_names = not mention.key and isinstance(last, Name) and not last.key and "(" not in gap
        apart = _ALSO.fullmatch(gap) or (gap.strip() == "," and not mention.is_case) or two_names
        closes = isinstance(last, Pinpoint) and not (mention.is_case and mention.key)
        return bool(names) and names[-1].is_case == mention.is_case and not (is_another or apart or closes)
    has_own_name = (
        isinstance(following, Name)
        and _fits(mention, following, after=True)
        and ","
        not in (after := text[mention.span[1] : following.span[0]]).replace(", d", "").replace(", v", "")
        and bool(_OF.fullmatch(after))
    )
    if isinstance(last, Pinpoint):
        alike = last.is_part == mention.is_part or (mention.is_part and gap.strip() == ",")
        return alike and not (names and has_own_name) and bool(_ALSO.fullmatch(gap) or gap.strip() == ",")
    if pinpoints or _ALSO.fullmatch(gap) or (names and has_own_name) or gap.count(")") > gap.count("(") + 1:
        return False
    if names and not names[-1].is_case and gap.count("(") > gap.count(")"):
        return False  # In "the Directive (Article 5)", the act is a part of the wording.
    return not names or _fits(mention, names[-1], after=False)


def _fits(pinpoint: Pinpoint, name: Name, after: bool) -> bool:
    """Tell whether a pinpoint can be this authority's. "§ 112" follows a case, but goes before an act."""
    if name.is_case:
        return pinpoint.is_part if after else pinpoint.fits_a_case
    return not pinpoint.of_a_judgment
