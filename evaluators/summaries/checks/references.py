"""Checks that a table or figure that a sentence refers to exists, is among its sources, and agrees."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from evaluators.compare.wording import wording
from evaluators.document import Span
from evaluators.report import Finding
from evaluators.summaries.amounts import is_among, values_in
from evaluators.summaries.checks.grounding import Trace
from evaluators.summaries.model import Metric, Node, NodeType, on_pages
from evaluators.summaries.pointers import Pointer, resolve
from evaluators.summaries.source import Source
from evaluators.text.measures import Measure
from evaluators.text.terms import terms


@dataclass(frozen=True)
class Reference:
    sentence: str
    pointer: Pointer
    node: Node | None
    among_sources: bool = False
    agrees: bool = False
    fault: str = ""

    @property
    def finding(self) -> Finding | None:
        evidence = [Span.whole(block) for block in self.node.blocks[:1]] if self.node else []
        found = Finding(check="reference_wrong", severity="high", message=self.fault, evidence=evidence)
        return found if self.fault else None


def references(trace: Trace, source: Source) -> list[Reference]:
    """Check each table or figure that a sentence mentions, once. A mention with a page is preferred."""
    pointers = sorted(trace.sentence.pointers, key=lambda pointer: bool(pointer.pages))
    distinct = {(p.type, p.key): p for p in pointers if p.type in ("table", "image")}
    return [_check(pointer, trace, source) for pointer in distinct.values()]


def _check(pointer: Pointer, trace: Trace, source: Source) -> Reference:
    summary, name = source.summary, pointer.words
    node = next(iter(resolve(pointer, summary.graph) or []), None)
    if node is None:
        return Reference(trace.sentence.id, pointer, None, fault=f"The source has no {name}.")
    # "Source: Table 1" is a source by its own word, unless a list of sources says otherwise.
    listed = {id for entry in trace.sentence.listed for id in entry.nodes if not summary.graph.built}
    given = node.id in listed if listed else node in trace.cited.nodes
    held, lacking = _figures(trace, node, source)
    on_topic = bool(held) or node in trace.found or _shares_words(trace, node, source)
    among = given or (not listed and on_topic)
    faults = [] if among else [f"{name} is not among this sentence's sources."]
    disagreements = []
    if pointer.pages and node.pages and not set(pointer.pages) & set(node.pages):
        disagreements.append(f"{name} is on {on_pages(node.pages)}, not on {on_pages(pointer.pages)}.")
    own = {block.id for block in node.blocks}
    if lacking:
        disagreements.append(f"{name} doesn't give {' or '.join(lacking)}.")
    elif any(c.label == "contradicted" and own & {s.block for s in c.passages[:1]} for c in trace.claims):
        disagreements.append(f"{name} says otherwise.")
    elif given and not on_topic:
        disagreements.append(f"{name} is about something else.")
    return Reference(
        trace.sentence.id, pointer, node, among, not disagreements, " ".join(faults + disagreements)
    )


def _figures(trace: Trace, node: Node, source: Source) -> tuple[list[str], list[str]]:
    """Return the sentence's figures that the target gives, and those that it should give but doesn't.

    Some may come from the sentence's other sources. A table has to give one; a caption needn't.
    """
    summary, whole = source.summary, trace.sentence.whole

    def values(texts: Sequence[str]) -> set[object]:
        return values_in(texts, summary.source_language)

    def among(measure: Measure, known: set[object]) -> bool:
        return is_among(measure, whole.spaced, summary.language, known)

    mentions = [pointer.span for pointer in trace.sentence.pointers]
    figures = {
        whole.spaced[m.start : m.end]: m
        for m in wording(whole.spaced, summary.language).measures
        if _is_amount(m, whole.spaced) and not any(a <= whole.start + m.start < b for a, b in mentions)
    }
    own = values([block.text.removeprefix(f"Table {node.number}") for block in source.for_judge(node.blocks)])
    others = values([*map(source.text, source.whole(trace.passages)), *(b.text for b in trace.cited.blocks)])
    held = [text for text, measure in figures.items() if among(measure, own)]
    if not held and any(block.cell for block in node.blocks):
        return [], list(figures)
    return held, [text for text, measure in figures.items() if not among(measure, own | others)]


def _is_amount(measure: Measure, text: str) -> bool:
    """Tell whether a figure is one that a table is cited for: no date, reference or count in words."""
    if measure.implied or measure.kind in ("reference", "date"):
        return False
    year = (
        isinstance(measure.value, Decimal)
        and 1900 <= measure.value <= 2100
        and measure.end - measure.start == 4
    )
    return bool(measure.unit) or (text[measure.start].isdigit() and not year)


def _shares_words(trace: Trace, node: Node, source: Source) -> bool:
    def key_words(text: str) -> set[str]:
        return {term for term in terms(text, source.summary.language) if term.isalpha()}

    named = key_words(" ".join(pointer.words for pointer in trace.sentence.pointers))
    theirs = key_words(node.text) - named
    # Without a description, or across languages, the words can't tell.
    untold = not theirs or source.summary.language != source.summary.source_language
    return untold or bool(theirs & key_words(trace.sentence.whole.text))


def accuracy(found: Sequence[Reference], type: NodeType) -> Metric:
    own = [reference for reference in found if reference.pointer.type == type]
    proof = [
        {
            "sentence": r.sentence,
            "reference": r.pointer.words,
            "node": r.node and r.node.id,
            "exists": r.node is not None,
            "amongSources": r.among_sources,
            "agrees": r.agrees,
            "fault": r.fault,
        }
        for r in own
    ]
    note = "Compared with captions and descriptions; the pictures were not read." if type == "image" else ""
    nothing = f"The summary refers to no {'table' if type == 'table' else 'figure'}."
    return Metric.share(sum(not r.fault for r in own), len(own), note if own else nothing, references=proof)
