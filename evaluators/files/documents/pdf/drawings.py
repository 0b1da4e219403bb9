"""What a page draws besides text: straight lines, pictures and strike-out annotations."""

from collections.abc import Iterator
from ctypes import c_float, c_int, c_uint
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

Point = tuple[float, float]
_THIN = 3.0
_MOST_SEGMENTS = 500
"""A longer path is an illustration."""


@dataclass
class Drawings:
    """Points are the PDF's own."""

    lines: list[tuple[Point, Point]] = field(default_factory=list)
    picture_area: float = 0
    picture_pixels: int = 0
    shapes: int = 0
    """Segments of the paths that are not plain lines. Letters may be drawn as such."""
    texts: list[Any] = field(default_factory=list)


def read_drawings(page: Any) -> Drawings:
    drawings = Drawings(lines=list(_strike_annotations(page)))
    parts = [pdfium.FPDFPage_GetObject(page, index) for index in range(pdfium.FPDFPage_CountObjects(page))]
    _collect(parts, PdfMatrix(), drawings)
    return drawings


def _collect(parts: list[Any], placing: PdfMatrix, drawings: Drawings) -> None:
    for part, kind in zip(parts, map(pdfium.FPDFPageObj_GetType, parts), strict=True):
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            drawings.texts.append(part)
        elif kind == pdfium.FPDF_PAGEOBJ_FORM:
            count = pdfium.FPDFFormObj_CountObjects(part)
            inner = [pdfium.FPDFFormObj_GetObject(part, index) for index in range(count)]
            _collect(inner, _matrix(part).multiply(placing), drawings)
        elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            left, bottom, right, top = _bounds(part, placing)
            drawings.picture_area += (right - left) * (top - bottom)
            pdfium.FPDFImageObj_GetImagePixelSize(part, across := c_uint(), down := c_uint())
            drawings.picture_pixels += across.value * down.value
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            _add_path(part, placing, drawings)


def _add_path(path: Any, placing: PdfMatrix, drawings: Drawings) -> None:
    left, bottom, right, top = _bounds(path, placing)
    count = pdfium.FPDFPath_CountSegments(path)
    if min(top - bottom, right - left) <= _THIN and count <= 5:
        x, y = (left + right) / 2, (bottom + top) / 2
        drawings.lines.append(
            ((left, y), (right, y)) if right - left > top - bottom else ((x, bottom), (x, top))
        )
        return
    drawings.shapes += count
    if count > _MOST_SEGMENTS:
        return
    fill, stroke = c_int(), c_int()
    pdfium.FPDFPath_GetDrawMode(path, fill, stroke)
    for points in _outlines(path, count, _matrix(path).multiply(placing)):
        xs, ys = zip(*points, strict=True)
        if stroke.value or min(max(xs) - min(xs), max(ys) - min(ys)) <= _THIN:
            drawings.lines += pairwise(points)


def _outlines(path: Any, count: int, placing: PdfMatrix) -> list[list[Point]]:
    """Return the corners of each figure in a path, or none if the path has curves."""
    outlines: list[list[Point]] = []
    x, y = c_float(), c_float()
    for index in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        if kind == pdfium.FPDF_SEGMENT_BEZIERTO:
            return []
        if kind == pdfium.FPDF_SEGMENT_MOVETO or not outlines:
            outlines.append([])
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        outlines[-1].append(placing.on_point(x.value, y.value))
    return outlines


def _strike_annotations(page: Any) -> Iterator[tuple[Point, Point]]:
    quad = pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, index)
        if pdfium.FPDFAnnot_GetSubtype(annotation) == pdfium.FPDF_ANNOT_STRIKEOUT:
            for number in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
                pdfium.FPDFAnnot_GetAttachmentPoints(annotation, number, quad)
                xs, y = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1 + quad.y2 + quad.y3 + quad.y4) / 4
                yield (min(xs), y), (max(xs), y)
        pdfium.FPDFPage_CloseAnnot(annotation)


def _bounds(part: Any, placing: PdfMatrix) -> tuple[float, float, float, float]:
    sides = c_float(), c_float(), c_float(), c_float()
    pdfium.FPDFPageObj_GetBounds(part, *sides)
    left, bottom, right, top = placing.on_rect(*(side.value for side in sides))
    return left, bottom, right, top


def _matrix(part: Any) -> PdfMatrix:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(part, matrix)
    return PdfMatrix.from_raw(matrix)
