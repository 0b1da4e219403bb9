"""Checks a norm's references and quotes against the text of the law."""

import re

from evaluators.document import Document, Step
from evaluators.errors import InputError
from evaluators.files import provisions
from evaluators.norms.formats.wire import Reference
from evaluators.text.words import words

_OMISSION = re.compile(r"\[[^\]]*\]|\.\.\.|…")


class Law:
    def __init__(self, document: Document) -> None:
        self._provisions = provisions.Provisions(document.blocks)
        self._texts = {block.id: " ".join(words(block.text)) for block in self._provisions.blocks}
        if not any(block.place for block in self._provisions.blocks):
            raise InputError('has no heading such as "Article 5", so no reference can be checked against it')

    def fault(self, reference: Reference) -> str | None:
        """None also for what lies in no article or annex, such as a recital."""
        if reference.division is None:
            return None
        kind, number = reference.division
        division: Step = "annex" if reference.annex else "article", number
        if not self._texts_at(division):
            return f"there is no {kind} {number}"
        texts = self._texts_at(division, *(("point", step) for step in reference.path))
        if not texts:
            return f"there is no {reference}"
        if _stands(reference.quote, texts):
            return None
        shown = reference.quote if len(reference.quote) <= 70 else reference.quote[:70] + "…"
        return f"“{shown}” is not in {reference}{self._elsewhere(reference.quote)}"

    def _texts_at(self, *place: Step) -> list[str]:
        return [self._texts[block.id] for block in self._provisions.resolve(provisions.Reference(place))]

    def _elsewhere(self, quote: str) -> str:
        holders = [b for b in self._provisions.blocks if b.place and _stands(quote, [self._texts[b.id]])]
        # Recitals often repeat an article's words.
        holder = min(holders, key=lambda block: block.place[0][0] == "recital", default=None)
        return f", but in {provisions.place_name(holder.place)}" if holder else ""


def _stands(quote: str, texts: list[str]) -> bool:
    """Word for word, but for punctuation, list markers and what the quote says that it leaves out."""
    text, position = f" {' '.join(texts)} ", 0
    for part in _OMISSION.split(re.sub(r"(?<=[:;,])(\s+(?:and|or))?\s+\(\w{1,4}\)", r"\1 …", quote)):
        if sought := " ".join(words(part)):
            position = text.find(f" {sought} ", position)
            if position < 0:
                return False
            position += len(sought)
    return True
