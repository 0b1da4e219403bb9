"""Reads the references in a register's cell, such as "GDPR Art. 13(1), 14(1)", each with its act's name."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from evaluators.files.provisions import Reference, find_references
from evaluators.files.provisions.patterns import roman_value
from evaluators.languages import in_any

ACT_NUMBER = re.compile(r"(?<![\d(.])(?:\d{4}/\d{1,4}|\d{1,4}/\d{4}|\d\d/\d{1,3}(?=/[A-Z]))")
ACRONYM = re.compile(r"\b(?![IVXL]+\b)[A-ZÄÖÜ][a-zäöü]*(?:[A-Z][a-zäöü]*)+\b")
ACT_WORD = re.compile(rf"\b{in_any(lambda language: language.registers.act)}\b", re.IGNORECASE)

_LONGEST = 500
_ENTRIES = re.compile(r"[^;\n|+]+")
_CODE_TITLE = re.compile(r"\b\d+\s(?=[A-Z][A-Z.]{2,}\s)")
"""The 12 of "12 CFR 370.3"."""
_BARE = re.compile(r"(?<![\w./-])(?:ss?\.?\s?)?(?=\d{1,3}(?!\d))")
_JOINT = in_any(lambda language: language.numbering.also)
_FURTHER = re.compile(rf"(?:\s?[,/&]\s?|\s{_JOINT}\s)(?=\d{{1,3}}[a-z]?(?![\w°]|/\d{{4}}))")
_ROMAN = re.compile(r"((?:§|\bArt\.?) ?\d+[a-z]?) ([IVX]+(?:, ?[IVX]+)*)\b(?: \d\b)?")
"""German lawyers write "§ 5 I, II" for paragraphs, and "§ 5 I 2" for a sentence of the first."""
_WORDS = {"article": "Article", "§": "§", "section": "Section", "clause": "Clause", "recital": "Recital"}


@dataclass(frozen=True)
class Cited:
    reference: Reference
    act: str | None


@lru_cache(maxsize=4096)
def read_cell(cell: str) -> tuple[Cited, ...]:
    """Read a cell's references. A bare number is an article, or is like the reference before it."""
    text = re.sub(r"[^\S\n]+", " ", cell[:_LONGEST])
    text = _ROMAN.sub(_in_brackets, text)
    text = _spelled_out(re.sub(r"(?<=\))\s?[;/]\s?(?=\(\w{1,3}\))", ", ", text))
    runs = [list(run) for _, run in groupby(find_references(text), key=lambda found: found.start)]
    edges = [0, *(edge for run in runs for edge in (run[0].start, run[0].end)), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    leading = _act_in(gaps[0]) is not None
    names: list[str | None] = []
    for index in range(len(runs)):
        before, after = re.split(r"[;\n]", gaps[index])[-1], re.split(r"[;\n]", gaps[index + 1])[0]
        is_own = index == len(runs) - 1 or after != gaps[index + 1]
        ahead = _act_in(before) if leading or before != gaps[index] else None
        names.append(ahead or (_act_in(after) if is_own or not leading else None))
    # One name serves a whole list: that before its first entry, or else that after its last.
    order = range(len(names)) if leading else reversed(range(len(names)))
    last = _act_in(gaps[0] if leading else gaps[-1])
    for index in order:
        last = names[index] = names[index] or last
    return tuple(Cited(one, name) for run, name in zip(runs, names, strict=True) for one in run)


def _in_brackets(match: re.Match[str]) -> str:
    numbers = [roman_value(letters.strip()) for letters in match[2].split(",")]
    return match[1] + ", ".join(f"({number})" for number in numbers) if all(numbers) else match[0]


def _act_in(text: str) -> str | None:
    """Return the text if it names an act, and is no heading or remark."""
    named = ACT_NUMBER.search(text) or ACRONYM.search(text) or ACT_WORD.search(text)
    start = re.search(r"\b[A-ZÀ-Ý\d]", text)
    if not named:
        return None
    name = text[min(named.start(), start.start() if start else len(text)) :].strip(" ,;:.-–/&\n")
    return name.strip("() ") if name.count("(") != name.count(")") else name


def _spelled_out(cell: str) -> str:
    """Put the word for a provision before each number that lacks one."""
    word, entries = "Article", []
    for entry in _ENTRIES.findall(cell):
        if not find_references(entry):
            entry = _with_word(entry, word)
        done = 0
        while found := next((one for one in find_references(entry) if one.end > done), None):
            word, done = _WORDS.get(found.place[0][0], word), found.end
            further = _FURTHER.match(entry, done)
            if further and not ACT_NUMBER.match(entry, further.end()):
                # After "Abs. 1" a bare 2 is a paragraph, and after "13(1)" a bare 14 an article.
                unit = found.place[-1][0]
                is_part = unit == "paragraph" and entry[done - 1] != ")" and "(" not in entry[done:]
                joint = f"; {word} {found.place[0][1]} paragraph " if is_part else f", {word} "
                entry = entry[:done] + joint + entry[further.end() :]
        entries.append(entry)
    return ";".join(entries)


def _with_word(entry: str, word: str) -> str:
    blanked = entry
    for pattern in (ACT_NUMBER, _CODE_TITLE):
        blanked = pattern.sub(
            lambda match: "X" * len(match[0].strip()) + " " * (match[0][-1] == " "), blanked
        )
    bare = _BARE.search(blanked)
    before = entry[: bare.start()] if bare else ""
    if not bare or (before.strip() and not _act_in(before)):
        return entry
    return f"{before}{word} {entry[bare.end() :]}"
