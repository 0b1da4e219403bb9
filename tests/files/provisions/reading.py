from evaluators.files import File, read_document
from evaluators.files.provisions import Provisions, find_references, place_name


def blocks_of(text, suffix="txt"):
    """One paragraph for each line."""
    spaced = "\n\n".join(line.strip() for line in text.strip().splitlines())
    return read_document(File.holding(f"source.{suffix}", spaced.encode())).blocks


def check_places(table, suffix="txt"):
    """Each line is the expected name, a bar, and a paragraph of the document."""
    names, lines = zip(*(line.split("|") for line in table.strip().splitlines()), strict=True)
    blocks = blocks_of("\n".join(lines), suffix)
    found = [(place_name(block.place), block.text) for block in blocks]
    assert found == [(name.strip(), block.text) for name, block in zip(names, blocks, strict=True)]
    return blocks


def resolved(blocks, text, within=None):
    provisions = Provisions(blocks)
    return [b.text for reference in find_references(text) for b in provisions.resolve(reference, within)]
