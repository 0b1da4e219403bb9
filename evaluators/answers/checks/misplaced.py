"""A statement that stands in another place than the one that it cites, with the citation put right."""

import re
from collections.abc import Sequence

from evaluators.answers.authorities.authority import Authority
from evaluators.answers.authorities.library import Library
from evaluators.answers.checks.holding import would_misattribute
from evaluators.answers.checks.readings import Reading
from evaluators.answers.checks.verdict import Edit, Verdict
from evaluators.answers.citing.citation import Citation
from evaluators.document import Block, Place, Span
from evaluators.files.provisions import place_name
from evaluators.files.provisions.patterns import GROUPS
from evaluators.report import Finding

_NUMBER = re.compile(r"\d+[a-z]?(?!\w)|(?<=\()[a-z](?=\))|(?<=\s)[a-z](?=\)|$)")
_CLOSES = re.compile(r"[*_]*\s?(?:[)\];.]|$)", re.M)


def add_misplaced(
    verdict: Verdict, citation: Citation, found: Sequence[Span], reading: Reading, certainty: float
) -> None:
    """Flag a citation, or add the right place to the fault that it has already."""
    block, owner = reading.library.block(found[0].block), reading.library.owner(found[0].block)
    place = _cited_place(block, citation, owner)
    same = owner is citation.authority or (citation.authority is None and not citation.fault)
    where = place_name(place) if same and place else _described(place, owner)
    edit = _edit(citation, place, owner, same, reading)
    if would_misattribute(block, reading):
        edit, where = None, f"{where}, which doesn't give the court's own view"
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


def _edit(citation: Citation, place: Place, owner: Authority, same: bool, reading: Reading) -> Edit | None:
    """Return a well-formed citation in the text's own language, or else nothing."""
    written, text, in_english = citation.written, reading.cited.text, reading.language == "en"
    if citation.label is not None:
        return _other_marker(citation, citation.label, owner, reading.library, text)
    span = written.pinpoints[0].span if len(written.pinpoints) == 1 else None
    pinpoint = _renumbered(text[slice(*span)], citation, place) if span and place else None
    named_place = place_name(place) if place and in_english else None
    if same:
        words = pinpoint or named_place
        return Edit(span, words) if span and words else None
    start, end = _with_its_brackets(written.span, text)
    own, alike = owner.identity, owner.identity.is_case == citation.is_case
    name = min(own.short_names, key=len, default=own.name)
    # Words of the old citation that were not recognised would stay behind.
    stands_alone = written.formal and _CLOSES.match(text, end) and (alike or text[start - 1] in "([")
    if not (name and stands_alone) or citation.named_twice:
        return None
    if in_english:
        return Edit((start, end), ", ".join(filter(None, [name, named_place])))
    if not (pinpoint and alike and (" " not in name or owner.language == reading.language)):
        return None
    return Edit((start, end), f"{name}, {pinpoint}" if own.is_case or " " in name else f"{pinpoint} {name}")


def _other_marker(citation: Citation, old: str, owner: Authority, library: Library, text: str) -> Edit | None:
    marker = citation.written.marker
    label = next((own for own in library.labels_of(owner) if own.isdecimal() == old.isdecimal()), None)
    if label is None or marker is None:
        return None
    words = text[slice(*marker.span)]
    # A link, a title or a page would still be the old source's.
    if re.fullmatch(rf"[^\d/]*{re.escape(old)}(?:\W*|</sup>)", words) and len(marker.labels) == 1:
        return Edit(marker.span, label.join(words.rsplit(old, 1)))
    kept = dict.fromkeys(label if own == old else own for own in marker.labels)
    return Edit(marker.span, f"[{', '.join(kept)}]")


def _renumbered(words: str, citation: Citation, place: Place) -> str | None:
    """Keep the writer's own words and language for a pinpoint, where only its numbers have to change."""
    given, old = list(_NUMBER.finditer(words)), citation.references[0].place if citation.references else ()
    if given and len(old) == len(place) == 1 and place[0][0] == "paragraph":
        return words[: given[0].start()] + place[0][1] + words[given[-1].end() :].removesuffix(" f.")
    alike = len(citation.references) == 1 and all(a[0] == b[0] for a, b in zip(old, place, strict=False))
    if not alike or [number[0] for number in given] != [number for _, number in old]:
        return None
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
