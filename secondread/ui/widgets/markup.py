"""HTML in which every value is escaped. Streamlit's own text elements read Markdown, which would turn
`$500 to $2,000` into a formula and `![i](x)` into a request."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup, escape

_STATUS_WORDS = {
    "unqueued": "not flagged",
    "pending": "waiting",
    "second": "second opinion",
    "unassessed": "not checked",
}


def url(page: str, **query: Any) -> str:
    given = urlencode({name: value for name, value in query.items() if value not in (None, "")})
    return f"/{page}?{given}" if given else f"/{page}"


def link(text: object, href: str) -> Markup:
    return Markup('<a href="{}" target="_self">{}</a>').format(href, text)


def badge(status: str, words: str | None = None) -> Markup:
    """Make a badge in the colour that the status, state or severity has everywhere."""
    shown = words or _STATUS_WORDS.get(status, status)
    return Markup('<span class="sr-badge sr-{}">{}</span>').format(status, shown)


def disclosure(summary: str, entries: Sequence[object]) -> Markup:
    whole = Markup("<details><summary>{}</summary>{}</details>").format(summary, _list(entries))
    return whole if entries else Markup()


def _list(entries: Iterable[object]) -> Markup:
    listed = Markup().join(Markup("<li>{}</li>").format(entry) for entry in entries)
    return listed and Markup('<ul class="sr-list">{}</ul>').format(listed)


def muted(text: object) -> Markup:
    return Markup('<span class="sr-muted">{}</span>').format(text)


def struck(text: object) -> Markup:
    return Markup("<del>{}</del>").format(text)


def clamped(text: object) -> Markup:
    """Cut a text to a few lines."""
    return Markup('<span class="sr-clamped">{}</span>').format(text)


def lines(*parts: object) -> Markup:
    return Markup().join(Markup("<div>{}</div>").format(part) for part in parts if part)


def joined(*parts: object) -> Markup:
    return Markup(" · ").join(escape(part) for part in parts if part)


def text(content: object) -> None:
    st.html(Markup('<div class="sr-text">{}</div>').format(content))


def title(content: object) -> None:
    st.html(Markup('<h1 class="sr-title">{}</h1>').format(content))


def bullets(entries: Iterable[object]) -> None:
    if listed := _list(entries):
        st.html(listed)


def notice(tone: Literal["passed", "flagged", "failed", "plain"], content: object) -> None:
    role = "alert" if tone == "failed" else "status"
    st.html(Markup('<div class="sr-notice sr-{}" role="{}">{}</div>').format(tone, role, content))


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Draw a table. A header that starts with `>` aligns its column to the right."""
    classes = ["sr-number" if header.startswith(">") else "" for header in headers]

    def row(tag: str, cells: Iterable[object]) -> Markup:
        cell = Markup(f'<{tag} class="{{}}">{{}}</{tag}>')
        return Markup("<tr>{}</tr>").format(Markup().join(map(cell.format, classes, cells)))

    head = row("th", (header.removeprefix(">") for header in headers))
    body = Markup().join(row("td", cells) for cells in rows)
    st.html(Markup('<table class="sr-table"><thead>{}</thead><tbody>{}</tbody></table>').format(head, body))
