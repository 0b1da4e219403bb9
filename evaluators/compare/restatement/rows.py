"""Tells whether a statement only reads out a row of a table."""

from evaluators.compare.statement import Statement
from evaluators.compare.wording import wording

_LONGEST_CAPTION = 120


def reads_row(statement: Statement, number: int) -> bool:
    """Tell whether it gives one figure of this row, in the words of the row, its column and the caption."""
    passage, language = statement.source.passages[number], statement.language
    ours = wording(statement.text, language)
    if not passage.lead or len(passage.pieces) < 2 or len(passage.lead.pieces) != len(passage.pieces):
        return False
    if ours.modals or ours.denials or ours.bounds or ours.exceptions:
        return False
    label, *cells = (wording(piece.block.text, language) for piece in passage.pieces)
    corner, *heads = (wording(piece.block.text, language) for piece in passage.lead.pieces)
    above = statement.source.passages.index(passage.lead) - 1
    caption = statement.source.passages[above] if above >= 0 else None
    title = wording(caption.text if caption and len(caption.text) < _LONGEST_CAPTION else "", language)
    for cell, head in zip(cells, heads, strict=True):
        around = (label, cell, head, corner, title)
        if any(text.denials or text.bounds or text.exceptions for text in around):
            continue
        known = (
            {stem for text in around for stem in text.stems} >= set(ours.stems) >= {*label.stems, *cell.stems}
        )
        in_column = len(cells) == 1 or not head.stems or ours.share(head.stems) > 0
        naming = {measure.key for measure in (*head.measures, *label.measures)}
        figures = [measure for measure in ours.measures if measure.key not in naming]
        if known and in_column and len(figures) == len(cell.measures) == 1:
            said, given = figures[0], cell.measures[0]
            # A table may give its unit once, in its header or its caption.
            unit_above = not given.unit and any(said.unit in text.text for text in around)
            if said.key == given.key or (said.value == given.value and unit_above):
                return True
    return False
