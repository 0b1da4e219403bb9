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
_LONGEST_SUBJECT = 40
"""Words."""
_COMPOUND = 6
"""A name of this many letters is also known at the end of a compound."""
_JOINT = in_any(lambda language: language.grammar.joint)
_NAMES = re.compile(rf"[,;/&+\n]|\s{_JOINT}\s", re.IGNORECASE)


@dataclass(frozen=True)
class Party:
    key: Key
    """The stems of its name, without adjectives."""
    name: str
    of: tuple[Key, ...] = ()
    """The parties that its name goes on with, and that people call it by: "providers of platforms"."""


@dataclass(frozen=True)
class Rule:
    """A sentence that obliges or allows."""

    span: Span
    binds: bool
    parties: tuple[Party, ...]
    """Empty where its subject is a thing, a pronoun or someone whom the law protects."""
    passes_on: bool = False
    """It has a state bind others. Its parties are then those others, if it names them."""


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


def names_of(parties: Iterable[Party]) -> list[str]:
    return list({party.key: party.name for party in parties}.values())


class Addressees:
    """Reads the parties in one language. `own` are further names, which the language's lists may lack."""

    def __init__(self, language: str, own: Iterable[str] = ()) -> None:
        self._language, self._words = language, words_of(language)
        self._determiners = set(self._words.registers.determiners.split())
        self._listed = _listed(language)
        self._keys = set(self._listed)
        self._longest = max(map(len, self._keys), default=0)
        self._keys |= {_key(name, language) for name in own if not self.named(name)} - {()}
        self._longest = max(map(len, self._keys), default=0)

    def named(self, name: str) -> Party | None:
        """Return the party that a name such as "Providers of high-risk systems" stands for."""
        return next(iter(self._opening(words(name))), None)

    def covers(self, one: Party, other: Party) -> bool:
        """Tell whether one name may stand for the other's party: as its synonym, or as a word for anyone."""
        anyone = _keys(self._words.registers.anyone, self._language)
        ours, theirs = (
            {name for key in (party.key, *party.of) for name in (key, *self._listed.get(key, ()))}
            for party in (one, other)
        )
        return one.key in anyone or bool(ours & theirs)

    def is_mentioned(self, party: Party, text: str) -> bool:
        tokens = words(text)
        return any(self._key_at(tokens, at) in (party.key, *party.of) for at in range(len(tokens)))

    def is_protected(self, party: Party) -> bool:
        """Tell a name such as "staff", which says whom a rule is about and not who must act."""
        protected = _keys(self._words.registers.protected, self._language)
        return any(self._listed[key] & self._listed.get(party.key, frozenset()) for key in protected)

    def subject_of(self, sentence: str) -> str:
        """Return the words between a sentence's opening clause and the modal of its duty."""
        end = next((modal.start for modal in binding_modals(sentence, self._language)), 0)
        return (
            sentence[:end].rstrip(", ").rpartition(",")[2] if self.in_condition(sentence) else sentence[:end]
        )

    def in_condition(self, sentence: str) -> list[Party]:
        """Find the party of a sentence's opening condition: "Where the carrier refuses, it shall say why"."""
        opening = phrase(self._words.grammar.dependent_clause).match(
            sentence := sentence.lstrip("0123456789(). \xa0")
        )
        return self._opening(words(sentence[opening.end() :]), has_verb=True) if opening else []

    def rules(self, blocks: Sequence[Block]) -> Iterator[Rule]:
        for block in blocks:
            for start, end in sentence_spans(block.text) if not block.kind.startswith("h") else []:
                if rule := self._rule(block.text[start:end], Span(block=block.id, start=start, end=end)):
                    yield rule

    def _rule(self, sentence: str, span: Span) -> Rule | None:
        grammar = self._words.grammar
        every, binding = modals(sentence, self._language), binding_modals(sentence, self._language)
        declares = phrase(self._words.registers.only_declares)
        binding = [modal for modal in binding if not declares.match(sentence[modal.end :].lstrip())]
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
            done_to = f"{either(grammar.modal_joiner)} {either(self._words.registers.participle)}"
            if phrase(f"{grammar.passive}\n{done_to}").match(rest.lstrip()):
                subjects = []
        if not (binds or every):
            return None
        known = self._words.registers
        states, protected = _keys(known.states, self._language), _keys(known.protected, self._language)
        passes_on = any(party.key in states for party in subjects) and bool(
            phrase(known.passes_on).search(rest)
        )
        if passes_on:
            clauses = phrase(grammar.subordinator).split(rest)[1:]
            named = [party for clause in clauses for party in self._opening(words(clause), has_verb=True)]
            subjects = [party for party in named if party.key not in states] or subjects
        if any(party.key in protected for party in subjects):
            subjects = []
        return Rule(span, binds, tuple(dict.fromkeys(subjects)), passes_on)

    def _is_passive(self, clause: str) -> bool:
        grammar = self._words.grammar
        main = phrase(grammar.dependent_clause).split(clause)[0]
        own = modals(main, self._language)
        found = phrase(grammar.passive).finditer(main)
        return any(not any(m.start < one.end() and one.start() < m.end for m in own) for one in found)

    def _subjects(self, text: str) -> list[Party]:
        """Find the parties that open a clause, or that follow its verb where the language inverts."""
        grammar = self._words.grammar
        parts = re.split(r"[,;:]", text)
        if grammar.duty_in_present_tense:
            parts = [part for part in parts if not self._is_passive(part)]
        clauses = [words(part) for part in parts if not phrase(grammar.dependent_clause).match(part.strip())]
        clauses += [
            words(part) for part in parts[:1] if words(part)[:1] and words(part)[0] in self._determiners
        ]
        found = [party for clause in clauses for party in self._opening(clause)]
        if found or not grammar.verb_comes_late or self._is_passive(text):
            return found
        for match in re.finditer(rf"\b([a-zäöüß]+) (?={either(grammar.article)} )", text):
            is_verb = match[1] not in stop_words(self._language) or modals(match[1], self._language)
            if is_verb and (found := self._opening(words(text[match.end() :]))):
                break
        return found

    def _opening(self, tokens: list[str], has_verb: bool = False) -> list[Party]:
        """Read "the controller and the processor" from the start of a clause."""
        grammar, small, tokens = self._words.grammar, stop_words(self._language), tokens[:_LONGEST_SUBJECT]
        is_joint = phrase(grammar.joint).fullmatch
        is_of = phrase(self._words.documents.of).fullmatch
        is_participle = phrase(self._words.registers.participle).fullmatch
        found: list[Party] = []
        at = 0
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
            excepts = phrase(grammar.exception).match(" ".join(tokens[at:]))
            is_thing = after and after not in small and not is_participle(after) and not excepts
            if is_thing and not (has_verb or grammar.duty_in_present_tense):
                break
            inner = self._opening(tokens[at + 1 :]) if after and is_of(after) else []
            name = " ".join([*tokens[start:at], *([after, inner[0].name] if inner else [])])
            further_on = range(at + 1, min(at + 2 + _MOST_ADJECTIVES, len(tokens))) if is_of(after) else ()
            of = [*(one.key for one in inner), *filter(None, (self._key_at(tokens, n) for n in further_on))]
            found.append(Party(key, name, tuple(dict.fromkeys(of))))
            joints = [n for n in range(at, min(at + 2, len(tokens))) if is_joint(tokens[n])]
            if not joints:
                break
            at = joints[0]
        return found

    def _key_at(self, tokens: list[str], at: int) -> Key | None:
        stems = tuple(stem(token, self._language) for token in tokens[at : at + self._longest])
        key = next((stems[:size] for size in range(len(stems), 0, -1) if stems[:size] in self._keys), None)
        if not key and stems and self._words.grammar.verb_comes_late:
            endings = ((stems[0][cut:],) for cut in range(3, len(stems[0]) - _COMPOUND + 1))
            key = next((ending for ending in endings if ending in self._keys), None)
        if key and key in self._listed:  # A verb may have the same stem: "provide", "provider".
            nouns = _spellings(self._language)[key[0]]
            return key if any(noun in tokens[at] for noun in nouns) else None
        return key


def _key(name: str, language: str) -> Key:
    return tuple(stem(word, language) for word in words(name))


@cache
def _listed(language: str) -> dict[Key, frozenset[str]]:
    """Map each name that the language lists to the roles that it may stand for."""
    known = words_of(language)
    roles = groups(known.vocabulary.roles)
    further = f"{known.registers.addressees} {known.registers.anyone} {known.registers.protected}".split()
    found: dict[Key, frozenset[str]] = {}
    for role in [*roles, *further, *groups(known.registers.states)]:
        for key in (_key(name, language) for name in role.split()):
            found[key] = found.get(key, frozenset()) | {role}
    return found


@cache
def _keys(listed: str, language: str) -> set[Key]:
    return {_key(name, language) for name in listed.split()}


@cache
def _spellings(language: str) -> dict[str, set[str]]:
    """Map the stem of each word in a listed name to what its noun's forms share."""
    found: dict[str, set[str]] = {}
    for word in words(" ".join(role for roles in _listed(language).values() for role in roles)):
        found.setdefault(stem(word, language), set()).add(word.removesuffix("y"))
    return found
