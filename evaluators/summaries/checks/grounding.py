"""Grounding: the nodes that each sentence rests on, as it cites them or as they were found."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from evaluators.document import Block, Span
from evaluators.judges import Failure, Judgment
from evaluators.report import Finding, ItemStatus
from evaluators.summaries.checks.faithfulness import Checked
from evaluators.summaries.model import Graph, Metric, Node, Summary, on_pages
from evaluators.summaries.pointers import Pointer, resolve
from evaluators.summaries.statements import Sentence


@dataclass
class Cited:
    """What a sentence gives as its sources, as far as this source lets that be checked."""

    nodes: list[Node] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    wrong_pages: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)


@dataclass
class Trace:
    sentence: Sentence
    claims: list[Checked]
    cited: Cited
    found: list[Node]
    """Where the claims' passages lie."""
    grounded: bool | None
    """None where that was not checked."""
    inferred: bool
    findings: list[Finding]

    @property
    def nodes(self) -> list[Node]:
        return self.found if self.inferred else self.cited.nodes

    @property
    def passages(self) -> list[Span]:
        return list(dict.fromkeys(span for claim in self.claims for span in claim.passages))


def cited_by(sentence: Sentence, graph: Graph) -> Cited:
    pointers = [pointer for pointer in sentence.pointers if pointer.is_source]
    cited = Cited()
    for entry in sentence.listed:
        if entry.nodes and not graph.built:
            listed = [Pointer("node", id, f"node {id}", sentence.span, [], True) for id in entry.nodes]
            pointers += listed
            nodes = [node for pointer in listed for node in resolve(pointer, graph) or []]
            cited.wrong_pages += _wrong_pages(nodes, entry.pages, graph)
        elif entry.pages:
            pointers.append(Pointer("page", "", on_pages(entry.pages), sentence.span, entry.pages, True))
    for pointer in pointers:
        named = resolve(pointer, graph)
        if named is None and pointer.pages:
            pointer = Pointer("page", "", on_pages(pointer.pages), pointer.span, pointer.pages, True)
            named = resolve(pointer, graph)
        if named == []:
            cited.missing.append(pointer.words)
        elif named and pointer.type == "page":
            cited.nodes += named
            cited.blocks += [b for node in named for b in node.blocks if b.page in pointer.pages]
            cited.names.append(pointer.words)
        elif named:
            cited.nodes += named
            cited.blocks += [block for node in graph.under(named[0]) for block in node.blocks]
            cited.names.append(pointer.words)
            if pointer.type not in ("table", "image"):
                cited.wrong_pages += _wrong_pages(named, pointer.pages, graph)
    cited.nodes = list(dict.fromkeys(cited.nodes))
    cited.blocks = list({block.id: block for block in cited.blocks}.values())
    return cited


def _wrong_pages(nodes: list[Node], pages: list[int], graph: Graph) -> list[str]:
    real = {page for node in nodes for inner in graph.under(node) for page in inner.pages}
    if real and pages and not real & set(pages):
        return [f"Cites {on_pages(pages)}, but its source is on {on_pages(real)}."]
    return []


def cites_throughout(summary: Summary, sentences: Sequence[Sentence]) -> bool:
    """A summarizer that was given a graph and names its nodes is held to do so for every sentence."""
    inline = any(p.is_source and p.type != "page" for sentence in sentences for p in sentence.pointers)
    return not summary.graph.built and (inline or bool(summary.grounding))


def trace(
    sentence: Sentence,
    claims: list[Checked],
    cited: Cited,
    answers: Sequence[Judgment | Failure],
    graph: Graph,
    strict: bool,
) -> Trace:
    """`answers` say whether the cited blocks state each claim."""
    found = graph.holding(span.block for claim in claims for span in claim.passages)
    labels = {claim.label for claim in claims}
    faithful = labels == {"supported"}
    inferred = not (cited.nodes or cited.missing or strict)
    result = Trace(sentence, claims, cited, found, False, inferred, [])
    messages = [f"Cites {name}, which doesn't exist." for name in dict.fromkeys(cited.missing)]
    if inferred:
        result.grounded = None if labels <= {"supported", "unassessed"} and not faithful else faithful
    elif answers:
        each = [_borne_out(claim, answer, cited) for claim, answer in zip(claims, answers, strict=True)]
        result.grounded = False if False in each else None if None in each else True
    if result.grounded is False and not inferred and (faithful or not answers):
        names = ", ".join(dict.fromkeys(cited.names))
        messages += [f"Cites {names}, which doesn't say this."] if names else []
        where = f" It is stated in {place_of(found[0], graph)}." if faithful and found else ""
        message = " ".join(messages or ["Cites no source."]) + where
        evidence = result.passages[:3] if faithful else []
        result.findings.append(
            Finding(check="ungrounded", severity="medium", message=message, evidence=evidence)
        )
        messages = []
    named = {
        f"Cites {p.words}, which doesn't exist." for p in sentence.pointers if p.type in ("table", "image")
    }
    result.findings += [
        Finding(check="reference_wrong", severity="medium", message=message)
        for message in dict.fromkeys([*messages, *cited.wrong_pages])
        if message not in named
    ]
    return result


def _borne_out(claim: Checked, answer: Judgment | Failure, cited: Cited) -> bool | None:
    """Tell whether what a claim cites states it. None where the judge can't tell."""
    if isinstance(claim.answer, Failure) or isinstance(answer, Failure):
        return None
    if claim.outcome == "flagged":
        return False
    backed = claim.outcome == "backed"
    evidence = {span.block for span in claim.answer.evidence} if backed else set()
    if answer.outcome == "backed" or (evidence and evidence <= {block.id for block in cited.blocks}):
        return True
    # It restates a passage elsewhere, and nothing shows that what it cites says the same.
    return False if backed else None


def place_of(node: Node, graph: Graph) -> str:
    name = node.provision or f"“{node.name}”" if graph.built else f"node {node.id}, “{node.name}”"
    return f"{name} ({on_pages(node.pages)})" if node.pages else name


def grounding(traces: Sequence[Trace], statuses: Sequence[ItemStatus], summary: Summary) -> Metric:
    """Return the share of checked sentences that are grounded.

    A flagged one must not raise a score, so it counts in favour only where every checked one is like it.
    """
    proof = [
        {
            "sentence": t.sentence.id,
            "grounded": t.grounded,
            "inferred": t.inferred,
            "nodes": [node.id for node in t.nodes],
            "missingNodes": t.cited.missing,
            "pages": sorted(_pages(t, summary)),
            "confidence": next((e.confidence for e in t.sentence.listed if e.confidence is not None), None),
        }
        for t in traces
    ]
    inferred = sum(t.inferred for t in traces)
    share = "each sentence" if inferred == len(traces) else f"{inferred} of {len(traces)} sentences"
    note = f"Grounding was inferred: the sources of {share} were looked up in the document." * bool(inferred)
    flagged = [t.grounded for t, status in zip(traces, statuses, strict=True) if status == "flagged"]
    grounded = statuses.count("passed") or (len(flagged) if all(flagged) else 0)
    ungrounded = flagged.count(False)
    return Metric.share(grounded, grounded + ungrounded, note, sentences=proof, inferred=bool(inferred))


def _pages(trace: Trace, summary: Summary) -> set[int]:
    blocks = [summary.blocks[span.block] for span in trace.passages] if trace.inferred else trace.cited.blocks
    return {block.page for block in blocks if block.page is not None}
