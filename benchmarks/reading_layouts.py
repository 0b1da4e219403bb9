"""Paragraphs printed in several layouts, by Chromium and by LibreOffice."""

import re
import subprocess
from dataclasses import dataclass
from html import escape
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.serving import launch_chromium

RUNNING_HEAD = "Harbour Gazette"
"""No law holds these words, so they show a running head or a watermark that was taken for wording."""
_LOCALES = {"en": "US", "fr": "FR", "nl": "NL", "de": "DE"}
_SYLLABLE = re.compile(r"(?<=[a-z]{2}[aeiou])(?=[b-df-hj-np-tv-z][aeiou][a-z]{2})")


@dataclass(frozen=True)
class Paragraph:
    text: str
    marker: str = ""
    heading: bool = False
    note: str = ""
    """A footnote, whose marker follows the paragraph's sixth word."""

    def halves(self) -> tuple[str, str]:
        cut = len(" ".join(self.text.split(" ")[:6]))
        return escape(self.text[:cut]), escape(self.text[cut:])


@dataclass(frozen=True)
class Layout:
    name: str
    columns: int = 1
    hyphens: bool = False
    footnotes: bool = False
    line_numbers: int = 0
    """Every how many lines. LibreOffice only."""
    indented: bool = False
    """Paragraphs are told by a first-line indent, with no space between them."""
    spacing: int = 115
    watermark: bool = False
    """Chromium only."""


CHROMIUM = (
    Layout("plain"),
    Layout("watermark, indents", watermark=True, indented=True),
    Layout("2 columns, hyphens", columns=2, hyphens=True),
    Layout("3 columns", columns=3),
)
LIBREOFFICE = (
    Layout("footnotes", footnotes=True),
    Layout("2 columns, hyphens, footnotes", columns=2, hyphens=True, footnotes=True),
    Layout("line numbers, double spacing", line_numbers=1, spacing=200, indented=True, footnotes=True),
    Layout("every fifth line numbered, hyphens", line_numbers=5, hyphens=True),
)


def chromium_pdfs(paragraphs: list[Paragraph], layouts: tuple[Layout, ...] = CHROMIUM) -> list[bytes]:
    line = '<div style="font-size:9px;margin:0 20mm">{}</div>'
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        printed = []
        for layout in layouts:
            page.set_content(_html(paragraphs, layout))
            printed.append(
                page.pdf(
                    format="A4",
                    margin={"top": "25mm", "bottom": "25mm", "left": "20mm", "right": "20mm"},
                    display_header_footer=True,
                    header_template=line.format(f"{RUNNING_HEAD}, No 12"),
                    footer_template=line.format("<b class=pageNumber></b>/<b class=totalPages></b>"),
                )
            )
    return printed


def libreoffice_files(paragraphs: list[Paragraph], language: str, suffix: str, folder: Path) -> list[bytes]:
    sources = [folder / f"{number}.fodt" for number in range(len(LIBREOFFICE))]
    for source, layout in zip(sources, LIBREOFFICE, strict=True):
        source.write_text(_open_document(paragraphs, language, layout), encoding="utf-8")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", str(folder)]
    subprocess.run([*command, *map(str, sources)], check=True, capture_output=True)
    return [source.with_suffix(f".{suffix}").read_bytes() for source in sources]


def _html(paragraphs: list[Paragraph], layout: Layout) -> str:
    """Headless Chromium has no hyphenation dictionaries, so soft hyphens say where words may break."""
    columns = layout.columns if layout.columns > 1 else "auto"
    parts = [
        f"<style>main {{font: {12 - layout.columns}pt/{layout.spacing}% Times, serif; columns: {columns}}}",
        "main {text-align: justify}" if layout.hyphens else "",
        "p {margin: 0; text-indent: 2em}" if layout.indented else "p {margin: .6em 0}",
        "h4 {break-after: avoid}",
        "aside {position: fixed; top: 40%; font-size: 60pt; rotate: -40deg; opacity: .2}",
        f"</style><aside>{RUNNING_HEAD}</aside><main>" if layout.watermark else "</style><main>",
    ]
    for paragraph in paragraphs:
        text = f"{paragraph.marker} {paragraph.text}"
        text = escape(_SYLLABLE.sub("\xad", text) if layout.hyphens else text)
        parts.append(f"<h4>{text}</h4>" if paragraph.heading else f"<p>{text}</p>")
    return "".join(parts)


def _open_document(paragraphs: list[Paragraph], language: str, layout: Layout) -> str:
    body = []
    for paragraph in paragraphs:
        note = f'<text:note text:note-class="footnote"><text:note-body><text:p text:style-name="Note">{escape(paragraph.note)}</text:p></text:note-body></text:note>'  # noqa: E501
        text = (note if paragraph.note and layout.footnotes else "").join(paragraph.halves())
        style = "Title" if paragraph.heading else "Point" if paragraph.marker else "Body"
        marker = f"{escape(paragraph.marker)}<text:tab/>" if paragraph.marker else ""
        body.append(f'<text:p text:style-name="{style}">{marker}{text}</text:p>')
    return (Path(__file__).with_suffix(".fodt").read_text(encoding="utf-8")).format(
        body="".join(body),
        head=RUNNING_HEAD,
        language=language,
        country=_LOCALES[language],
        columns=layout.columns,
        hyphens=str(layout.hyphens).lower(),
        align="justify" if layout.hyphens else "start",
        spacing=layout.spacing,
        gap=0 if layout.indented else 6,
        indent=24 if layout.indented else 0,
        numbered=str(bool(layout.line_numbers)).lower(),
        step=layout.line_numbers or 1,
    )
