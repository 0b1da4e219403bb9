"""Lists that are set as tables."""

from itertools import groupby

from evaluators.document import Block
from evaluators.files.documents.layout import MARKER


def without_list_tables(blocks: list[Block]) -> list[Block]:
    """The Official Journal sets each list entry as a table of one row: its marker, then its text."""
    rows = [list(row) for _, row in groupby(blocks, key=lambda block: block.cell)]
    heights: dict[int, set[int]] = {}
    for block in blocks:
        if block.cell:
            heights.setdefault(block.cell[0], set()).add(block.cell[1])
    result: list[Block] = []
    for row in rows:
        filled, cell = [block for block in row if block.text], row[0].cell
        if cell and len(heights[cell[0]]) == 1 and len(filled) > 1 and MARKER.fullmatch(filled[0].text):
            result.append(Block(id="", text=f"{filled[0].text} {filled[1].text}", page=row[0].page))
            result += [block.model_copy(update={"kind": "p", "cell": None}) for block in filled[2:]]
        else:
            result += row if cell else filled
    return result
