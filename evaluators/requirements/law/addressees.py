"""Finds a provision's duties and whom they bind, by the subjects of its sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from evaluators.document import Block, Span
from evaluators.languages import either, in_any, phrase, words_of
from evaluators.text.modals import Modal, modals
from evaluators.text.sentences import sentence_spans
from evaluators.text.words import groups, stem, stop_words, words

Key = tuple[str, ...]

_MOST_ADJECTIVES = 3
_COMPOUND = 6
"""A name of this many letters is also known at the end of a compound."""
_JOINT = in_any(lambda language: language.grammar.joint)
_NAMES = re.compile(rf"[,;/&+\n]|\s{_JOINT}\s", re.IGNORECASE)


@dataclass(frozen=True)
class Party:
    key: Key
    """The stems of its name, without adjectives."""
    name: str


@dataclass(frozen=True)
class Rule:
    """A sentence that obliges or allows."""

    span: Span
    binds: bool
    parties: tuple[Party, ...]
    """Empty where its subject is a thing or a pronoun, or where it has its subject bind others."""
    passes_on: bool = False


def binding_modals(sentence: str, language: str) -> list[Modal]:
    """Find the modals that lay down a duty. Definitions, entry into force and a "should" have none."""
    known = words_of(language)
    return [
        modal
        for modal in modals(sentence, language)
        if modal.force != "may"
        and not phrase(known.grammar.weak_modal).match(sentence, modal.start)
        and not phrase(known.documents.declaration).match(sentence[modal.end :].lstrip())
    ]


def names_in(cell: str) -> list[str]:
    """Split a cell such as "Controller / Processor (where engaged)" into its names."""
    return [name.strip() for name in _NAMES.split(re.sub(r"\([^)]*\)", "", cell)) if words(name)]


class Addressees:
    """Reads the parties in one language. `own` are further names, which the language's lists may lack."""

    def __init__(self, language: str, own: Iterable[str] = ()) -> None:
        self._language, self._words = language, words_of(language)
        self._determiners = set(self._words.registers.determiners.split())
        self.listed = _listed(language)
        self._keys = set(self.listed)
        self._longest = max(map(len, self._keys), default=0)
        self._keys |= {_key(name, language) for name in own if not self.named(name)} - {()}
        self._longest = max(map(len, self._keys), default=0)

    def named(self, name: str) -> Party | None:
        """Return the party that a name such as "Providers of high-risk systems" stands for."""
        return next(iter(self._opening(words(name))), None)

    def are_alike(self, one: Party, other: Party) -> bool:
        """Tell whether two names may be those of one party."""
        anyone = {_key(name, self._language) for name in self._words.registers.anyone.split()}
        roles = (self.listed.get(party.key, frozenset()) for party in (one, other))
        return one.key == other.key or bool({one.key, other.key} & anyone or frozenset.intersection(*roles))

    def rules(self, blocks: Sequence[Block]) -> Iterator[Rule]:
        for block in blocks:
            for start, end in sentence_spans(block.text) if not block.kind.startswith("h") else []:
                if rule := self._rule(block.text[start:end], Span(block=block.id, start=start, end=end)):
                    yield rule

    def _rule(self, sentence: str, span: Span) -> Rule | None:
        grammar = self._words.grammar
        every, binding = modals(sentence, self._language), binding_modals(sentence, self._language)
        if grammar.duty_in_present_tense:
            is_sentence = sentence[0].isupper() and sentence[-1] in ".:"
            subjects = self._subjects(sentence) if is_sentence or every else []
            binds = bool(binding) or (bool(subjects) and not every)
            rest = sentence
        else:
            deciding = binding or every
            starts = [0, *(modal.end for modal in deciding)]
            before = [sentence[start : modal.start] for start, modal in zip(starts, deciding, strict=False)]
            subjects = [party for text in before for party in self._subjects(text)]
            binds, rest = bool(binding), sentence[deciding[0].end :] if deciding else ""
            if deciding and phrase(grammar.passive).match(rest.lstrip()):
                subjects = []
        if not (binds or every):
            return None
        is_state = any(party.key in _states(self._language) for party in subjects)
        passes_on = is_state and bool(phrase(self._words.registers.passes_on).search(rest))
        return Rule(span, binds, () if passes_on else tuple(dict.fromkeys(subjects)), passes_on)

    def _subjects(self, text: str) -> list[Party]:
        """Find the parties that open a clause, or that follow its verb where the language inverts."""
        grammar = self._words.grammar
        parts = re.split(r"[,;:]", text)
        clauses = [words(part) for part in parts if not phrase(grammar.dependent_clause).match(part.strip())]
        clauses += [words(part) for part in parts[:1] if words(part)[:1] and words(part)[0] in self._determiners]
        found = [party for clause in clauses for party in self._opening(clause)]
        if found or not grammar.verb_comes_late:
            return found
        for match in re.finditer(rf"\b([a-zäöüß]+) (?={either(grammar.article)} )", text):
            is_verb = match[1] not in stop_words(self._language) or modals(match[1], self._language)
            if is_verb and (found := self._opening(words(text[match.end() :]))):
                break
        return found

    def _opening(self, tokens: list[str]) -> list[Party]:
        """Read "the controller and the processor" from the start of a clause."""
        grammar, small = self._words.grammar, stop_words(self._language)
        is_joint = phrase(grammar.joint).fullmatch
        found, at = [], 0
        while at < len(tokens):
            while at < len(tokens) and (tokens[at] in self._determiners or is_joint(tokens[at])):
                at += 1
            start = at
            while at < len(tokens) and not self._key_at(tokens, at):
                if tokens[at] in small or at - start >= _MOST_ADJECTIVES:
                    return found
                at += 1
            if not (key := self._key_at(tokens, at)):
                break
            at += len(key)
            while further := self._key_at(tokens, at):  # "Member State authority"
                key, at = further, at + len(further)
            after = tokens[at] if at < len(tokens) else ""
            # Where a modal ends the subject, a noun after a party's name shows a thing: "bank account".
            is_thing = after and after not in small and not after.endswith(("ed", "ing"))
            if is_thing and not grammar.duty_in_present_tense:
                break
            found.append(Party(key, " ".join(tokens[start:at])))
            joints = [n for n in range(at, min(at + 2, len(tokens))) if is_joint(tokens[n])]
            if not joints:
                break
            at = joints[0]
        return found

    def _key_at(self, tokens: list[str], at: int) -> Key | None:
        stems = tuple(stem(token, self._language) for token in tokens[at : at + self._longest])
        key = next((stems[:size] for size in range(len(stems), 0, -1) if stems[:size] in self._keys), None)
        if key or not (stems and self._words.grammar.verb_comes_late):
            return key
        endings = ((stems[0][cut:],) for cut in range(3, len(stems[0]) - _COMPOUND + 1))
        return next((ending for ending in endings if ending in self._keys), None)


def _key(name: str, language: str) -> Key:
    return tuple(stem(word, language) for word in words(name))


@cache
def _listed(language: str) -> dict[Key, frozenset[str]]:
    """Map each name that the language lists to the roles that it may stand for."""
    known = words_of(language)
    roles = groups(known.vocabulary.roles)
    further = f"{known.registers.addressees} {known.registers.anyone}".split()
    found: dict[Key, frozenset[str]] = {}
    for role in [*roles, *further, *groups(known.registers.states)]:
        for key in (_key(name, language) for name in role.split()):
            found[key] = found.get(key, frozenset()) | {role}
    return found


@cache
def _states(language: str) -> set[Key]:
    return {_key(name, language) for name in words_of(language).registers.states.split()}
