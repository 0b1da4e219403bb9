"""The pages of a PDF, read with PDFium."""

import math
import threading
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from evaluators.errors import InputError
from evaluators.files.documents.limits import check_characters
from evaluators.files.documents.pdf.drawings import Drawings, read_drawings
from evaluators.files.documents.pdf.glyphs import Glyphs
from evaluators.files.documents.pdf.page import EDGE, Box, Page, Rule, Run, turned
from evaluators.files.limits import MAX_PAGES

_LOCK = threading.Lock()
"""PDFium is not thread-safe, even across documents."""
_STAMP_CHARACTERS = 200
"""A picture with less text than this on it, margins aside, is a scan."""
_DPI = 300
_MOST_PIXELS = 5000


@contextmanager
def _opened(content: bytes) -> Iterator[Any]:
    start = max(content.find(b"%PDF-"), 0)
    try:
        with _LOCK, closing(pypdfium2.PdfDocument(content[start:])) as pdf:
            yield pdf
    except pypdfium2.PdfiumError as error:
        raise InputError("can't be opened as a PDF: it is damaged or has a password") from error


def count_pages(content: bytes) -> int:
    with _opened(content) as pdf:
        return len(pdf)


def read_pages(content: bytes) -> list[Page]:
    pages, characters = [], 0
    with _opened(content) as pdf:
        if len(pdf) > MAX_PAGES:
            raise InputError(f"has {len(pdf):,} pages; the limit is {MAX_PAGES:,}")
        for index in range(len(pdf)):
            with closing(pdf[index]) as sheet:
                box, text_page = sheet.get_bbox(), sheet.get_textpage()
                check_characters(text_page.count_chars())
                glyphs = Glyphs(text_page.raw, box)
                check_characters(characters := characters + len(glyphs))
                pages.append(_page(index + 1, box, glyphs, read_drawings(sheet.raw)))
    return pages


def picture_of(content: bytes, number: int, rotation: int) -> tuple[bytes, float, float, float]:
    """Draw a page without its text. Return a PGM file, its pixels to a point, and its sides in points."""
    with _opened(content) as pdf, closing(pdf[number - 1]) as sheet:
        drawings = read_drawings(sheet.raw)
        for text in drawings.texts:
            pdfium.FPDFPageObj_SetIsActive(text, False)
        # Enlarging a coarse picture more than twice only shows its pixels, which OCR then misreads.
        own = (
            math.sqrt(drawings.picture_pixels / drawings.picture_area) if drawings.picture_area else math.inf
        )
        scale = min(max(2 * own, 2), _DPI / 72, _MOST_PIXELS / max(sheet.get_size()))
        with closing(sheet.render(scale, rotation, grayscale=True, draw_annots=False)) as bitmap:
            header = f"P5 {bitmap.width} {bitmap.height} 255\n".encode()
            return header + bitmap.to_numpy().tobytes(), scale, bitmap.width / scale, bitmap.height / scale


def _page(number: int, box: Box, glyphs: Glyphs, drawings: Drawings) -> Page:
    directions: dict[int | None, list[tuple[Run, int]]] = defaultdict(list)
    sizes: Counter[tuple[int, float]] = Counter()
    for start, end in glyphs.stretches():
        direction, run = glyphs.run(start, end)
        if run.text and run.size > 0:
            directions[direction].append((run, end))
            if direction is not None:
                sizes[direction, run.size] += end - start
    turn, size = max(sizes, key=sizes.__getitem__, default=(0, 0))
    sides = box[2] - box[0], box[3] - box[1]
    page = Page(number, sides[turn % 2], sides[1 - turn % 2])
    _add_rules(page, drawings, turn, box)
    if slanted := directions.pop(None, None):
        page.watermarks.append("".join(" " * run.spaced + run.text for run, _ in slanted).strip())
    for run, end in directions.pop(turn, []):
        if run.size > max(2 * size, 24) and glyphs.is_faint(run):
            page.watermarks.append(run.text)
        elif 0 <= run.baseline <= page.height and run.right > 0 and run.left < page.width:
            strokes, walls = _strokes(run, page.level_rules), _walls(run, page.upright_rules)
            page.runs += glyphs.cut(run, end, turn, strokes, walls) if strokes or walls else [run]
    for direction, runs in directions.items():
        across = sides[1 - (direction or 0) % 2]
        if inner := [run for run, _ in runs if EDGE < run.baseline / across < 1 - EDGE]:
            page.sideways.append(inner)
    _tell_scan(page, drawings)
    return page


def _add_rules(page: Page, drawings: Drawings, turn: int, box: Box) -> None:
    for start, end in drawings.lines:
        (x1, y1), (x2, y2) = turned(*start, turn, box), turned(*end, turn, box)
        if abs(y1 - y2) < 1 and abs(x1 - x2) > 2:
            page.level_rules.append(Rule(y1, min(x1, x2), max(x1, x2)))
        elif abs(x1 - x2) < 1 and abs(y1 - y2) > 2:
            page.upright_rules.append(Rule(x1, min(y1, y2), max(y1, y2)))
    page.level_rules.sort()
    page.upright_rules.sort()


def _strokes(run: Run, rules: list[Rule]) -> list[Rule]:
    """Return the lines that go through a run's small letters. An underline lies lower."""
    if not rules:
        return []
    high, low = (bisect(rules, (run.baseline - share * run.size,)) for share in (0.55, 0.12))
    return [rule for rule in rules[high:low] if rule.start < run.right and rule.end > run.left]


def _walls(run: Run, rules: list[Rule]) -> list[float]:
    if not rules:
        return []
    within = rules[bisect(rules, (run.left + 1,)) : bisect(rules, (run.right - 1,))]
    return [rule.at for rule in within if rule.start < run.baseline - run.size / 3 < rule.end]


def _tell_scan(page: Page, drawings: Drawings) -> None:
    covered = drawings.picture_area / (page.width * page.height or 1)
    if covered > 0.5 and drawings.texts:
        mode = pdfium.FPDFTextObj_GetTextRenderMode
        hidden = sum(mode(text) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE for text in drawings.texts)
        page.recognised = bool(page.runs) and 2 * hidden >= len(drawings.texts)
    inner = sum(len(run.text) for run in page.runs if EDGE < run.baseline / page.height < 1 - EDGE)
    drawn = covered > (0.5 if inner else 0.05) or (not inner and drawings.shapes > 300)
    page.scanned = drawn and inner < _STAMP_CHARACTERS and not page.recognised
