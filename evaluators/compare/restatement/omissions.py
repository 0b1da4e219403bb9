"""Tells whether what a restatement leaves out of its passage could change the meaning.

Words left out of a plain duty or fact say less. Left out of a ban, a right or a condition, they say more.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from evaluators.compare.restatement.tokens import AND, EXCEPT, IF, MUST, OR, Token
from evaluators.compare.wording import Wording
from evaluators.files.provisions import find_references
from evaluators.languages import phrase, words_of
from evaluators.text.words import Range, stems, words

_SHORT_PHRASE = 4
"""The most content words in a phrase that is left out of a duty."""
_KEPT = 0.6
"""The share of a duty's words that must be kept."""
_BRACKETS = re.compile(r"\([^()]*\)")


def speaker(language: str) -> re.Pattern[str]:
    """Return the pattern of the words that give a passage to a party."""
    numbering = words_of(language).numbering
    return phrase(f"{numbering.argues}\n{numbering.according_to}\n{numbering.goes_on}")


def omits_nothing_vital(given: Sequence[Token], kept: Sequence[int], text: Wording, is_rule: bool) -> bool:
    """`kept` are the tokens that the statement has. `is_rule` tells a provision from a narrative."""
    first, last = text.clause(given[min(kept)].start)[0], text.clause(given[max(kept)].start)[1]
    own = [at for at, token in enumerate(given) if first <= token.start < last]
    # What follows a semicolon may take the clause back: "; this does not apply to".
    following = given[own[-1] + 1 :] if text.text[:last].endswith(";") else given[own[-1] + 1 :][:2]
    if any(
        token.key in (IF, EXCEPT) or (token.limits and text.text[:last].endswith(";")) for token in following
    ):
        return False
    reserved = [end for _, end in text.find(words_of(text.language).statements.subject_to)]
    references = find_references(text.text)
    asides = [(r.start, r.end) for r in references if not any(0 <= r.start - end < 12 for end in reserved)]
    asides += [match.span() for match in _BRACKETS.finditer(text.text)]
    defines = text.find(words_of(text.language).documents.definition, (first, last))
    is_plain = not defines and not any(given[at].limits or given[at].key == "<may>" for at in own)
    duties = [given[at].start for at in own if given[at].key == MUST]
    dropped, said = 0, {given[at].key for at in kept}
    for is_kept, run in groupby(own, key=set(kept).__contains__):
        gap = list(run)
        left = [given[at] for at in gap if given[at].key != MUST and not _is_aside(given[at], asides)]
        if is_kept or not left or _is_boilerplate(left, text, opens=gap[0] == own[0]):
            continue
        start = given[gap[0] - 1].end if gap[0] else 0
        if speaker(text.language).search(text.text, start, left[-1].end) and not (duties or is_rule):
            return False
        if _is_repeated(left, said) or _introduces_reference(left, [given[at] for at in gap], text):
            continue
        if not is_plain:
            return False
        if _is_joined_by_and(left, text) and all(given[at].key != OR for at in own):
            continue
        if gap[0] == own[0] or not _is_set_off(given, gap, text):
            return False
        # What follows the end of a fact, or a figure, or a duty's deadline only adds to what was said.
        says_enough = not (is_rule or duties) or given[gap[0] - 1].is_figure or _is_deadline(left, text)
        if gap[-1] == own[-1] and says_enough:
            continue
        in_duty = duties[0] < left[0].start if duties else not is_rule
        if not (in_duty and len(left) <= _SHORT_PHRASE and all(token.is_word for token in left)):
            return False
        dropped += len(left)
    return len(kept) >= _KEPT * (len(kept) + dropped)


def _is_aside(token: Token, asides: Sequence[Range]) -> bool:
    return not token.limits and any(start <= token.start < end for start, end in asides)


def _is_boilerplate(left: Sequence[Token], text: Wording, opens: bool) -> bool:
    """Tell "under this Agreement", "referred to in" and a court's "It must be noted that"."""
    language, spoken = words_of(text.language), text.text[: left[-1].end + 1]
    opening = phrase(f"{language.numbering.court_speaks}\n{language.judgments.operative}").search(spoken)
    if opens and opening and len(left) <= _SHORT_PHRASE and not speaker(text.language).search(spoken):
        # "The argument must be rejected that" is the court speaking too, and turns round what follows.
        outcomes = set(words(language.vocabulary.opposites))
        return all(token.is_word for token in left) and outcomes.isdisjoint(words(spoken))
    return {token.key for token in left} <= set(stems(language.statements.boilerplate, text.language))


def _is_repeated(left: Sequence[Token], said: set[str]) -> bool:
    """Tell a word or two that the statement has elsewhere: "the seller shall do the seller's duty"."""
    return len(left) <= 2 and all(token.is_word and token.key in said for token in left)


def _introduces_reference(left: Sequence[Token], gap: Sequence[Token], text: Wording) -> bool:
    """Tell the "as required by" or the "or" that goes with cross-references which are left out too."""
    cited = [r for r in find_references(text.text) if gap[0].start <= r.start <= gap[-1].start]
    before = [token for token in left if cited and token.end <= cited[-1].start]
    joints = [token for token in left if token.is_word or token.key in (AND, OR)]
    subject_to = text.find(words_of(text.language).statements.subject_to, (gap[0].start - 12, gap[-1].end))
    return before == left == joints and len(left) <= 2 and not subject_to


def _is_joined_by_and(gap: Sequence[Token], text: Wording) -> bool:
    """Tell a further duty, fact or object from words on which the rest hangs: "argues that … and"."""
    if gap[0].key == AND:
        return True
    within = gap[0].start, gap[-1].end
    reports = text.find(text.grammar.subordinator, within) or speaker(text.language).search(
        text.text, *within
    )
    return gap[-1].key == AND and not reports


def _is_set_off(given: Sequence[Token], gap: Sequence[int], text: Wording) -> bool:
    """Tell a phrase after a preposition or a comma from an adjective, or a clause that narrows a noun."""
    first, last = given[gap[0]], given[gap[-1]]
    before = given[gap[0] - 1].end, first.start
    between = text.text[slice(*before)]
    after = given[gap[-1] + 1 :][:1]
    qualifies = bool(after) and last.is_word and text.text[last.end : after[0].start] in (" ", "-")
    opened = "," in between or bool(words(between)) or first.is_bound
    return opened and not qualifies and not text.find(text.grammar.subordinator, before)


def _is_deadline(left: Sequence[Token], text: Wording) -> bool:
    periods = {measure.start for measure in text.measures if measure.kind == "period"}
    return len(left) > 1 and left[0].key.startswith("<upper") and left[1].start in periods
