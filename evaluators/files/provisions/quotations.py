"""Blocks that quote another text, whose numbers are not the document's own."""

import re

from evaluators.files.provisions.lines import Line

_CLOSERS = {"‘": "’", "“": "”", "„": "“”", "«": "»", "»": "«", "‚": "‘’", '"': '"', "'": "'"}
_AFTER_QUOTE = re.compile(r"(?:[\s.,;]|\([^()]{0,60}\)|\b[a-z]{2,3}$)*$")
_NUMBERED = re.compile(r"\s?(?:\(?\w{1,4}[.)]|\w+\.?\s\d)")
_ENDING = 80
_NOTES_WITHIN = 60


def mark_quotations(lines: list[Line]) -> None:
    """Set `quoted` from a quotation mark that a colon leads in to, up to the block that closes it.

    A quotation that is never closed is taken to end with its first block.
    """
    unclosed: dict[str, int] = {}
    led_in = False
    for index, line in enumerate(lines):
        text = f"{line.block.marker.strip('•')} {line.block.text}".strip()
        note = line.block.kind == "footnote"  # A quoted provision ends with its own notes.
        if not text or (note and index - max(unclosed.values(), default=0) > _NOTES_WITHIN):
            continue
        opener = text[0] if text[0] in _CLOSERS and not note else ""
        line.quoted = line.block.kind == "blockquote"
        if opener and (led_in or opener not in unclosed):
            whole = _ends_quoted(text, opener)
            runs_on = not whole and bool(_balance(text, opener) > 0 or _NUMBERED.match(text, 1))
            line.quoted |= whole or runs_on
            if runs_on:
                unclosed[opener] = index
            elif whole:
                unclosed.pop(opener, None)
        else:
            for mark, start in list(unclosed.items()):
                if _ends_quoted(text, mark) and (opener == mark or _balance(text, mark, inside=True) < 0):
                    for quoted in lines[start : index + 1]:
                        quoted.quoted = True
                    unclosed = {other: at for other, at in unclosed.items() if at < start}
                    break
        led_in = led_in if note else text.endswith(":")


def _ends_quoted(text: str, opener: str) -> bool:
    ending = text[1:][-_ENDING:]
    last = max(ending.rfind(closer) for closer in _CLOSERS[opener])
    return last >= 0 and bool(_AFTER_QUOTE.fullmatch(ending, last + 1))


def _balance(text: str, opener: str, inside: bool = False) -> int:
    """Count the quotations opened less those closed. An apostrophe within a word closes none."""
    closed = len(re.findall(rf"[{_CLOSERS[opener]}](?!\w)|(?<!\w)[{_CLOSERS[opener]}]", text))
    if opener in _CLOSERS[opener]:
        return -(closed % 2) if inside else closed % 2
    return text.count(opener) - closed
