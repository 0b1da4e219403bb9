"""Turns labelled statements into what a model is trained on: a premise, a statement and the right answer."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evaluators.compare.statement import Statement, languages
from evaluators.judges.local.models import Reader
from evaluators.judges.local.premises import ROOM, pair, premise, premise_text
from evaluators.judges.local.readings import is_english
from evaluators.judges.local.relevance import Relevance, relevance
from evaluators.judges.local.scope import scope_of
from evaluators.search.retrieval import indexed
from training.corpus import CONTRACTS, blocks_of, contracts
from training.statements import Labelled, excerpts

_ROOMS = (350, 450, 600, ROOM)
"""Most premises are shorter than in use, since the deciding words are known and training costs less."""
_DECIDING = 600
"""So many characters of the deciding block are always read."""
_WITH_A_WRONG_PASSAGE = 0.06
_CLAIMS_PER_CONTRACT = 7


@dataclass(frozen=True)
class Pair:
    premise: str
    statement: str
    fault: str | None
    """`absent` where the premise is not what decides the statement."""
    english: bool
    """Both the statement and its source are in English."""


def pairs(rows: Sequence[Labelled], reader: Reader, chance: random.Random) -> Iterator[Pair]:
    for row, found in zip(rows, relevance(list(map(_statement, rows)), reader), strict=True):
        source, scope = found.statement.source, scope_of(found)
        deciding = [found.ranked([n for n, _ in source.by_block.get(b.id, [])]) for b in row.evidence]
        deciding, room = list(filter(None, deciding)), chance.choice(_ROOMS)
        everything = range(len(source.passages))
        within = bool(deciding) and deciding[0][0] in scope.passages
        if row.fault in ("reference", "attribution") and not within:
            start = found.ranked(scope.passages)[:1]
            yield _pair(found, premise(found, start, scope.passages, room), "absent")
        elif not deciding:
            yield _pair(found, premise(found, found.ranked()[:1], everything, room), "absent")
        elif row.fault != "reference":
            yield _pair(found, premise(found, _start(found, deciding), everything, room), row.fault)
            # A judgment repeats itself, so there another passage may well say the same.
            if not (row.fault or row.evidence[0].role) and chance.random() < _WITH_A_WRONG_PASSAGE:
                places = {block.place[:3] for block in row.evidence}
                far = [n for n in everything if source.passages[n].pieces[0].block.place[:3] not in places]
                if far:
                    yield _pair(found, premise(found, found.ranked(far)[:1], far, room), "absent")


def contract_claims(chance: random.Random) -> Iterator[Labelled]:
    """Give a sample of ContractNLI's claims on the contracts that our own training statements are about."""
    trained_on = {excerpt.document for excerpt in excerpts() if excerpt.split == "train"}
    faults = {"Entailment": None, "Contradiction": "negation", "NotMentioned": "absent"}
    for contract in contracts()["documents"]:
        if (name := f"{CONTRACTS}#{contract['id']}") not in trained_on:
            continue
        source = tuple(blocks_of(name))
        labels = contract["annotation_sets"][0]["annotations"]
        for key in chance.sample(sorted(labels), _CLAIMS_PER_CONTRACT):
            quotes = [_letters(contract["text"][slice(*contract["spans"][n])]) for n in labels[key]["spans"]]
            evidence = [
                b for b in source if any(quote[10:50] in _letters(b.text) for quote in quotes if quote[30:])
            ]
            fault = faults[labels[key]["choice"]]
            if fault == "absent" or 0 < len(evidence) <= 2:
                yield Labelled(contracts()["labels"][key]["hypothesis"], "en", fault, name, source, evidence)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def _statement(row: Labelled) -> Statement:
    source = indexed(row.source)
    ours, theirs = languages(row.text, source, row.language)
    return Statement(row.text, ours, source, theirs)


def _start(found: Relevance, deciding: list[list[int]]) -> list[int]:
    """Take the best passage of each deciding block, and as much more of the first as fits."""
    start = [block[0] for block in deciding]
    for number in deciding[0][1:]:
        if len(premise_text(found.statement.source, [*start, number])) <= _DECIDING:
            start.append(number)
    return list(dict.fromkeys(start))


def _pair(found: Relevance, numbers: Sequence[int], fault: str | None) -> Pair:
    statement = found.statement
    return Pair(*pair(statement, numbers), fault, is_english(statement))
