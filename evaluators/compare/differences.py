"""Compares a statement with the passage that it restates."""

from evaluators.compare.difference import Difference
from evaluators.compare.kinds.conditions import changed_conditions
from evaluators.compare.kinds.conjunctions import changed_conjunctions
from evaluators.compare.kinds.figure_lists import changed_in_a_list, is_a_list
from evaluators.compare.kinds.figures import changed_figures
from evaluators.compare.kinds.limits import changed_bounds
from evaluators.compare.kinds.modality import changed_modality
from evaluators.compare.kinds.negation import changed_negations
from evaluators.compare.kinds.opposites import reversed_words
from evaluators.compare.kinds.parties import changed_parties
from evaluators.compare.wording import wording

_OF_WORDING = (
    changed_modality,
    changed_negations,
    changed_conditions,
    changed_bounds,
    changed_parties,
    changed_conjunctions,
    reversed_words,
)


def differences(
    output: str, source: str, language: str, context: str = "", source_language: str | None = None
) -> list[Difference]:
    """Compare a sentence or two with the few that they restate. Leaving out a whole rule changes nothing.

    A figure may also be taken from `context`, the text around the source. Between two languages only the
    figures are compared.
    """
    if output == source:
        return []
    ours, theirs = wording(output, language), wording(source, source_language or language)
    of_figures = changed_in_a_list if is_a_list(ours, theirs) else changed_figures
    found = list(of_figures(ours, theirs, wording(context, theirs.language)))
    for compare in _OF_WORDING if ours.language == theirs.language else ():
        found += compare(ours, theirs)
    return found
