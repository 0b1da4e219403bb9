"""What a sentence obliges, allows, forbids, denies or excepts, in English, French and Dutch."""

import re
from dataclasses import dataclass
from typing import Literal

Range = tuple[int, int]
Force = Literal["must", "may", "prohibited"]


def _patterns(**sources: str) -> dict[str, re.Pattern[str]]:
    """Whole words, in any case. A space in a source stands for any white space; a line break is `|`."""
    return {
        language: re.compile(
            r"(?<![\w-])(?:{})(?![\w-])".format(
                "|".join(line.strip() for line in source.strip().splitlines()).replace(" ", r"\s+")
            ),
            re.IGNORECASE,
        )
        for language, source in sources.items()
    }


_NEGATION = _patterns(
    en=r"not|no|never|neither|none|nobody|nothing|cannot|without|\w+n['’]t",
    fr=r"""
        pas|jamais|aucune?|aucunement|nul(?:le)?(?= (?:\w+ ){0,3}n[e'’])|nullement|rien|guère|sans|non
        (?:ne |n['’])(?:[\w'’]+ ){1,3}?plus(?! (?:de|d['’]\w+|que|tard))
        (?:ne |n['’])(?:[\w'’]+ ){1,3}?ni
        ne (?:peut|peuvent|saurait|sauraient|pourra|pourront)(?![^.;:,]*\b(?:pas|qu|jamais|aucun|ni\b))
    """,
    nl=r"niet|geen|nooit|nimmer|niemand|niets|nergens|noch|zonder|geenszins|evenmin",
)
# A negative word in these sets a bound or is an idiom: "no later than" denies nothing.
_NOT_NEGATION = _patterns(
    en=r"""
        (?:no|not)(?: be)? (?:later|earlier|sooner|more|less|fewer|longer|greater|higher|lower) than
        not only|or not|not limited to|no\.? ?\d+|no\.\d+|without (?:\w+ )?(?:delay|prejudice|limitation)
    """,
    fr=r"""
        pas (?:plus|moins) (?:de|d['’]\w+|tard|tôt)|non seulement|ou non|ou pas|non plus
        sans (?:délai|retard|tarder|préjudice|doute)
    """,
    nl=r"""
        niet (?:later|eerder|meer|minder|langer|hoger|lager) dan|niet (?:alleen|enkel)|al dan niet|of niet
        zonder (?:\w+ )?(?:uitstel|vertraging|verwijl|afbreuk)
    """,
)
_MUST = _patterns(
    en=r"""
        shall|must|should|(?:is|are|be|was|were|been) (?:\w+ )?(?:required|obliged|obligated|mandatory)
        (?:has|have|needs?|is|are|ought) to|(?:is|are) not to|requires?
    """,
    fr=r"""
        doi(?:t|vent|ve)|dev(?:ra|ront|rait|raient|ait|aient)|faut|incombe
        (?:est|sont|sera|seront) (?:\w+ )?(?:tenue?s? (?:de|d(?=['’])|à)|obligée?s?|obligatoires?|requise?s?)
        (?:a|ont) (?:pas )?l['’]obligation
    """,
    nl=r"""
        moet(?:en)?|moest(?:en)?|dien(?:t|en|de|den)(?=[^.;]*\bte\b)(?![^.;]* in[.;])|verplicht|vereist
        (?:is|zijn) (?:ertoe )?gehouden
    """,
)
_MAY = _patterns(
    en=r"""
        may|can|cannot|can['’]t
        (?:is|are|be|was|were) (?:\w+ )?(?:permitted|allowed|entitled|empowered|optional)
        (?:is|are|be|was|were) (?:\w+ )?(?:authori[sz]ed|free) to
        ha(?:s|ve) the (?:right|option|power) to
    """,
    fr=r"""
        peu(?:t|vent)|pourr(?:a|ont|ait|aient)|pouv(?:ait|aient)|puissen?t?|saurai(?:en)?t
        (?:est|sont) (?:\w+ )?(?:autorisée?s?|permise?s?|habilitée?s?|loisible|facultati(?:f|ve)s?)
        (?:a|ont) (?:pas )?(?:le droit|la faculté)
    """,
    nl=r"mag|mogen|mocht(?:en)?|kan|kunnen|kon(?:den)?|toegestaan|toegelaten|gerechtigd|het recht(?= om)",
)
_PROHIBITED = _patterns(
    en=r"prohibit(?:ed|s)|forbid(?:den|s)|banned|barred|refrain from",
    fr=r"interdite?s?|prohibée?s?|s['’]abst(?:ient|iennent|enir)",
    nl=r"verboden|verbiedt",
)
_EXCEPTION = _patterns(
    en=r"unless|except|excepting|excluding|other than|save (?:for|where|as|when)|with the exception of",
    fr=r"sauf|à moins (?:que|qu|de|d)|excepté|hormis|à l['’](?:exception|exclusion)",
    nl=r"tenzij|behalve|behoudens|uitgezonderd|met uitzondering van",
)
_NEED_NOT = _patterns(en=r"need not", fr=r"dispensée?s?", nl=r"hoe(?:ft|ven)|behoe(?:ft|ven)(?=[^.;]*\bte\b)")
_MONTH_OF_MAY = re.compile(r"(?:\d\w{0,2}|\b(?:in|of|by|until|from|before|after))\s+May$|May\s+\d")
_CLAUSE_END = re.compile(
    r"[.;:](?:\s|$)|,\s|\b(?:if|unless|where|when|that|which|si|qui|indien|als|die|dat)\b"
)
_JOINERS = ("", "be", "also", "to", "to be", "être")
_SUBORDINATE = re.compile(r"\b(?:that|which|who|before|whether|until)\b[^.;,]*$")
_NEGATIVE_SUBJECT = re.compile(r"no|none|nobody|nothing|neither|aucune?|nul(?:le)?|rien|geen|niemand", re.I)
_DUTY_BY_NAME = re.compile(
    r"requir|oblig|mandatory|ha(?:s|ve) to|need|tenu|requis|verplicht|vereist|gehouden", re.IGNORECASE
)


@dataclass(frozen=True)
class Modal:
    force: Force
    start: int
    end: int
    negated: bool = False
    """A negation was taken into account: "shall not" is `prohibited`, "is not required to" is `may`."""


def negations(text: str, language: str) -> list[Range]:
    """The words that deny. "No later than", "not only" and "ne ... que" deny nothing."""
    idioms = _spans(_NOT_NEGATION, text, language)
    found: list[Range] = []
    for start, end in _spans(_NEGATION, text, language):
        if any(first < end <= last for first, last in idioms):
            continue
        # "Nul ne peut" and "noch ... noch" are one denial each.
        again = text[start:end].lower().startswith(("ne ", "noch"))
        if not (again and found and not _CLAUSE_END.search(text, found[-1][1], start)):
            found.append((start, end))
    return found


def prohibitions(text: str, language: str) -> list[Range]:
    """The words that forbid without a negation: "prohibited", "interdit", "verboden"."""
    return _spans(_PROHIBITED, text, language)


def exceptions(text: str, language: str) -> list[Range]:
    """The words that open an exception: "unless", "sauf", "tenzij"."""
    return _spans(_EXCEPTION, text, language)


def modals(text: str, language: str) -> list[Modal]:
    """Each duty, permission and prohibition, in the text's order."""
    denials = negations(text, language)
    found = [Modal("may", *span, negated=True) for span in _spans(_NEED_NOT, text, language)]
    plain: tuple[tuple[Force, dict[str, re.Pattern[str]]], ...] = (
        ("must", _MUST),
        ("may", _MAY),
        ("prohibited", _PROHIBITED),
    )
    for force, patterns in plain:
        for start, end in _spans(patterns, text, language):
            if not _is_other_word(text, start, end):
                found.append(_with_denial(Modal(force, start, end), text, denials, language))
    return _merged(sorted(found, key=lambda modal: modal.start), text)


def _is_other_word(text: str, start: int, end: int) -> bool:
    """The month of May, and the "can" of "show that it can", which is ability and not permission."""
    if text[start:end] == "May":
        return bool(_MONTH_OF_MAY.search(text, max(0, start - 8), end) or _MONTH_OF_MAY.match(text, start))
    return text[start:end] == "can" and bool(_SUBORDINATE.search(text, max(0, start - 60), start))


def _with_denial(modal: Modal, text: str, denials: list[Range], language: str) -> Modal:
    for start, end in denials:
        if _denies(text, start, end, modal, language):
            lifted = modal.force == "prohibited" or _DUTY_BY_NAME.search(text, modal.start, modal.end)
            force: Force = "may" if lifted else "prohibited"
            beside = not text[min(end, modal.end) : max(start, modal.start)].strip()
            span = (min(start, modal.start), max(end, modal.end)) if beside else (modal.start, modal.end)
            return Modal(force, *span, negated=True)
    return modal


def _denies(text: str, start: int, end: int, modal: Modal, language: str) -> bool:
    if start < modal.end and modal.start < end:
        return True
    word = text[start:end].lower()
    between = text[min(end, modal.end) : max(start, modal.start)]
    if word in ("without", "sans", "zonder", "non") or _CLAUSE_END.search(between):
        return False
    gap = len(between.split())
    if end <= modal.start:
        return gap == 0 or (gap <= 8 and bool(_NEGATIVE_SUBJECT.fullmatch(word)))
    # Dutch puts the object between the verb and its negation.
    return gap <= (12 if language == "nl" else 1)


def _merged(found: list[Modal], text: str) -> list[Modal]:
    """ "Shall be prohibited" and "shall be entitled" take the force of their last word."""
    merged: list[Modal] = []
    for modal in found:
        if merged and text[merged[-1].end : modal.start].strip().lower() in _JOINERS:
            first = merged.pop()
            force = _joint_force(first, modal, text[modal.start : modal.end])
            modal = Modal(force, first.start, max(first.end, modal.end), first.negated or modal.negated)
        merged.append(modal)
    return merged


def _joint_force(first: Modal, second: Modal, second_words: str) -> Force:
    if second_words.endswith("require") or (second.force == "must" and not first.negated):
        return first.force  # "May require" and "may be required" are still a power, not a duty.
    if first.negated and not second.negated:
        return "prohibited" if second.force == "may" else "may"
    return second.force


def _spans(patterns: dict[str, re.Pattern[str]], text: str, language: str) -> list[Range]:
    pattern = patterns.get(language)
    return [match.span() for match in pattern.finditer(text)] if pattern else []
