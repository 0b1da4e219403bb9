"""Recognises an item in another run after it was reworded."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass

from evaluators.report import Item
from evaluators.text.sentences import sentences
from evaluators.text.words import stems, words

# The share of their words that two items about no common passage must have in common to be one item.
_WITH_THE_SAME_ID, _WITHOUT_A_PASSAGE, _WITH_OTHER_PASSAGES = 0.3, 0.6, 0.8
_TELLING_WORDS = 3
"""A statement with this many words of a passage that was only suggested is about that passage."""
# An item is compared only with those that share its passage, its id or a rare word: registers are long.
_RARE_WORDS, _MOST_PER_CLUE = 5, 50


@dataclass(frozen=True)
class _Topic:
    """What an item is recognised by."""

    id: str | None
    stems: frozenset[str]
    passages: frozenset[Hashable]


def pair_items(
    before: Mapping[int, Item], after: Mapping[int, Item], *, statements: bool
) -> Iterator[tuple[int, int]]:
    """Yield the keys of the items that are the same, each item at most once, the surest pair first.

    `statements` says that they are the sentences of a text, whose ids are only their positions.
    """
    if not (before and after):
        return
    topic = _statement_topic if statements else _record_topic
    old, new = ({key: topic(item) for key, item in side.items()} for side in (before, after))
    holders: dict[Hashable, list[int]] = defaultdict(list)
    for key, one in new.items():
        for clue in (*one.stems, *one.passages, ("id", one.id or key)):
            holders[clue].append(key)

    def likely(one: _Topic) -> set[int]:
        rarest = sorted(filter(holders.get, one.stems), key=lambda stem: (len(holders[stem]), stem))
        clues = (*rarest[:_RARE_WORDS], *one.passages, ("id", one.id))
        return {key for clue in clues for key in holders[clue][:_MOST_PER_CLUE]}

    ranked = [
        (rank, -key, -other)
        for key, one in old.items()
        for other in likely(one)
        if (rank := _sureness(one, new[other]))
    ]
    taken: set[int] = set()
    for _, key, other in sorted(ranked, reverse=True):
        if taken.isdisjoint(pair := (-key, -other)):
            taken.update(pair)
            yield pair


def _sureness(old: _Topic, new: _Topic) -> tuple[bool, float, bool] | None:
    """Rank a pair: by a common passage, then by common words. None means that they are two items."""
    likeness = 2 * len(old.stems & new.stems) / (len(old.stems) + len(new.stems) or 1)
    same_passage, same_id = not old.passages.isdisjoint(new.passages), old.id is not None and old.id == new.id
    if same_id:
        needed = _WITH_THE_SAME_ID
    else:
        needed = _WITH_OTHER_PASSAGES if old.passages and new.passages else _WITHOUT_A_PASSAGE
    return (same_passage, likeness, same_id) if same_passage or likeness >= needed else None


def _record_topic(item: Item) -> _Topic:
    """Describe a teaching or a requirement by its id, its words and what it quotes."""
    quoted = frozenset(mark.span for mark in item.marks if mark.role == "snippet")
    return _Topic(item.id, _stems(item.text, item), quoted)


def _statement_topic(item: Item) -> _Topic:
    """Describe a statement by its words and by the closest sentence in the passages it was held against.

    That sentence is known by its words, since a chatbot's sources are numbered anew in every run.
    """
    own = _stems(item.text, item)
    held = [one for passage in item.details.get("passages", []) for one in sentences(passage["text"])]
    shared, closest = max(
        ((len(own & _stems(one, item)), one) for one in held), key=lambda found: found[0], default=(0, "")
    )
    decided = any(mark.role in ("snippet", "mismatch") for mark in item.marks)
    is_about = closest and (decided or shared >= _TELLING_WORDS or shared >= max(2, len(own) / 2))
    return _Topic(None, own, frozenset([tuple(words(closest))] if is_about else []))


def _stems(text: str, item: Item) -> frozenset[str]:
    return frozenset(stems(text, item.tags.get("language", "")))
