"""Tells whether a statement only reads out a row of a table."""

from evaluators.compare.statement import Statement
from evaluators.compare.wording import wording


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
    titled = wording(caption.text, language).stems if caption and len(caption.text) < 120 else []
    said = {measure.key for measure in ours.measures}
    for cell, head in zip(cells, heads, strict=True):
        given = {measure.key for measure in cell.measures}
        known = {*label.stems, *cell.stems, *head.stems, *corner.stems, *titled}
        naming = {measure.key for measure in (*head.measures, *label.measures)}
        qualified = any(text.denials or text.bounds or text.exceptions for text in (label, cell, head))
        named = set(ours.stems) >= {*label.stems, *cell.stems} and (
            len(cells) == 1 or ours.share(head.stems) > 0 or not head.stems
        )
        if given and given <= said <= given | naming and known >= set(ours.stems) and named and not qualified:
            return True
    return False
