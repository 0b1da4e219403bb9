"""An outcome that a statement reverses: "dismisses the appeal" of a decision that quashes."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from evaluators.compare.modality import negations
from evaluators.judges.rules.denials import denials
from evaluators.search.retrieval import Source
from evaluators.text.terms import opposites, synonyms, terms
from evaluators.text.words import stem, words

_OPERATIVE = re.compile(
    r"^\W*(?:par ces motifs|pour ces motifs|om d(?:ie|eze) redenen|op d(?:ie|eze) gronden"
    r"|(?:la cour,? )?dit pour droit|(?:het hof,? )?zegt voor recht"
    r"|(?:for|on) th[eo]se (?:reasons|grounds)|it is (?:hereby |therefore )?ordered"
    r"|(?:dictum|dispositif|beslissing|order|disposition)\W*$)",
    re.IGNORECASE,
)
_PLEADED = re.compile(r"\b(?:plaise|soussignée?|behagen?|ondergetekende|respectfully)\b", re.IGNORECASE)
_SIGNED = re.compile(
    r"\W*(?:ainsi (?:jugé|prononcé|fait)|aldus (?:gewezen|uitgesproken|geoordeeld))", re.IGNORECASE
)
_VIOLATES = {
    stem(*entry) for entry in (("viole", "fr"), ("schendt", "nl"), ("violates", "en"), ("violation", "en"))
}
_SOMEONE_ELSE = re.compile(
    r"\b(?:allég|allèg|invoqu|soutien|souten|prétend|reproch|sollicit|demand(?:ait|aient|ent|é)\b|ayant\b"
    r"|avai(?:en)?t\b|premier juge|première instance|vorder[td]|betoog|bewe(?:er|re)|vra(?:agt|gen)\b|vroeg"
    r"|had(?:den)?\b|eerste rechter|alleg|argu[ei]|contend|asks?\b|asked|sought|seeks"
    r"|(?:lower|trial|first.instance) court)[^;,]*",
    re.IGNORECASE,
)
_LONGEST_RULING = 40
# The forms in which a court gives its own ruling, and a summary reports it. What a lower court did is told
# in the past tense; English uses that for both, so there the object has to be the appeal.
_RULINGS = {
    "fr": (
        ("casse annule réforme infirme accueille suspend", "rejette rejetée confirme déboute"),
        ("casse annule réforme infirme accueille suspend fondée", "désistement classer"),
        ("recevable recevables", "irrecevable irrecevables"),
        ("condamne", "acquitte"),
    ),
    "nl": (
        ("vernietigt hervormt schorst", "verwerpt bevestigt"),
        ("gegrond", "ongegrond"),
        ("ontvankelijk", "onontvankelijk"),
    ),
    "en": (
        ("allows quashes annuls overturns reverses allowed", "dismisses affirms dismissed"),
        ("admissible", "inadmissible"),
    ),
}
_OF_THE_APPEAL = re.compile(
    r"\b(?:allowed|dismissed)\b(?= (?:\w+ ){0,2}appeal)|(?<=appeal [iw]s )\w+|(?<=appeal was )\w+"
)


@lru_cache(maxsize=8)
def operative_part(source: Source) -> range:
    """The passages from a decision's last "for these reasons" to its signatures. Empty in other documents."""
    texts = [passage.text for passage in source.passages]
    for start in reversed(range(len(texts))):
        # A pleading attached to the decision closes with the same words.
        if _OPERATIVE.match(texts[start]) and not _PLEADED.search(" ".join(texts[start : start + 3])):
            stop = min(len(texts), start + _LONGEST_RULING)
            return range(start, next((n for n in range(start, stop) if _SIGNED.match(texts[n])), stop))
    return range(0)


def reversed_outcome(text: str, source: Source, language: str) -> tuple[str, str, int] | None:
    """The statement's word, the ruling's, and the passage where it stands."""
    ruled: dict[str, int] = {}
    for number in operative_part(source):
        ruled = dict.fromkeys(_affirmed(source.passages[number].text, language), number) | ruled
    said = _affirmed(_own_ruling(text), language)
    if language == "en":
        said -= {"allowed", "dismissed"} - set(_OF_THE_APPEAL.findall(text.lower()))
    mentioned = {
        stem(word, language) for n in operative_part(source) for word in words(source.passages[n].text)
    }
    for one, other in _RULINGS.get(language, ()):
        for side, opposite in ((one.split(), other.split()), (other.split(), one.split())):
            ours, theirs = said.intersection(side), ruled.keys() & opposite
            if ours and theirs and not any(stem(word, language) in mentioned for word in side):
                return min(ours), min(theirs), ruled[min(theirs)]
    return None


def reversed_phrase(text: str, source: Source, language: str) -> tuple[str, str, int] | None:
    """Two words that the ruling has with one of them turned round: "upholds the judgment", "violates"."""
    ruled = [
        (n, phrase) for n in operative_part(source) for phrase in _phrases(source.passages[n].text, language)
    ]
    for ours in _phrases(_own_ruling(text), language) if ruled else ():
        others = {other for side, others in opposites(language) if ours.word in side for other in others}
        alike = {ours.word, *synonyms(language).get(ours.word, ())} - others
        turned = []
        for number, theirs in ruled:
            if theirs.beside == ours.beside and theirs.word in alike | others:
                agrees = (theirs.word in alike) == (theirs.denied == ours.denied)
                turned.append(None if agrees else (ours.quote, theirs.quote, number))
        if turned and all(turned):
            return turned[0]
    return None


def _own_ruling(text: str) -> str:
    """Without what a party asks or a lower court did, up to the next break in the sentence."""
    return _SOMEONE_ELSE.sub(";", text)


@dataclass(frozen=True)
class _Phrase:
    word: str
    beside: tuple[int, str]
    """The next term (1) or the one before (-1)."""
    denied: bool
    quote: str


@lru_cache(maxsize=1000)
def _phrases(text: str, language: str) -> list[_Phrase]:
    """Only around words that give an outcome."""
    telling = {term for side, _ in opposites(language) for term in side} | _VIOLATES
    denied = {term for denial in denials(text, language) for term in denial.scope[:2]}
    found = []
    for clause in re.split(r"[;:,]", text):
        placed = [(term, word) for word in re.finditer(r"\w+", clause) for term in terms(word[0], language)]
        for (one, first), (other, last) in pairwise(placed):
            lead = [start for start, end in negations(clause, language) if 0 <= first.start() - end <= 4]
            quote = clause[min([first.start(), *lead]) : last.end()]
            for word, beside in ((one, (1, other)), (other, (-1, one))):
                if word in telling:
                    found.append(_Phrase(word, beside, word in denied, quote))
    return found


def _affirmed(text: str, language: str) -> set[str]:
    denied = {term for denial in denials(text, language) for term in denial.scope[:2]}
    return {word for word in words(text) if stem(word, language) not in denied}
