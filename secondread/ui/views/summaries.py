"""Sentences in the review screen, and what the summary leaves out on the report page."""

from typing import Any

import streamlit as st
from markupsafe import Markup

from evaluators.report import Item, Report
from secondread.texts.kinds.summaries import TEXT, graph_figures
from secondread.texts.statements import by_earlier_checks
from secondread.ui.reports.checked_text import show_checked_text
from secondread.ui.view import Row, Section, StandIn, View
from secondread.ui.widgets import markup

_RESULTS = {"supported": True, "unassessed": None}
_CITED_SHOWN = 6
_NO_PASSAGE = "No passage shares its words. Search the source with F."


def _pages(pages: list[int]) -> str:
    return f"Page {', '.join(map(str, pages))}" if pages else ""


def _place(passage: dict[str, Any]) -> str:
    if name := str(passage.get("name", "")):  # Reports stored by 0.1.0 have none.
        return name[0].upper() + name[1:] + (f", page {passage['page']}" if passage["page"] else "")
    if passage["page"] is not None:
        return _pages([passage["page"]])
    return f"Block {passage['label']}" if passage["label"] else "Passage"


def _passage(passage: dict[str, Any]) -> Row:
    text = passage["text"].replace(" | ", " · ")
    if passage.get("name"):  # The name already has the number that the text may begin with.
        text = text.removeprefix(f"{passage['label']} ")
    return Row(label=_place(passage), text=text, block=passage["block"])


def _sections(item: Item) -> list[Section]:
    details = item.details
    claims = [
        Row(text=claim["text"], ok=_RESULTS.get(claim["result"], False))
        for claim in details.get("claims", [])
    ]
    passages = [_passage(passage) for passage in details.get("passages", [])]
    references = [
        Row(text=reference["fault"] or reference["name"], block=reference["block"], ok=not reference["fault"])
        for reference in details.get("references", [])
    ]
    cited = [
        Row(label=_pages(node["pages"]), text=node["name"], block=node["block"])
        for node in details.get("cited", [])[:_CITED_SHOWN]
    ]
    silent = any(claim["result"] == "not_stated" for claim in details.get("claims", []))
    its_claims = Section(title="Its claims", rows=claims if len(claims) > 1 else [])
    first = [
        its_claims,
        Section(title="Nearest passages" if silent else "Passages in the source", rows=passages),
    ]
    if item.status == "unassessed":
        first = [Section(title="Likeliest passages", rows=passages or [Row(text=_NO_PASSAGE)]), its_claims]
    return [
        *first,
        Section(title="Tables and figures", rows=references),
        Section(title="What it cites", rows=cited, open=not details.get("grounded")),
    ]


def _report(report: Report) -> None:
    show_checked_text(report)
    _omissions(report)
    if feedback := report.native["retryFeedback"]:
        with st.expander("Feedback for the summarizer's next attempt"):
            st.code(feedback, language=None, wrap_lines=True)


def _omissions(report: Report) -> None:
    if any(item.needs_reading for item in report.items):
        markup.text(
            markup.muted("What the summary leaves out can't be told while statements are not checked.")
        )
        return
    proof = report.native["proof"]
    facts, nodes = proof["context_recall"], proof["coverage"]
    left, right = st.columns(2, gap="large")
    with left:
        if "facts" in facts:
            st.subheader("Key facts", anchor=False)
            _missed([_fact(fact) for fact in facts["missed"]], "None of those expected is missing.")
            ranked = [
                markup.joined(markup.badge("plain", "stated" if f["stated"] else "not stated"), _fact(f))
                for f in facts["facts"]
            ]
            markup.text(markup.disclosure(f"All {len(ranked)}", ranked))
    with right:
        if nodes.get("categories"):
            st.subheader("Parts of the document", anchor=False)
            _missed([_node(node) for node in nodes["missed"]], "None of those expected is missing.")
            markup.text(
                markup.disclosure("Other parts that it leaves out", list(map(_node, nodes["others"])))
            )
            used = [f"{name}: {n['used']} of {n['total']}" for name, n in nodes["categories"].items()]
            markup.text(markup.muted(f"Drawn on, {'; '.join(used)}. The graph has {graph_figures(report)}."))


def _node(node: dict[str, Any]) -> object:
    return markup.joined(node["name"], node["pages"] and markup.muted(_pages(node["pages"])))


def _fact(fact: dict[str, Any]) -> object:
    return markup.joined(fact["text"], "block" in fact and markup.muted(_place(fact)))


def _missed(entries: list[Any], otherwise: str) -> None:
    markup.bullets(Markup("{} {}").format(markup.badge("flagged", "missed"), entry) for entry in entries)
    if not entries:
        markup.text(otherwise)


VIEW = View(
    text=TEXT.plain,
    sections=_sections,
    stand_ins={
        "graph": StandIn(
            name="Graph node",
            notice="Text marked “Graph node” is not the source document. It comes from the pipeline's own "
            "graph, and may word things otherwise.",
        )
    },
    report=_report,
    outdated=by_earlier_checks,
    reasons={
        "not_in_source": "The source doesn't say this",
        "contradicts_source": "The source says otherwise",
        "wrong_figure": "Wrong amount or date",
        "wrong_citation": "Wrong or missing citation",
        "irrelevant": "Not about the document",
    },
    likely_reasons={
        "unsupported": "not_in_source",
        "contradicted": "contradicts_source",
        "negation_changed": "contradicts_source",
        "number_changed": "wrong_figure",
        "ungrounded": "wrong_citation",
        "reference_wrong": "wrong_citation",
        "irrelevant": "irrelevant",
    },
    legend={"cited": "Its source", "snippet": "Passage", "suggested": "Likeliest", "mismatch": "Differs"},
)
