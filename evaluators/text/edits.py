"""Takes a statement out of a Markdown text without leaving a trace of it."""

import re

_ONLY_A_MARKER = re.compile(r"[ \t]*(?:[-*•–]|\d{1,2}[.)])?[ \t]*")


def closed_up(before: str, whole: str, after: int) -> tuple[str, int]:
    """Close the gap that a sentence leaves, or drop its line if it had one to itself.

    Return the text that is kept before it, and the offset in `whole` from which to go on.
    """
    rest = whole[after:].lstrip(" \t")
    if rest and rest[0] not in "\r\n":
        return before, len(whole) - len(rest)
    line = before.rfind("\n") + 1
    if not _ONLY_A_MARKER.fullmatch(before, line):
        return before.rstrip(" \t"), len(whole) - len(rest)
    opens_paragraph = not before[:line].strip() or re.search(r"\n\s*\n$", before[:line])
    rest = rest.lstrip("\r\n") if opens_paragraph else rest.removeprefix("\r").removeprefix("\n")
    return before[:line], len(whole) - len(rest)
