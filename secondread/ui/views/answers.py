"""Statements with their citations in the review screen, and the table of authorities on the report page."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

import streamlit as st

from evaluators.correction import Offer
from evaluators.report import Item, Report
from secondread.texts.kinds.answers import TEXT
from secondread.ui.reports.checked_text import show_checked_text
from secondread.ui.view import Row, Section, View
from secondread.ui.widgets import markup

_FARED = {"backed": ("backs it", True), "flagged": ("flagged", False), "unchecked": ("not checked", None)}
_AMONG_SOURCES = {True: ("passed", "yes"), False: ("flagged", "no"), None: ("unassessed", "can't tell")}


def _sections(item: Item) -> list[Section]:
    details = item.details
    notes = [Row(label=name, text=TEXT.plain(text)) for name, text in details.get("notes", {}).items()]
    return [
        Section(title="What it cites", rows=[*map(_citation, details.get("citations", [])), *notes]),
        Section(
            title="Likeliest passages" if item.status == "unassessed" else "Passages in the sources",
            rows=[_passage(passage) for passage in details.get("passages", [])],
        ),
    ]


def _citation(citation: dict[str, Any]) -> Row:
    fared, ok = _FARED[citation["outcome"]]
    words, authority = citation["words"], citation["authority"]
    # A marker or "ibid." doesn't say what it stands for.
    meant = ", ".join(filter(None, [authority.removeprefix(f"{words} "), citation["place"]]))
    return Row(
        label=words, text=fared if authority in words else f"{meant}: {fared}", block=citation["block"], ok=ok
    )


def _passage(passage: dict[str, Any]) -> Row:
    place = [passage["source"], passage["name"], passage["page"] and f"page {passage['page']}"]
    text = passage["text"].replace(" | ", " · ")
    return Row(label=", ".join(filter(None, place)), text=text, block=passage["block"])


def _suggested_edits(offer: Offer) -> list[str]:
    if offer.suggested is None:
        return []
    edits = list(_edits(offer.draft.text, offer.suggested.text))
    for name, text in offer.suggested.attributes.items():
        edits += [f"in {name.lower()}, {edit}" for edit in _edits(offer.draft.attributes.get(name, ""), text)]
    return edits


def _edits(before: str, after: str) -> Iterator[str]:
    """Word each change with the word before it, since a bare "41" doesn't say what it numbers."""
    old, new = (TEXT.plain(text).split() for text in (before, after))
    for group in SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(1):
        changes = [opcode for opcode in group if opcode[0] != "equal"]
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = group[0], changes[-1]
        was, becomes = (
            " ".join(words).rstrip(".,;") for words in (old[old_start:old_end], new[new_start:new_end])
        )
        yield f"change “{was}” to “{becomes}”" if was else f"add “{becomes}”"


def _report(report: Report) -> None:
    show_checked_text(report, before_metrics=_authorities)


def _authorities(report: Report) -> None:
    native = report.native
    st.subheader("Authorities", anchor=False)
    if native["authorities"]:
        markup.table(
            ["Cited", "Among the sources", ">Citations", ">Backed", ">Flagged", ">Not checked"],
            map(_authority_row, native["authorities"]),
        )
    else:
        markup.text("It cites nothing.")
    markup.text(markup.muted(native["lookup"]))
    if unused := native["unused"]:
        markup.text(markup.disclosure(f"Sources that it never cites ({len(unused):,})", unused))


def _authority_row(authority: dict[str, Any]) -> list[object]:
    name, title = authority["name"], authority["title"]
    return [
        markup.lines(name, title and title != name and markup.muted(title)),
        markup.badge(*_AMONG_SOURCES[authority["among_sources"]]),
        *(f"{authority[count]:,}" for count in ("citations", "backed", "flagged", "unchecked")),
    ]


VIEW = View(
    text=TEXT.plain,
    sections=_sections,
    suggested_edits=_suggested_edits,
    sources_apart=True,
    report=_report,
    reasons={
        "not_in_source": "The source doesn't say this",
        "contradicts_source": "The source says otherwise",
        "wrong_figure": "Wrong amount or date",
        "wrong_authority": "Wrong or missing authority",
        "wrong_pinpoint": "Wrong article or paragraph",
        "misquoted": "The quotation is altered",
        "not_the_holding": "Not the court's own view",
    },
    likely_reasons={
        "unsupported": "not_in_source",
        "contradicted": "contradicts_source",
        "negation_changed": "contradicts_source",
        "number_changed": "wrong_figure",
        "authority_not_found": "wrong_authority",
        "wrong_source": "wrong_authority",
        "pinpoint_not_found": "wrong_pinpoint",
        "wrong_pinpoint": "wrong_pinpoint",
        "quote_altered": "misquoted",
        "not_the_holding": "not_the_holding",
    },
    legend={"cited": "Cited", "snippet": "Passage", "suggested": "Suggested", "mismatch": "Differs"},
)
