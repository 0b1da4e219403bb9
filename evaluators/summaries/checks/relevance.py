"""Measures relevancy and precision: how near the summary keeps to the task and the document's topics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import Any

from evaluators.languages import in_any, phrase
from evaluators.report import Finding
from evaluators.search.retrieval import WordIndex
from evaluators.summaries.checks.grounding import Trace
from evaluators.summaries.model import Graph, Metric, Node
from evaluators.summaries.salience import Salience
from evaluators.summaries.source import Source
from evaluators.summaries.statements import Sentence
from evaluators.text.terms import terms
from evaluators.text.words import shortened

Vectors = Mapping[str, Sequence[float]]

_ASKING = phrase(in_any(lambda language: language.documents.summary_request))
_TOPICS = 24
_TOPIC_SIZE = 2_500
"""After this many characters without a heading, a new topic starts."""
_EMBEDDED = 400
_ON_SUBJECT = 0.5
"""A sentence is relevant from this share of its words in the source, or this similarity to a topic."""


@dataclass(frozen=True)
class Topic:
    name: str
    text: str

    @property
    def opening(self) -> str:
        return shortened(self.text, _EMBEDDED)


def main_topics(source: Source) -> Sequence[Topic]:
    """Return the most salient sections as topics. A document without headings is cut into stretches."""
    topics = _topics(source.summary.graph, source.salience)
    return topics or [Topic("The document", " ".join(passage.text for passage in source.passages))]


@lru_cache(maxsize=8)
def _topics(graph: Graph, salience: Salience) -> Sequence[Topic]:
    groups: list[list[Node]] = []
    size = 0
    for node in graph.nodes.values():
        if node.text and node.type != "metadata":
            if not groups or size > _TOPIC_SIZE or (node.type == "section" and size):
                groups.append([])
                size = 0
            groups[-1].append(node)
            size += 0 if node.title == node.text else len(node.text)
    groups.sort(key=lambda nodes: -salience.of_blocks(block.id for node in nodes for block in node.blocks))
    return [Topic(nodes[0].name, " ".join(node.text for node in nodes)) for nodes in groups[:_TOPICS]]


@lru_cache(maxsize=8)
def _index_of(topics: tuple[Topic, ...], language: str) -> WordIndex:
    return WordIndex([topic.text for topic in topics], language)


def aim_of(task: str, language: str) -> str:
    """Return the subject that a task asks about, which is empty for "summarize this"."""
    aim = " ".join(_ASKING.sub(" ", task).split())
    return aim if terms(aim, language) else ""


def to_embed(sentences: Sequence[Sentence], topics: Sequence[Topic], source: Source) -> list[str]:
    task = source.summary.task
    asked = [task] if aim_of(task, source.summary.language) else []
    return [*(sentence.whole.text for sentence in sentences), *(topic.opening for topic in topics), *asked]


def cosine(one: str, other: str, vectors: Vectors) -> float:
    if one not in vectors or other not in vectors:
        return 0.0
    return min(1.0, max(0.0, sum(a * b for a, b in zip(vectors[one], vectors[other], strict=True))))


def nearest_topics(
    sentences: Sequence[Sentence], topics: Sequence[Topic], vectors: Vectors, language: str
) -> list[dict[str, Any]]:
    """Find each sentence's nearest topic, by shared words or by embeddings, whichever scores higher."""
    index = _index_of(tuple(topics), language)
    rows = []
    for sentence in sentences:
        match = index.match(sentence.whole.text)
        similarities = [
            max(float(share), cosine(sentence.whole.text, topic.opening, vectors))
            for topic, share in zip(topics, match.weights @ match.found, strict=True)
        ]
        best = max(similarities)
        topic = topics[similarities.index(best)].name if best else None
        rows.append({"sentence": sentence.id, "topic": topic, "similarity": round(min(best, 1.0), 4)})
    return rows


def relevancy(
    sentences: Sequence[Sentence],
    nearest: list[dict[str, Any]],
    flagged: int,
    vectors: Vectors,
    source: Source,
) -> Metric:
    """Measure how near the backed `sentences` keep to the topics. Each flagged one counts as 0."""
    summary = source.summary
    if not sentences:
        return Metric(
            0.0 if flagged else None, note="No sentence is backed.", proof={"topics": [], "task": None}
        )
    if summary.language != summary.source_language and not vectors:
        return Metric(
            None, note="The summary is in another language than its source, which needs embeddings."
        )
    value = fmean([*(row["similarity"] for row in nearest), *[0.0] * flagged])
    means = "words and embeddings" if vectors else "shared words"
    if not (aim := aim_of(summary.task, summary.language)):
        note = f"Against the document's main topics, by {means}."
        return Metric(value, note=note, proof={"topics": nearest, "task": None})
    texts = [sentence.whole.text for sentence in sentences]
    match = WordIndex([" ".join(texts)], summary.language).match(aim)
    answered = min(
        1.0, max(float(match.held([0]).mean()), *(cosine(t, summary.task, vectors) for t in texts))
    )
    proof = {"topics": nearest, "task": {"question": summary.task, "similarity": round(answered, 4)}}
    note = f"Half against the task and half against the document's main topics, by {means}."
    return Metric((value + answered) / 2, note=note, proof=proof)


def irrelevance(trace: Trace, similarity: float, source: Source) -> Finding | None:
    """Tell that a sentence which the judge doesn't find in the source is off topic too."""
    silent = all(c.label == "not_stated" and c.findings[0].check == "unsupported" for c in trace.claims)
    if not silent or similarity >= _ON_SUBJECT:
        return None
    match = source.match(trace.sentence.whole.text)
    share = float(match.held(range(len(source.passages))).mean()) if match.terms else 0.0
    if share >= _ON_SUBJECT:
        return None
    message = f"It is near none of the document's topics, and the document has {share:.0%} of its key words."
    return Finding(check="irrelevant", severity="medium", message=message, certainty=1 - share)


def precision(traces: Sequence[Trace], findings: Sequence[Finding | None], backed: int) -> Metric:
    others = [
        {"sentence": trace.sentence.id, "text": trace.sentence.text, "reason": finding.message}
        for trace, finding in zip(traces, findings, strict=True)
        if finding
    ]
    return Metric.share(backed, backed + len(others), irrelevant=others)
