"""A statement that stands in another place than the one that it cites, with the citation put right."""

import re
from collections.abc import Sequence

from evaluators.answers.authorities.authority import Authority
from evaluators.answers.authorities.library import Library
from evaluators.answers.checks.verdict import Edit, Verdict
from evaluators.answers.citing.citation import Citation
from evaluators.document import Block, Place, Span
from evaluators.files.provisions import place_name
from evaluators.files.provisions.patterns import GROUPS
from evaluators.report import Finding

_NUMBER = re.compile(r"\d+[a-z]?(?!\w)|(?<=\()[a-z](?=\))|(?<=\s)[a-z](?=\)|$)")


def add_misplaced(
    verdict: Verdict, citation: Citation, found: Sequence[Span], library: Library, text: str, certainty: float
) -> None:
    """Flag a citation, or add the right place to the fault that it has already."""
    block, owner = library.block(found[0].block), library.owner(found[0].block)
    place = _cited_place(block, citation, owner)
    same = owner is citation.authority or (citation.authority is None and not citation.fault)
    where = place_name(place) if same and place else _described(place, owner)
    edit = _edit(citation, place, owner, same, library, text)
    verdict.suggested += found
    earlier = (
        at for at, one in enumerate(verdict.findings) if citation.fault and one.message == citation.fault[1]
    )
    if (at := next(earlier, None)) is not None:
        verdict.findings[at].message += f" The statement stands in {where}."
        verdict.findings[at].evidence = list(found)
        verdict.edits |= {at: edit} if edit else {}
        return
    citation.outcome = "flagged"
    finding = Finding(
        check="wrong_pinpoint" if same else "wrong_source",
        severity="medium" if same else "high",
        message=f"Cites {citation.description}, but this stands in {where}.",
        evidence=list(found),
        certainty=certainty,
    )
    verdict.add(finding, citation.written.span, edit)


def _described(place: Place, owner: Authority) -> str:
    return f"{place_name(place)} of {owner.name}" if place and not owner.is_excerpt else owner.name


def _cited_place(block: Block, citation: Citation, owner: Authority) -> Place:
    """Return a block's place as exactly as the citation gives its own, and at least to the paragraph."""
    place = block.place
    while len(place) > 1 and place[0][0] in GROUPS and place[1][0] not in ("paragraph", "point"):
        place = place[1:]
    depth = max([len(reference.place) for reference in citation.references], default=2)
    return place[: 1 if owner.identity.is_case and place and place[0][0] != "ruling" else max(2, depth)]


def _edit(
    citation: Citation, place: Place, owner: Authority, same: bool, library: Library, text: str
) -> Edit | None:
    written = citation.written
    if citation.label is not None:
        labels, (start, end) = library.labels_of(owner), written.span
        label = next((own for own in labels if own.isdecimal() == citation.label.isdecimal()), None)
        if label is None or not written.marker:
            return None
        if len(written.marker.labels) == 1 and citation.label in text[start:end]:
            return Edit(written.span, text[start:end].replace(citation.label, label))
        kept = dict.fromkeys(label if own == citation.label else own for own in written.marker.labels)
        return Edit(written.span, f"[{', '.join(kept)}]")
    if not same:
        name = next(iter(sorted(owner.identity.short_names, key=len)), "") or owner.identity.name
        words = ", ".join(filter(None, [name, place_name(place) if place else ""]))
        return Edit(_with_its_brackets(written.span, text), words) if name else None
    if len(written.pinpoints) != 1 or not place:
        return None
    start, end = written.pinpoints[0].span
    return Edit((start, end), _renumbered(text[start:end], citation, place))


def _renumbered(words: str, citation: Citation, place: Place) -> str:
    """Keep the writer's own words and language for a pinpoint, where only its numbers have to change."""
    given, old = list(_NUMBER.finditer(words)), citation.references[0].place if citation.references else ()
    if given and len(old) == len(place) == 1 and place[0][0] == "paragraph":
        return words[: given[0].start()] + place[0][1] + words[given[-1].end() :].removesuffix(" f.")
    alike = len(citation.references) == 1 and old[0][0] == place[0][0]
    if not alike or [number[0] for number in given] != [number for _, number in old]:
        return place_name(place)
    if len(place) < len(old):
        cut = given[len(place) - 1].end()
        words, given = words[: cut + (words[cut : cut + 1] == ")")], given[: len(place)]
    for number, (_, new) in reversed(list(zip(given, place, strict=False))):
        words = words[: number.start()] + new + words[number.end() :]
    return words


def _with_its_brackets(span: tuple[int, int], text: str) -> tuple[int, int]:
    """Widen a citation over a bracket or a sign of emphasis that it has only one half of."""
    start, end = span
    own = text[start:end]
    end += own.count("(") > own.count(")") and text[end : end + 1] == ")"
    start -= own.count("*") % 2 and text[start - 1 : start] == "*"
    return start, end
