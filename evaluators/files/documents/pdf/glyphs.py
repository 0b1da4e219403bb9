"""A page's characters as runs. Each character costs one call into PDFium; numpy does the rest."""

import math
import re
from collections import deque
from collections.abc import Iterator
from ctypes import c_double, c_uint, c_ushort, create_string_buffer
from itertools import pairwise, repeat
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium

from evaluators.files.documents.pdf.page import Box, Rule, Run, turned

_SIGNS = {
    **dict.fromkeys([*range(32), 0x200B, 0xFEFF, 0xFFFF], ""),
    **dict.fromkeys([9, 10, 13, 0xA0], " "),
    **dict.fromkeys([2, 0xFFFE, 0x2010, 0x2011], "-"),  # PDFium gives the first two for a line's last hyphen.
    **dict(zip(range(0xFB00, 0xFB07), ["ff", "fi", "fl", "ffi", "ffl", "st", "st"], strict=True)),
    **dict.fromkeys([0xF0A7, 0xF0B7], "•"),  # Word's bullets, from symbol fonts.
}
_ODD = re.compile(f"[{''.join(map(chr, _SIGNS))}\ud800-\udfff]")
_BOLD = re.compile(rb"bold|black|demi", re.I)
_SLANT = 8
"""Text that is more degrees than this off the page's axes is a watermark or a stamp."""


class Glyphs:
    def __init__(self, text_page: Any, box: Box) -> None:
        self._page, self._box = text_page, box
        count = pdfium.FPDFText_CountChars(text_page)
        codes = _codes(text_page, count)
        self._text = codes.tobytes().decode("utf-32-le", "surrogatepass")
        self._shown = np.flatnonzero((codes > 32) & (codes != 0xA0) | (codes == 2))
        """Each visible character's index in the text. The other arrays follow this one."""
        boxes = (pdfium.FS_RECTF * count)()
        deque(map(pdfium.FPDFText_GetLooseCharBox, repeat(text_page), range(count), boxes), maxlen=0)
        self._boxes = np.frombuffer(boxes, np.float32).reshape(-1, 4)[self._shown]
        self._matrix, self._x, self._y = pdfium.FS_MATRIX(), c_double(), c_double()
        self._font = create_string_buffer(128)

    def __len__(self) -> int:
        return len(self._shown)

    def stretches(self) -> Iterator[tuple[int, int]]:
        """Cut the characters wherever the height changes, the line ends or a gap opens."""
        if not len(self):
            return iter(())
        left, top, right, bottom = self._boxes.T
        moves = np.abs(np.diff(self._boxes, axis=0)).T
        height, width = (top - bottom)[1:], (right - left)[1:]
        gap_x = np.maximum(left[1:] - right[:-1], left[:-1] - right[1:])
        gap_y = np.maximum(bottom[1:] - top[:-1], bottom[:-1] - top[1:])
        level = (moves[3] < 0.12 * height) & (gap_x < 0.55 * height)
        upright = ~level & (np.maximum(moves[0], moves[2]) < 0.12 * width) & (gap_y < 0.55 * width)
        angles = map(pdfium.FPDFText_GetCharAngle, repeat(self._page), self._shown[1:][upright].tolist())
        upright[upright] = np.abs(np.sin(np.fromiter(angles, float))) > 0.9
        cuts = [0, *(np.flatnonzero(~(level | upright)) + 1).tolist(), len(self)]
        return pairwise(cuts)

    def run(self, start: int, end: int) -> tuple[int | None, Run]:
        """Return a stretch's direction in quarter turns, or None if it is slanted, and its run."""
        page, matrix = self._page, self._matrix
        first, last = self._shown.item(start), self._shown.item(end - 1)
        pdfium.FPDFText_GetMatrix(page, first, matrix)
        pdfium.FPDFText_GetCharOrigin(page, first, self._x, self._y)
        size = pdfium.FPDFText_GetFontSize(page, first)
        a, b = (matrix.a, matrix.b) if size > 0 else (-matrix.a, -matrix.b)
        size = abs(size * (a * matrix.d - b * matrix.c)) / (math.hypot(a, b) or 1)
        turn, slant = divmod(math.degrees(math.atan2(b, a)) + 45, 90)
        turn = int(turn) % 4
        left, baseline = turned(self._x.value, self._y.value, turn, self._box)
        far = self._boxes.item(end - 1, (2, 1, 0, 3)[turn])
        text = self._text[first : last + 1]
        if _ODD.search(text):
            text = text.replace("\r\n", "").translate(_SIGNS)
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        run = Run(text, left, turned(far, far, turn, self._box)[0], baseline, round(size, 1), order=start)
        run.bold = self._is_bold(first) and self._is_bold(last)
        run.spaced = self._text[first - 1 : first] in (" ", "\xa0")
        return (turn if abs(slant - 45) < _SLANT else None), run

    def cut(self, run: Run, end: int, turn: int, strokes: list[Rule], walls: list[float]) -> list[Run]:
        """Split a run where lines strike it out, and where the wall of a table's cell divides it."""
        left, top, right, bottom = self._boxes[run.order : end].T
        middles = turned((left + right) / 2, (top + bottom) / 2, turn, self._box)[0]
        struck = np.zeros(end - run.order, bool)
        for rule in strokes:
            struck |= (middles > rule.start) & (middles < rule.end)
        changes = np.diff(struck) | (np.diff(np.searchsorted(walls, middles)) != 0)
        cuts = [0, *(np.flatnonzero(changes) + 1).tolist(), end - run.order]
        parts = [self.run(run.order + a, run.order + b)[1] for a, b in pairwise(cuts)]
        for part in parts:
            part.struck = bool(struck[part.order - run.order])
        return [part for part in parts if part.text and part.size > 0]

    def is_faint(self, run: Run) -> bool:
        red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint()
        pdfium.FPDFText_GetFillColor(self._page, self._shown.item(run.order), red, green, blue, alpha)
        ink = 1 - (0.3 * red.value + 0.59 * green.value + 0.11 * blue.value) / 255
        return 0 < ink * alpha.value / 255 <= 0.5

    def _is_bold(self, index: int) -> bool:
        named = 0 < pdfium.FPDFText_GetFontInfo(self._page, index, self._font, 128, None) <= 128
        return named and _BOLD.search(self._font.value) is not None


def _codes(text_page: Any, count: int) -> np.ndarray:
    """Return one code for each character. PDFium's text leaves some out, and then each is asked for."""
    buffer = (c_ushort * (2 * count + 1))()
    if count and pdfium.FPDFText_GetText(text_page, 0, count, buffer) == count + 1:
        return np.frombuffer(bytes(buffer), np.uint16, count).astype("<u4")
    codes = np.fromiter(map(pdfium.FPDFText_GetUnicode, repeat(text_page), range(count)), "<u4", count)
    return np.where(codes > 0x10FFFF, 0xFFFD, codes).astype("<u4")
