"""Footnotes, and their markers in the text, which are not wording."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from evaluators.document import Block
from evaluators.files.documents.cuts import cut

_RAISED = "[class*=super i], [style*='vertical-align' i][style*=super i]"
_NOTE_LIKE = "sup, [data-as=sup], [class*=note i], [style*='vertical-align' i]"
_FOOTNOTES = "[role=doc-footnote], [role=doc-endnote], [role=doc-endnotes], .footnotes, :is(p, li).footnote"
_MARKER = re.compile(r"[(\[]?(?:\*?\d{1,4}[a-z]?|[*†‡]{1,4}|[a-z]|[ivx]{1,5})[)\]]?")
_UNLINKED_MARKER = re.compile(r"[(\[]?(?:\*?\d{1,3}|[*†‡]{1,4})[)\]]?")
_BASE_OF_POWER = re.compile(r"(?:\d|\b(?:[kcdm]?m|ft|[b-z]))\Z")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_TYPED_NOTE = re.compile(r"\((\d{1,3})\)\s")
_JOURNAL = re.compile(r"\b[LC]\s?\d{1,3}\b.{0,12}\d\.\s?\d{1,2}\.\s?\d{4}")


def mark_notes(tree: LexborHTMLParser) -> None:
    """Mark raised text, footnotes, and raised links such as "(1)", for the HTML reader."""
    for node in tree.css(f"span:is({_RAISED})"):
        node.attrs["data-as"] = "sup"
    for node in tree.css(_FOOTNOTES):
        node.attrs["data-as"] = "footnote"
    links = [link for link in tree.css("a[href*='#']") if _is_marker(link)]
    for node in [*links, *tree.css("[role=doc-noteref]")]:
        node.attrs["data-as"] = "note"


def _is_marker(link: LexborNode) -> bool:
    """A link that isn't raised, as in "paragraph 2", is a cross-reference."""
    if not _MARKER.fullmatch("".join(link.text().split())):
        return False
    parent = link.parent
    raised = parent is not None and "sup" in (parent.tag, parent.attrs.get("data-as"))
    return raised or link.css_first(_NOTE_LIKE) is not None


def with_notes(block: Block) -> Block:
    """Finish a block's note markers. One that opens the block is the number of the footnote itself."""
    opens_with_link = any(
        aside == "note" and block.text[:offset].strip() in ("", "(", "[")
        for aside, offset, _ in block.asides[:1]
    )
    block = _with_brackets_aside(_with_raised_figures_aside(block))
    if (opens_with_link or block.kind == "footnote") and block.text and not block.marker:
        for aside, offset, words in block.asides[:1]:
            if (aside, offset) == ("note", 0):
                return block.model_copy(
                    update={"kind": "footnote", "marker": words, "asides": block.asides[1:]}
                )
    return block


def _with_raised_figures_aside(block: Block) -> Block:
    """Take raised figures for markers. After a figure or a unit they may be a power, and stay: "10²⁵"."""
    raised = sorted({(start, end) for style, start, end in block.styles if style == "sup"})
    if not raised:
        return block
    text, markers = list(block.text), []
    for start, end in raised:
        words = block.text[start:end].strip()
        if not _UNLINKED_MARKER.fullmatch(words) or block.text[end : end + 1] in ("/", "⁄"):
            continue
        if not (words.isdigit() and _BASE_OF_POWER.search(block.text, max(start - 3, 0), start)):
            markers.append((start, end, words))
        elif block.text[start - 1].isdigit():
            text[start:end] = block.text[start:end].translate(_SUPERSCRIPTS)
    styles = tuple(
        s for s in block.styles if s[0] != "sup" or text[s[1] : s[2]] == list(block.text[s[1] : s[2]])
    )
    return _set_aside(block.model_copy(update={"text": "".join(text), "styles": styles}), markers)


def _set_aside(block: Block, markers: list[tuple[int, int, str]]) -> Block:
    asides = [*block.asides, *(("note", start, words) for start, _, words in markers)]
    block = block.model_copy(update={"asides": tuple(sorted(asides, key=lambda aside: aside[1]))})
    return cut(block, ((start, end) for start, end, _ in markers))


def _with_brackets_aside(block: Block) -> Block:
    """Take the brackets around a marker into it, and close the gaps that asides leave."""
    if not block.asides:
        return block
    asides, stretches = [], []
    for aside, offset, words in block.asides:
        before, after = block.text[max(offset - 99, 0) : offset], block.text[offset : offset + 99]
        opening, closing = re.search(r"[(\[]\s*\Z", before), re.match(r"\s*[)\]]", after)
        if aside == "note" and opening and closing:
            words = f"{opening[0][0]}{words}{closing[0][-1]}"
            stretches.append((offset - len(opening[0]), offset + len(closing[0])))
        else:
            stretches.append((offset, offset))
        asides.append((aside, offset, "".join(words.split()) if aside == "note" else words))
    return cut(block.model_copy(update={"asides": tuple(asides)}), stretches)


def with_typed_notes(blocks: list[Block]) -> list[Block]:
    """Read the notes of EUR-Lex's oldest pages, which type "(1)" after a word and list the notes below."""
    notes = _typed_notes(blocks)
    if not notes:
        return blocks
    blocks, number, space = list(blocks), 1, r"\s?"
    for index in range(notes.start):
        markers, position = [], 0
        while number <= len(notes):
            after_word = re.compile(rf"(?:(?<=[^\W\d]{{2}})|(?<=\d{{4}})|(?<=[)\"]))({space})\({number}\)")
            if not (found := after_word.search(blocks[index].text, position)):
                break
            markers.append((*found.span(), f"({number})"))
            number, position, space = number + 1, found.end(), r"\s?" if found[1] else ""
        if markers:
            blocks[index] = _set_aside(blocks[index], markers)
    for count, index in enumerate(notes if number > 1 else [], 1):
        note = cut(blocks[index], [(0, len(f"({count})"))])
        blocks[index] = note.model_copy(update={"kind": "footnote", "marker": f"({count})"})
    return blocks


def _typed_notes(blocks: list[Block]) -> range | None:
    """Find paragraphs "(1)", "(2)", ... of which most are short references to the Official Journal."""
    numbers = [int(found[1]) if (found := _TYPED_NOTE.match(block.text)) else 0 for block in blocks] + [0]
    for start in (index for index, number in enumerate(numbers) if number == 1):
        end = start + 1
        while numbers[end] == numbers[end - 1] + 1:
            end += 1
        if 2 * sum(bool(_JOURNAL.search(block.text[:50])) for block in blocks[start:end]) > end - start:
            return range(start, end)
    return None
