"""Says in a lawyer's words what the model holds against a statement."""

from itertools import count, groupby, takewhile

from evaluators.compare.difference import Kind
from evaluators.compare.differences import differences
from evaluators.compare.statement import Statement
from evaluators.compare.wording import wording
from evaluators.files.provisions import place_name
from evaluators.judges.local.faults import Fault
from evaluators.judges.local.premises import premise_text
from evaluators.judges.local.readings import Read
from evaluators.judges.rules.verdict import Objection
from evaluators.search.provisions import provisions_of
from evaluators.text.terms import terms
from evaluators.text.words import shortened

_NAMED_FROM = 0.4
"""The probability from which a fault's kind is named."""
_SAME_WORDS, _SAME_MEANING = 0.3, 0.3
"""A passage with less of both is on another subject. The model may call any such pair a contradiction."""
_QUOTED, _LEAD_IN = 360, 80
_SEEMS: dict[Fault, str] = {
    "figure": "A figure, date or period seems to differ.",
    "bound": "A limit seems to be turned round, or a period to run from another event.",
    "party": "It seems to name the wrong party.",
    "modality": "It seems to mistake what must, may or must not be done.",
    "negation": "It seems to say the opposite of its source.",
    "condition_dropped": "It seems to leave out a condition or an exception.",
    "scope": "It seems to cover more or less than its source does.",
    "outcome": "It seems to give another consequence or outcome.",
}
_TELLING: tuple[Kind, ...] = ("modality", "bound")
"""Where the model finds a contradiction, a difference in wording of these kinds is mostly the cause."""
_BY_RULE: dict[Fault, tuple[Kind, ...]] = {
    "figure": ("figure",),
    "party": ("party",),
    "negation": ("opposite",),
    "outcome": ("opposite",),
}
"""Other differences are given as the cause only where the model names the same kind of fault."""


def objection(read: Read) -> Objection:
    statement, answer, best = read.found.statement, read.answer, read.answer.premise[0]
    if read.elsewhere and read.elsewhere.log_odds > 0:
        return _misplaced(read, read.elsewhere.premise[0])
    same_subject = statement.share(best) >= _SAME_WORDS or read.found.similarity[best] >= _SAME_MEANING
    if answer.contradiction > answer.silence and same_subject:
        return Objection("contradicted", _what_differs(read), best)
    if same_subject and answer.fault[0] == "invented" and (missing := _own_words(read)):
        where = _place(statement, best) or "the nearest passage"
        return Objection("not_stated", f"Adds “{missing}”, which {where} doesn't seem to say.", best)
    where = {"source": "The source", "reference": "What it cites", "court": "The court"}[read.scope.kind]
    return Objection("not_stated", f"{where} doesn't seem to say this.", best)


def _misplaced(read: Read, passage: int) -> Objection:
    statement = read.found.statement
    where = f"in {place}" if (place := _place(statement, passage)) else "elsewhere"
    if read.scope.kind == "court":
        reason = f"Gives as the court's own what the judgment reports {where} as someone else's view."
    else:
        cited = dict.fromkeys(statement.text[each.start : each.end] for each in statement.references)
        reason = f"Cites {' and '.join(cited)}, but this stands {where}."
    return Objection("not_stated", reason, passage)


def _what_differs(read: Read) -> str:
    statement, best = read.found.statement, read.answer.premise[0]
    fault, probability = read.answer.fault
    where = _place(statement, best) or "the source"
    named = fault if probability >= _NAMED_FROM else None
    given, telling = statement.reading(best), (*_TELLING, *(_BY_RULE.get(named, ()) if named else ()))
    for found in differences(statement.body.text, given, statement.language, "", statement.source_language):
        if found.kind in telling and found.given and found.said:
            return found.message(where)
    seems = _SEEMS.get(named, "") if named else ""
    if own := _own_words(read):
        return f"{seems} It says “{own}”, but {where} says: “{_quoted(read)}”".strip()
    says = f"{where[0].upper()}{where[1:]} says"
    return f"{seems} {says}: “{_quoted(read)}”" if seems else f"{says} otherwise: “{_quoted(read)}”"


def _quoted(read: Read) -> str:
    """Quote the best passage after the start of its lead-in, and with what was read of its block after it."""
    passages, best = read.found.statement.source.passages, read.answer.premise[0]
    block, lead = passages[best].spans[0].block, passages[best].lead
    own = takewhile(lambda n: n in read.answer.premise and passages[n].spans[0].block == block, count(best))
    text = shortened(" ".join(passages[number].text for number in own), _QUOTED)
    return f"{shortened(lead.text, _LEAD_IN)} {text}" if lead else text


def _own_words(read: Read) -> str:
    """Return the statement's longest stretch in which no telling word is one of the premise's."""
    statement = read.found.statement.body
    if statement.translated:
        return ""
    held = statement.match.held(read.answer.premise)
    lacking = {term for term, share in zip(statement.match.terms, held, strict=True) if not share}
    lacking -= set(terms(premise_text(statement.source, read.answer.premise), statement.language))
    words = [
        (span, own)
        for span in wording(statement.text, statement.language).spans
        if (own := set(terms(statement.text[slice(*span)], statement.language)))
    ]
    runs = [list(run) for absent, run in groupby(words, key=lambda word: word[1] <= lacking) if absent]
    longest = max(reversed(runs), key=len, default=[])
    return " ".join(statement.text[longest[0][0][0] : longest[-1][0][1]].split()) if len(longest) > 1 else ""


def _place(statement: Statement, passage: int) -> str:
    place = provisions_of(statement.source).block_of(passage).place
    return place_name(place) if place else ""
