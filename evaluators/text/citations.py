"""Citations of cases, statutes and gazettes, found by their shape. No sentence ends inside one."""

import re

_SHORT = r"[A-ZÀ-Ý][A-Za-zà-ÿ’']{0,6}\."
_SERIES = r"\d(?:d|st|nd|rd|th)\b"
_NAME = rf"(?:(?:{_SHORT}|[A-Z]{{2,6}}\b|{_SERIES}|&)\s?)"
_SHAPES = "|".join(
    [
        # A volume or year, a report, a page or section: 88 F. Supp. 2d 17, [2031] EWCA Civ. 12
        rf"(?:\b\d{{1,4}}|[\[(]\d{{4}}[\])])\s{_NAME}{{1,6}}(?:§|\d|[a-z]{{2}}\s\d)",
        # A court and a date in brackets: (9th Cir. 2031), (Bankr. D. Del. Mar. 3, 2030)
        r"\((?:(?:[A-Z\d][\w.’']{0,9},?|[a-z]{2,3}\.?)\s){1,8}\d{4}\)",
        # The record, in brackets: (Dkt. 10), (Compl. ¶ 5), (Ex. B at 3)
        rf"\((?:{_SHORT}\s){{1,3}}[^()\n]{{1,30}}\)",
        # Several abbreviations before a number: Fed. R. Civ. P. 12, Cal. Lab. Code § 201
        rf"\b(?:{_SHORT}\s?){{2,6}}(?:[A-Z][a-z]+\s§|§|\d)",
        # A gazette, its part and a page: BGBl. I S. 123, ABl. L 119, BT-Drs. 19/123
        r"\b[A-Z]{2,4}(?:[a-z]{1,2}|-[A-Z][a-z]{1,5})\.\s(?:\d{4}\s)?(?:(?:[IVX]{1,4}|[A-Z]),?\s)?"
        r"(?:[A-Za-z]{1,2}\.\s)?\d",
        # The short form, and the parties' abbreviated names: Id. at 450, Voss Mfg. Co. v. Orr
        r"\b(?:[Ii]d|[Ii]bid)\.,?\s(?:§|¶|\d|[a-z]{2}\s\d)",
        rf"\b(?:{_SHORT}\s){{1,4}}(?:{_SHORT},|v\.?\s)",
        rf"(?<=\bv\.\s)(?:[A-Z&][\w.’']{{0,20}},?\s){{1,6}}(?=\d{{1,4}}\s{_SHORT})",
    ]
)
_CITATION = re.compile(rf"(?<!\w)(?=[\d(\[A-ZÀ-Ý]|i[db])(?:{_SHAPES})")  # The look ahead is for speed.


def citation_spans(text: str) -> list[tuple[int, int]]:
    """Return the start and end of each stretch in which a full stop ends no sentence."""
    return [match.span() for match in _CITATION.finditer(text)]
