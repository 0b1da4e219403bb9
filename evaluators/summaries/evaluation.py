"""Evaluates one summary. Its claims go to the judge together, so that it can batch them.

Only backed sentences earn anything, and those that were not checked are left out of every metric but
`checked` and `backed`. So adding a sentence that is not backed never raises the score.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress, islice

from evaluators.compare.restatement.same import restated
from evaluators.files.documents.gaps import gap_findings, note_recognised_text, unread_pages
from evaluators.glossary import reworded
from evaluators.judges import Claim, Failure, Judge
from evaluators.judges.protocol import Embedder, NotOffered
from evaluators.report import Item, Report, are_muted
from evaluators.summaries.checks import recall, relevance
from evaluators.summaries.checks.coverage import coverage
from evaluators.summaries.checks.faithfulness import check
from evaluators.summaries.checks.grounding import Trace, cited_by, cites_throughout, grounding, trace
from evaluators.summaries.checks.outcomes import leave_open_if_muted, outcome_metrics
from evaluators.summaries.checks.overlap import bleu, rouge_l
from evaluators.summaries.checks.references import accuracy, references
from evaluators.summaries.checks.traversal import utilization
from evaluators.summaries.formats.native import METRICS, native
from evaluators.summaries.grade import NO_CLAIMS, REFUSED, decide
from evaluators.summaries.items import item_of, report_findings
from evaluators.summaries.model import Metric, Summary
from evaluators.summaries.settings import Settings
from evaluators.summaries.source import Source
from evaluators.summaries.statements import Sentence, attach, split
from evaluators.text.words import words


def evaluate(summary: Summary, judge: Judge, settings: Settings) -> Report:
    sentences, asides = split(summary.text)
    strays = attach(summary.grounding, sentences)
    if sentences:
        metrics, items, failures = _measure(sentences, Source(summary, settings), judge, settings)
        decision = decide(metrics, settings)
    else:
        metrics = dict.fromkeys(METRICS, Metric(None, note="The summary makes no claims."))
        items, failures, decision = [], [], REFUSED if any(a.kind == "refusal" for a in asides) else NO_CLAIMS
    note_recognised_text(items, summary.documents)
    if unread_pages(summary.documents) and not failures:  # The pages may qualify what was found in the rest.
        decision = replace(decision, status="flagged", overall=None, grade=None)
    inferred = metrics["grounding"].proof.get("inferred", True)
    return Report(
        kind="summaries",
        subject=summary.id,
        status=decision.status,
        score=None if decision.overall is None else round(decision.overall * 100, 2),
        judge=judge.name,
        metrics={name: metrics[name].value for name in METRICS},
        findings=gap_findings(summary.documents) + report_findings(summary, metrics, decision, items, strays),
        items=items,
        native=native(summary, metrics, decision, asides, settings),
        tags={"language": summary.language, "grounding": "inferred" if inferred else "cited"},
        failures=list(dict.fromkeys(failure.reason for failure in failures)),
        documents=summary.documents,
    )


def _measure(
    sentences: list[Sentence], source: Source, judge: Judge, settings: Settings
) -> tuple[dict[str, Metric], list[Item], list[Failure]]:
    summary = source.summary
    traces, failures = _ask(sentences, source, judge)
    prose = " ".join(sentence.whole.text for sentence in sentences)
    topics = relevance.main_topics(source)
    compared = [prose, summary.reference] if summary.reference else []
    embedded = _embed([*relevance.to_embed(sentences, topics, source), *compared], judge)
    vectors = {} if isinstance(embedded, Failure) else embedded
    nearest = relevance.nearest_topics(sentences, topics, vectors, summary.language)
    off_topic = [
        relevance.irrelevance(t, n["similarity"], source) for t, n in zip(traces, nearest, strict=True)
    ]
    referred = [references(one, source) for one in traces]
    if unread_pages(summary.documents):  # A table that was not found may stand there.
        referred = [[reference for reference in own if reference.node] for own in referred]
    every = [reference for own in referred for reference in own if not are_muted([reference.finding])]
    items = [item_of(*parts, source) for parts in zip(traces, referred, off_topic, strict=True)]
    statuses = [item.status for item in items]
    off_topic = [None if are_muted([finding]) else finding for finding in off_topic]
    for one in traces:
        leave_open_if_muted(one)

    is_backed = [status == "passed" for status in statuses]
    backed, said = list(compress(traces, is_backed)), list(compress(sentences, is_backed))
    expected = settings.expected(sum(len(sentence.whole.text.split()) for sentence in said), len(said))
    facts = recall.key_facts(source, expected)
    stated = judge.judge(recall.questions(facts, said, summary.language)) if said and facts else []
    failures += [answer for answer in stated if isinstance(answer, Failure)]
    drawn_on = {node for one in backed for node in one.nodes}
    drawn_on |= {r.node for own in compress(referred, is_backed) for r in own if r.node}
    on_topic = list(compress(nearest, is_backed))
    metrics = {
        **outcome_metrics(traces, items, source),
        "answer_relevancy": relevance.relevancy(said, on_topic, statuses.count("flagged"), vectors, source),
        "context_recall": recall.recall(facts, stated, backed, source, expected),
        "context_precision": relevance.precision(traces, off_topic, len(backed)),
        "grounding": grounding(traces, statuses, summary),
        "coverage": coverage(drawn_on, source, settings, expected),
        "graph_utilization": utilization(summary),
        "table_accuracy": accuracy(every, "table"),
        "image_accuracy": accuracy(every, "image"),
        **_against_reference(prose, summary.reference, embedded),
    }
    if isinstance(embedded, Failure) and not isinstance(embedded, NotOffered):
        metrics["answer_relevancy"] = Metric.unanswered()
        failures.append(embedded)
    if any(isinstance(claim.answer, Failure) for one in traces for claim in one.claims):
        metrics |= {name: Metric.unanswered(**metrics[name].proof) for name in settings.weights.model_dump()}
    elif failures and not any(metric.failed for metric in metrics.values()):
        metrics["grounding"] = Metric.unanswered(**metrics["grounding"].proof)
    return metrics, items, failures


def _ask(sentences: list[Sentence], source: Source, judge: Judge) -> tuple[list[Trace], list[Failure]]:
    """Judge each claim against the source, and against what it cites."""
    summary, language = source.summary, source.summary.language
    for sentence in (sentence for sentence in sentences if len(sentence.claims) > 1):
        # A sentence of the source is one claim, however many clauses it has.
        if (
            restated(source.statement(reworded(sentence.whole.text, source.blocks, language).text))
            is not None
        ):
            sentence.claims = [sentence.whole]
    cited = [cited_by(sentence, summary.graph) for sentence in sentences]
    for own in cited if unread_pages(summary.documents) else ():
        own.missing.clear()
    whole, questions = source.blocks, []
    for sentence, own in zip(sentences, cited, strict=True):
        for passages in [whole, source.for_judge(own.blocks)] if own.blocks else [whole]:
            questions += [
                Claim(c.text, passages, language, on_excerpt=passages is not whole) for c in sentence.claims
            ]
    answers = judge.judge(questions)
    waiting, strict = iter(answers), cites_throughout(summary, sentences)
    traces = []
    for sentence, own in zip(sentences, cited, strict=True):
        claims = [check(claim, sentence, next(waiting), source) for claim in sentence.claims]
        on_cited = list(islice(waiting, len(claims) if own.blocks else 0))
        traces.append(trace(sentence, claims, own, on_cited, summary.graph, strict))
    return traces, [answer for answer in answers if isinstance(answer, Failure)]


def _embed(texts: Sequence[str], judge: Judge) -> Mapping[str, Sequence[float]] | Failure:
    if not isinstance(judge, Embedder):
        return NotOffered(f"The {judge.name} judge has no embeddings.")
    vectors = judge.embed(texts)
    return vectors if isinstance(vectors, Failure) else dict(zip(texts, vectors, strict=True))


def _against_reference(
    prose: str, reference: str, embedded: relevance.Vectors | Failure
) -> dict[str, Metric]:
    if not words(reference):
        absent = Metric(None, note="There is no reference summary.")
        return dict.fromkeys(("rouge_l", "bleu", "semantic_similarity"), absent)
    if isinstance(embedded, NotOffered):
        similarity = Metric(None, note=embedded.reason)
    elif isinstance(embedded, Failure):
        similarity = Metric.unanswered()
    else:
        similarity = Metric(relevance.cosine(prose, reference, embedded))
    return {
        "rouge_l": Metric(rouge_l(prose, reference)),
        "bleu": Metric(bleu(prose, reference)),
        "semantic_similarity": similarity,
    }
