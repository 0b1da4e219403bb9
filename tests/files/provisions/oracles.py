"""The real files' provisions by their own markup or lines, without the product's readers.

Each oracle maps a reference to its text, as letters only, so that spacing and note marks don't count.
"""

import re

from selectolax.lexbor import LexborHTMLParser

_NUMBER = re.compile(r"\s*\(?(\d+)\s?([a-z]+)?[.)]\s")


def letters(text):
    return re.sub(r"[\W\d_⁰¹²³⁴-⁹]", "", re.sub(r"[►▼][A-Z]\d*", "", text))


def text_of(blocks):
    return letters(" ".join(f"{block.marker} {block.text}" for block in blocks))


def eurlex(path):
    """Articles and recitals have ids. A paragraph is a `div` with an id, or opens with a `no-parag`."""
    tree = LexborHTMLParser(path.read_text())
    for note in tree.css("p.modref, p.oj-note"):
        note.decompose()
    found = {}
    for node in tree.css("div[id]"):
        # The ids of recitals may be one ahead of their printed numbers.
        if node.id.startswith("rct_") and (recital := _NUMBER.match(node.text())):
            found[f"recital {recital[1]}"] = letters(node.text())
        elif (article := re.fullmatch(r"art_(\d+[a-z]*)", node.id)) and not _in_article(node):
            found[f"Article {article[1]}"] = letters(node.text())
            found |= _paragraphs(f"Article {article[1]}", node)
    return found


def _in_article(node):
    while node := node.parent:
        if (node.id or "").startswith("art_"):
            return True
    return False


def _paragraphs(article, node):
    found, name = {}, None
    for child in node.iter():
        first = next(child.iter(), None)
        if re.fullmatch(r"\d+\.\d+", child.id or "") or (first and first.attrs.get("class") == "no-parag"):
            number = _NUMBER.match(child.text())
            name = f"{article}({number[1]}{number[2] or ''})" if number else name
        if name:
            found[name] = found.get(name, "") + letters(child.text())
    return found


def html_lines(path):
    return [" ".join(node.text().split()) for node in LexborHTMLParser(path.read_text()).css("p")]


def by_lines(lines, article, paragraph, end):
    """An article runs from a line that `article` matches to the next, or to one that `end` matches."""
    found, names = {}, []
    for line in map(str.strip, lines):
        if heading := re.fullmatch(article, line):
            names = [f"{'§' if '§' in article else 'Article'} {heading[1]}"]
        elif re.match(end, line):
            names = []
        elif names and (number := re.match(paragraph, line)):
            names[1:] = [f"{names[0]}({number[1]})"]
        for name in names:
            found[name] = found.get(name, "") + letters(line)
    return found


def judgment(path):
    """A paragraph's line opens with the next number. A heading is a line without closing punctuation."""
    found, number, name = {}, 0, None
    text = re.sub(r"(?<!\\)\]\([^)]*\)", "", path.read_text())
    lines = [line.strip() for line in text.partition("\nOn those grounds")[0].splitlines() if line.strip()]
    for at, line in enumerate(lines):
        if re.match(rf"{number + 1}\s", line) and (number or lines[at - 1] == "Judgment"):
            number += 1
            name = f"paragraph {number}"
        elif line[0].isalpha() and line[0].isupper() and line[-1] not in ".;:,’…?":
            name = None
        if name:
            found[name] = found.get(name, "") + letters(line)
    return found
