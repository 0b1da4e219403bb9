"""Which requirements the answers on duplicates leave out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from evaluators.correction import Decided
from evaluators.report import Item


def compared_with(one: Decided) -> str | None:
    """Return the other requirement's id, if the verdict chooses between the two."""
    answer, _, name = (one.choice or "").partition(":")
    other: str | None = one.item.details.get("other", {}).get("id")
    return other if answer in ("keep", "wrong") and name in (one.item.id, other) else None


def dropped_duplicates(
    requirements: Mapping[int, tuple[str, str, str]], verdicts: Sequence[Decided]
) -> dict[str, str]:
    """Map the ids of those left out to the reason. Each position has its id, rule type and description."""
    wordings = {p: (kind, " ".join(text.lower().split())) for p, (_, kind, text) in requirements.items()}
    copies = defaultdict(list)
    for position, wording in wordings.items():
        copies[wording].append(position)
    mended = {one.item.id for one in verdicts if one.fix}
    dropped: dict[str, str] = {}
    for one in verdicts:
        if (other := compared_with(one)) is None:
            continue
        answer, _, name = str(one.choice).partition(":")
        # Later word-for-word copies have no question of their own: this answer is theirs too.
        these = [requirements[p][0] for p in copies[wordings[one.position]] if p >= one.position]
        if answer == "keep":
            going = [id for id in [other, *these] if id != name]
            why = f"A duplicate of {name}, which was chosen."
        else:
            going = these if name == one.item.id else [other]
            why = f"Found wrong when {one.item.id} and {other} were compared."
        dropped |= {id: why for id in going if id not in mended}
    return dropped


def dropped_items(items: Mapping[int, Item], verdicts: Sequence[Decided]) -> dict[str, str]:
    every = {**items, **{one.position: one.item for one in verdicts}}
    return dropped_duplicates({p: (i.id, i.tags["rule_type"], i.text) for p, i in every.items()}, verdicts)
