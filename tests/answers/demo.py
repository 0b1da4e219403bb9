"""The demo's answer and memo, with their faults and mended."""

from secondread.paths import ROOT
from secondread.samples.answers import runs

FOLDER = ROOT / "data" / "answers"
(_, (ANSWER, MEMO)), (_, (MENDED_ANSWER, MENDED_MEMO)) = runs(FOLDER)


def saying(items, words):
    [item] = [item for item in items if words in (item["text"] if isinstance(item, dict) else item.text)]
    return item
