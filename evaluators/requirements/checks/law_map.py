"""Coverage by provision: each duty of the articles and addressees that count, and the rows that cover it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from evaluators.document import Block, Place
from evaluators.errors import InputError
from evaluators.files.provisions import place_name
from evaluators.report import Finding
from evaluators.requirements.checks.coverage import Coverage, gaps_are_items, uncovered_item
from evaluators.requirements.law.addressees import Addressees, Party, Rule, names_in, names_of
from evaluators.requirements.law.cells import read_cell
from evaluators.requirements.law.index import Law, article_of, paragraph_of
from evaluators.requirements.model import Chunk
from evaluators.requirements.settings import Scope
from evaluators.search.retrieval import indexed

_NAMED = 20


@dataclass(frozen=True)
class Row:
    id: str
    text: str
    provisions: Sequence[Sequence[Block]]
    """The blocks of each provision that it rests on."""
    addressee: str | None
    is_backed: bool


@dataclass(frozen=True)
class LawMap:
    coverage: Coverage
    earned: float | None
    """The share that backed rows cover."""
    entries: list[dict[str, Any]]
    note: Finding


def map_law(law: Law, rows: Sequence[Row], scope: Scope, by_default: bool) -> LawMap:
    """`by_default` limits it to what the rows cite and name, as far as the settings don't say."""
    covering: dict[Place, list[Row]] = defaultdict(list)
    for row in rows:
        for place in _covered(row, law):
            covering[place].append(row)
    wanted, articles = _wanted(law, scope.articles, set(covering) if by_default else None)
    cells = scope.addressees or dict.fromkeys(row.addressee for row in rows if row.addressee)
    names = list(map(law.in_its_terms, cells))
    names = names if scope.addressees else [name for cell in names for name in names_in(cell)]
    reader = Addressees(law.language, names)
    duties = _duties(law, reader, {article_of(place) for place in [*wanted, *covering]})
    covered_duties = [duty for place in covering for duty in duties.get(place, [])]
    cited = [party for _, parties in covered_duties for party in parties]
    parties, addressees = _parties(reader, scope.addressees, names, cited if by_default else [], duties)
    # Who rests a row on what a state must ensure is bound through that state's law, so such duties count.
    through_states = any(rule.passes_on for rule, _ in covered_duties)
    entries, items, counted = [], [], []
    taken = {row.id for row in rows}
    for place, blocks in law.paragraphs.items():
        own, covers, label = duties.get(place, []), covering.get(place, []), place_name(place)
        if not covers and not (own and place in wanted):
            continue
        ours = [
            rule.span
            for rule, bound in own
            if not (parties and bound)
            or (through_states and rule.passes_on)
            or any(reader.covers(a, b) for a in bound for b in parties)
        ]
        counts, item = place in wanted and bool(ours or covers), None
        counted += [place] * counts
        if counts and not covers and gaps_are_items():
            item = f"{label} (uncited)" if label in taken else label
            items.append(uncovered_item(item, Chunk(label, label, blocks), ours, law.language, False))
        # Where a provision is left out, the map also names the parties that it was only taken to bind.
        binds = [party for rule, bound in own for party in (rule.parties if counts or covers else bound)]
        entries.append(
            {
                "label": label,
                "block": blocks[0].id,
                "binds": names_of(binds),
                "rows": [row.id for row in covers],
                "counts": counts,
                "item": item,
            }
        )
    covered = [place for place in counted if place in covering]
    backed = [place for place in covered if any(row.is_backed for row in covering[place])]
    uncited = [place_name(place) for place in counted if place not in covering]
    ratio, earned = (len(some) / len(counted) if counted else None for some in (covered, backed))
    message = f"Coverage counts the duties in {articles}, of {addressees}."
    if left := sum(not entry["counts"] and not entry["rows"] for entry in entries):
        message += f" Provisions there that bind others are left out: {left:,}."
    note = Finding(check="coverage_scope", severity="low", message=message)
    return LawMap(Coverage(len(counted), len(covered), ratio, uncited, [], items), earned, entries, note)


def _covered(row: Row, law: Law) -> list[Place]:
    """Of a whole article or a range, a row covers only the paragraphs that hold its words."""
    found: list[Place] = []
    for blocks in row.provisions:
        worded = [law.by_id[block.id] for block in blocks if not block.kind.startswith("h")]
        places = {paragraph_of(block.place): None for block in worded if block.place}
        if len(places) > 1:
            source = indexed(worded)
            best = source.spans(source.index(law.language).match(law.in_its_terms(row.text)).cover(3))
            places = {paragraph_of(law.by_id[span.block].place): None for span in best} or places
        found += filter(None, places)
    return list(dict.fromkeys(found))


def _is_all(given: Sequence[str]) -> bool:
    return [name.strip().lower() for name in given] == ["all"]


def _wanted(law: Law, given: Sequence[str], cited: set[Place] | None) -> tuple[set[Place], str]:
    """Return the paragraphs that count, and how to say which they are."""
    enacted = {place for place in law.paragraphs if place[0][0] != "recital"}
    if _is_all(given) or (not given and cited is None):
        return enacted, "the whole law"
    if not given:
        articles = {article_of(place) for place in cited or ()}
        which = "the one article" if len(articles) == 1 else f"the {len(articles):,} articles"
        return {
            place for place in enacted if article_of(place) in articles
        }, f"{which} that the register cites"
    wanted: set[Place] = set()
    for text in given:
        found = [law.resolve(one.reference) for one in read_cell(text)]
        if not found or not all(found):
            raise InputError(f"eval.scope.articles: the source has no provision {text!r}")
        wanted |= {paragraph_of(block.place) for blocks in found for block in blocks or []}
    return wanted, f"the provisions that the settings name ({', '.join(given)})"


_Duties = dict[Place, list[tuple[Rule, tuple[Party, ...]]]]


def _duties(law: Law, reader: Addressees, articles: set[Place]) -> _Duties:
    """Find each paragraph's duties.

    One without a subject is of the party last named in its article, and of the party in its own condition.
    """
    found: _Duties = defaultdict(list)
    latest: dict[Place, Rule] = {}
    for place, blocks in law.paragraphs.items():
        for rule in reader.rules(blocks) if (article := article_of(place)) in articles else ():
            if rule.passes_on or rule.parties:
                latest[article] = rule
            if rule.binds:
                implied = () if rule.parties else reader.in_condition(law.text_of(rule.span))
                found[place].append((rule, (*latest.get(article, rule).parties, *implied)))
    return dict(found)


def _parties(
    reader: Addressees, given: Sequence[str], names: Sequence[str], cited: Sequence[Party], duties: _Duties
) -> tuple[list[Party], str]:
    """Return the parties whose duties count, which is none for all, and how to say who they are."""
    bound = [party for own in duties.values() for _, parties in own for party in parties]
    named = {name: party for name in names if (party := reader.named(name))}
    known = {
        name: one
        for name, one in named.items()
        if any(reader.covers(b, one) and reader.covers(one, b) for b in bound)
    }
    if _is_all(given):
        return [], "every addressee"
    if given:
        return list(named.values()), f"the addressees that the settings name ({_listed(given)})"
    if known:
        shortest = {known[name].key: name for name in sorted(known, key=len, reverse=True)}
        spelled = [name for name in known if name in shortest.values()]
        return list(known.values()), f"the addressees that it names ({_listed(spelled)})"
    if cited:
        return list(dict.fromkeys(cited)), f"those whom its provisions bind ({_listed(names_of(cited))})"
    return [], "every addressee"


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_NAMED]) + (", ..." if len(names) > _NAMED else "")
