"""A list's count in letters and in Roman numerals."""

_NUMERALS = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_NUMERALS |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


def letters(number: int) -> str:
    """Count a to z, then aa, bb, as Word and legislators do. Figures stand in where letters run out."""
    rounds, place = divmod(number - 1, 26)
    return chr(ord("a") + place) * (rounds + 1) if 0 <= rounds < 30 else str(number)


def roman(number: int) -> str:
    """Write a number in small Roman numerals, or in figures if there are none for it."""
    if not 0 < number < 4000:
        return str(number)
    written = ""
    for numeral, value in _NUMERALS.items():
        times, number = divmod(number, value)
        written += numeral * times
    return written
