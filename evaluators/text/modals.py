"""What a sentence obliges, allows, forbids or denies."""

import re
from dataclasses import dataclass
from typing import Literal

from evaluators.languages import phrase, words_of
from evaluators.languages.language import Grammar
from evaluators.text.words import Range

Force = Literal["must", "may", "prohibited"]

_BREAK = re.compile(r"(?<!\d)\.(?:\s(?!\d)|$)|[;:](?:\s|$)|,\s")


@dataclass(frozen=True)
class Modal:
    force: Force
    start: int
    end: int
    negated: bool = False
    """A negation was taken into account: "shall not" is `prohibited`, "is not required to" is `may`."""


def spans(pattern: str, text: str) -> list[Range]:
    """Find where one of a language's patterns stands in a text."""
    return [match.span() for match in phrase(pattern).finditer(text)]


def negations(text: str, language: str) -> list[Range]:
    """Find the words that deny. "No later than" and "not only" deny nothing."""
    grammar = words_of(language).grammar
    idioms = spans(grammar.false_negation, text)
    found: list[Range] = []
    for start, end in spans(grammar.negation, text):
        again = found and phrase(grammar.negation_continued).match(text, start)
        if again and not _is_broken(text[found[-1][1] : start], grammar):
            continue
        if not any(first < end <= last for first, last in idioms):
            found.append((start, end))
    return found


def modals(text: str, language: str) -> list[Modal]:
    """Find each duty, permission and prohibition, in the text's order."""
    grammar, denials = words_of(language).grammar, negations(text, language)
    found = [Modal("may", *span, negated=True) for span in spans(grammar.need_not, text)]
    patterns: dict[Force, str] = {"must": grammar.must, "may": grammar.may, "prohibited": grammar.prohibited}
    other_senses = {end for _, end in spans(grammar.false_modal, text)}
    for force, pattern in patterns.items():
        plain = [Modal(force, start, end) for start, end in spans(pattern, text) if end not in other_senses]
        found += [_with_denial(modal, text, denials, grammar) for modal in plain]
    return _merged(sorted(found, key=lambda modal: modal.start), text, grammar)


def _is_broken(between: str, grammar: Grammar) -> bool:
    return bool(_BREAK.search(between) or phrase(grammar.dependent_clause).search(between))


def _with_denial(modal: Modal, text: str, denials: list[Range], grammar: Grammar) -> Modal:
    for start, end in denials:
        if _denies(text, start, end, modal, grammar):
            named = phrase(grammar.lifted_by_negation).search(text, modal.start, modal.end)
            force: Force = "may" if modal.force == "prohibited" or named else "prohibited"
            beside = not text[min(end, modal.end) : max(start, modal.start)].strip()
            span = (min(start, modal.start), max(end, modal.end)) if beside else (modal.start, modal.end)
            return Modal(force, *span, negated=True)
    return modal


def _denies(text: str, start: int, end: int, modal: Modal, grammar: Grammar) -> bool:
    if start < modal.end and modal.start < end:
        return True
    between = text[min(end, modal.end) : max(start, modal.start)]
    if phrase(grammar.without).fullmatch(text, start, end) or _is_broken(between, grammar):
        return False
    gap = len(between.split())
    if end <= modal.start:
        return gap == 0 or (gap <= 8 and bool(phrase(grammar.negative_subject).fullmatch(text, start, end)))
    return gap <= (12 if grammar.verb_comes_late else 1)


def _merged(found: list[Modal], text: str, grammar: Grammar) -> list[Modal]:
    """Join double modals: "shall be prohibited" and "shall be entitled" take their last word's force."""
    merged: list[Modal] = []
    for modal in found:
        between = text[merged[-1].end : modal.start].strip() if merged else None
        if between is not None and (not between or phrase(grammar.modal_joiner).fullmatch(between)):
            first, weak = merged.pop(), phrase(grammar.weak_modal).search(text, modal.start, modal.end)
            force = modal.force
            if weak or (modal.force == "must" and not first.negated):
                force = first.force  # "May require" and "may be required" are still a power, not a duty.
            elif first.negated and not modal.negated:
                force = "prohibited" if modal.force == "may" else "may"
            modal = Modal(force, first.start, max(first.end, modal.end), first.negated or modal.negated)
        merged.append(modal)
    return merged
