"""Scanned pages, read with Tesseract where it is installed."""

import os
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from selectolax.lexbor import LexborHTMLParser, LexborNode

from evaluators.files.documents.pdf.page import EDGE, Page, Run
from evaluators.files.documents.pdf.reader import picture_of
from evaluators.languages import LANGUAGES, detect_language, words_of

MAX_SCANNED_PAGES = 50
PAGE_SECONDS = 60
DOCUMENT_SECONDS = 600
_SURE = 60
"""A line whose words have less confidence than this, out of 100, is taken for noise."""


def with_scans_read(content: bytes, pages: list[Page]) -> tuple[list[Page], list[str]]:
    """Return the pages, and why any of them are still unread."""
    scans = [page for page in pages if page.scanned]
    if not scans:
        return pages, []
    installed = (_tesseract(["--list-langs"], b"", DOCUMENT_SECONDS) or "").split()
    if not (languages := [each.ocr for each in LANGUAGES.values() if each.ocr in installed]):
        return pages, ["Scanned pages were not read, because Tesseract (OCR) or its languages are missing."]
    languages.sort(key=lambda code: code != words_of("en").ocr)
    deadline = time.monotonic() + DOCUMENT_SECONDS
    read: dict[int, Page] = {}
    for scan in scans[:MAX_SCANNED_PAGES]:
        if time.monotonic() > deadline:
            break
        page = _recognised(content, scan, languages)
        # Tesseract favours its first language, and with the wrong one it loses accents.
        found = words_of(detect_language(" ".join(run.text for run in page.runs))).ocr
        if page.recognised and found in languages[1:]:
            languages.insert(0, languages.pop(languages.index(found)))
            page = _recognised(content, scan, languages)
        read[scan.number] = page
    reasons = []
    if len(read) < len(scans):
        limits = f"{MAX_SCANNED_PAGES} scanned pages or {DOCUMENT_SECONDS // 60} minutes"
        reasons.append(f"Text recognition (OCR) stopped at its limit of {limits}.")
    if failed := [str(number) for number, page in read.items() if page.scanned]:
        reasons.append(f"Text recognition (OCR) could not read page {', '.join(failed)}.")
    return [read.get(page.number, page) for page in pages], reasons


def _recognised(content: bytes, page: Page, languages: list[str], rotation: int = 0) -> Page:
    picture, scale, width, height = picture_of(content, page.number, rotation)
    options = ["--psm", "3" if rotation else "1", "--dpi", str(round(72 * scale)), "-l", "+".join(languages)]
    hocr = _tesseract(["stdin", "stdout", *options, "-c", "tessedit_create_hocr=1"], picture, PAGE_SECONDS)
    if hocr is None:
        return page
    lines = LexborHTMLParser(hocr).css(".ocr_par > span")
    angles: Counter[int] = Counter()
    for line in lines:
        angles[int(_properties(line).get("textangle", [0])[0]) % 360] += len(_sure_words(line))
    angle = max(angles, key=angles.__getitem__, default=0)
    if angle and not rotation:
        return _recognised(content, page, languages, angle)
    level = [line for line in lines if "textangle" not in _properties(line)]
    runs = list(_runs([line for line in level if _sure_words(line)], scale))
    if not runs:
        return page if lines else replace(page, scanned=False)
    typed = [run for run in page.runs if EDGE < run.baseline / page.height < 1 - EDGE]
    return Page(page.number, width, height, runs + typed, recognised=True)


def _runs(lines: list[LexborNode], scale: float) -> Iterator[Run]:
    """Yield each word, on a baseline that is put straight. Sizes near the usual one are made equal."""
    shapes = [_properties(line) for line in lines]
    if not shapes:
        return
    usual = median(shape["x_size"][0] for shape in shapes)
    longest = max(shapes, key=lambda shape: shape["bbox"][2] - shape["bbox"][0])
    slope = longest.get("baseline", [0, 0])[0]
    for order, (line, shape) in enumerate(zip(lines, shapes, strict=True)):
        baseline = shape["bbox"][3] + shape.get("baseline", [0, 0])[1] - slope * shape["bbox"][0]
        size = usual if 0.8 < shape["x_size"][0] / usual < 1.4 else shape["x_size"][0]
        for word in _sure_words(line):
            left, _, right, _ = ((x + slope * baseline) / scale for x in _properties(word)["bbox"])
            yield Run(
                word.text().strip(), left, right, baseline / scale, size / scale, spaced=True, order=order
            )


def _sure_words(line: LexborNode) -> list[LexborNode]:
    words = [word for word in line.css(".ocrx_word") if word.text().strip()]
    legible = any(
        sum(map(str.isalnum, word.text())) > 1 or word.text().strip()[0].isdecimal() for word in words
    )
    return words if legible and median(_properties(word)["x_wconf"][0] for word in words) >= _SURE else []


def _properties(node: LexborNode) -> dict[str, list[float]]:
    entries = (entry.split() for entry in (node.attributes["title"] or "").split(";"))
    return {name: [float(value) for value in values] for name, *values in entries}


def _tesseract(arguments: list[str], picture: bytes, seconds: float) -> str | None:
    """Return Tesseract's output, or None if it is missing, fails or takes too long."""
    try:
        done = subprocess.run(
            ["tesseract", *arguments],
            input=picture,
            capture_output=True,
            check=True,
            timeout=seconds,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.decode(errors="replace")
