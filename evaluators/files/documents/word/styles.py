"""What a paragraph or a run inherits from its styles."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from evaluators.files.documents.word.package import is_on, value, whole_number

_LONGEST_CHAIN = 30


@dataclass(frozen=True)
class Look:
    hidden: bool
    tags: tuple[str, ...]
    """The HTML tags for a run's text."""


class Styles:
    def __init__(self, part: Element) -> None:
        self._styles = {style.get("styleId"): style for style in part.iter("style")}
        defaults = (s for s in part.iter("style") if s.get("type") == "paragraph" and is_on(s.get("default")))
        self._default = next((style.get("styleId") for style in defaults), None)
        self._looks: dict[tuple[object, ...], Look] = {}

    def chain(self, style_id: str | None) -> list[Element]:
        """Return the style, and then those that it is based on."""
        chain: list[Element] = []
        while style_id in self._styles and len(chain) < _LONGEST_CHAIN:
            chain.append(self._styles[style_id])
            style_id = value(chain[-1], "basedOn")
        return chain

    def of(self, paragraph: Element) -> list[Element]:
        return self.chain(value(paragraph.find("pPr"), "pStyle") or self._default)

    def look(self, run: Element | None, paragraph_styles: list[Element]) -> Look:
        """Work out a run's look from its properties (`rPr`) and its paragraph's styles."""
        own = {} if run is None else {setting.tag: setting.get("val", "") for setting in run}
        key = (*paragraph_styles[:1], *own.items())
        if key not in self._looks:
            self._looks[key] = _look(own, self.chain(own.get("rStyle")), paragraph_styles)
        return self._looks[key]


def inherited(chain: list[Element], path: str, attribute: str = "val") -> str | None:
    return next((found for each in chain if (found := value(each, path, attribute)) is not None), None)


def _look(own: dict[str, str], character: list[Element], paragraph: list[Element]) -> Look:
    def on(name: str) -> bool:
        # Set in both styles, these properties cancel out.
        first, second = (is_on(inherited(chain, f"rPr/{name}")) for chain in (character, paragraph))
        return is_on(own[name]) if name in own else first != second

    height = own.get("vertAlign") or inherited(character + paragraph, "rPr/vertAlign")
    tags = {
        "del": on("strike") or on("dstrike"),
        "b": on("b"),
        "i": on("i"),
        "sup": height == "superscript",
        "sub": height == "subscript",
    }
    return Look(on("vanish"), tuple(tag for tag, wanted in tags.items() if wanted))


def style_name(chain: list[Element]) -> str:
    """Return the first style's name. Word stores those of its own styles in English, in any language."""
    return (value(chain[0], "name") or "").lower() if chain else ""


def heading_level(paragraph: Element, chain: list[Element]) -> int | None:
    for each in [paragraph, *chain]:
        if named := re.fullmatch(r"heading ?([1-9])|title", style_name([each])):
            return min(int(named[1] or 1), 6)
        if (outline := whole_number(value(each, "pPr/outlineLvl"), -1)) >= 0:
            return min(outline + 1, 6) if outline < 9 else None
    return None
