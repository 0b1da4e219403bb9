"""Looks up citations in the order in which they are read, since a short form rests on an earlier one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from evaluators.answers.authorities.authority import Authority
from evaluators.answers.authorities.library import Found, Library
from evaluators.answers.authorities.numbers import Key
from evaluators.answers.authorities.words import PUBLICATION, citing, kind_of, telling_words
from evaluators.answers.citing.citation import Citation
from evaluators.answers.citing.named import Named, compared
from evaluators.answers.citing.places import Located, locate, on_pages
from evaluators.answers.citing.statements import CitingText
from evaluators.answers.citing.written import Name, Written
from evaluators.document import Place
from evaluators.files.provisions import Reference, place_name
from evaluators.files.provisions.patterns import GROUPS
from evaluators.text.words import Range, shortened

_NAMES_NOTHING = re.compile(rf"{citing('signal')}|{PUBLICATION}")
_RANKS = ("paragraph", "subparagraph", "sentence", "point")
_CLEARLY_BETTER = 0.15
"""By this much another act must hold a statement's words better than the one that was named last."""


class Resolver:
    def __init__(self, text: CitingText, library: Library) -> None:
        self._text, self._library = text, library
        self._short_forms: list[tuple[set[str], Named]] = []
        self._named: list[Named] = []
        self._cited: list[tuple[Named, Place]] = []
        self._in_notes: list[tuple[Named, Place]] = []
        self._by_note: dict[str | None, list[tuple[Named, Place]]] = {}
        self._citing_notes = {one.note for one in text.citations}

    def resolve(self, written: Written, claim: str, is_topic: bool) -> list[Citation]:
        """Return what one written citation cites, which is nothing where it turns out to be none.

        `claim` helps to choose between sources. A topic is a provision that a statement only speaks of.
        """
        if written.marker:
            return [one for label in written.marker.labels if (one := self._marked(written, label, claim))]
        references = [reference for pinpoint in written.pinpoints for reference in pinpoint.references]
        named = self._by_name(written)
        if named is None:
            named, references = self._implied(written, references, claim)
        if named is None:
            return self._unplaced(written, references)
        pages = [page for pinpoint in written.pinpoints for page in pinpoint.pages]
        if pages and named.is_cited_by_paragraph:
            references, pages = [Reference((("paragraph", str(page)),)) for page in pages], []
        citation = self._placed(written, named, references, pages, claim)
        if written.names or written.formal or not is_topic:
            self._named.append(named)
        if not is_topic and (references or named.is_case or written.formal):
            self._cited.append((named, references[-1].place if references else ()))
            if written.note:
                self._in_notes.append(self._cited[-1])
                self._by_note.setdefault(written.note, []).append(self._cited[-1])
        return [citation]

    def _words(self, span: tuple[int, int]) -> str:
        words = " ".join(re.sub(r"[*_]", "", self._text.text[slice(*span)]).split())
        return words + ")" * (words.count("(") > words.count(")"))

    def _marked(self, written: Written, label: str, claim: str) -> Citation | None:
        """Return what a marker stands for. None if its footnote has citations of its own, or is a remark."""
        library, words, note = self._library, f"[{label}]", self._text.notes.get(label)
        citation = Citation(written, words, words, label=label)
        source, marked = library.marked(label) if library.is_marker(label) else (None, ())
        if note and (note.is_footnote or not library.has_contexts):
            said = self._words(note.content)
            if label in self._citing_notes:
                return None
            if not (source and (source.is_context or source.id in said)):
                return self._unrecognised(citation, note.content)
        if source and marked:
            citation.named = marked
            citation.authority = max(
                marked,
                key=lambda a: len(marked) > 1 and library.around(a).fit(claim, self._text.language, a.blocks),
            )
            citation.blocks = citation.authority.blocks if source.is_context else []
        elif source:
            citation.doubt = f"The source for {words} {source.problem}."
        elif library.has_contexts or not library.sources:
            count = len(library.sources)
            given = f"{count:,} {'context was' if count == 1 else 'contexts were'} given"
            citation.fault = "authority_not_found", f"The marker {words} has no context: {given}."
        else:
            citation.doubt = f"The text doesn't say which source {words} stands for."
        return citation

    def _unrecognised(self, citation: Citation, note: Range) -> Citation | None:
        said = shortened(self._words(note).rstrip("."), 80)
        is_a_statement = any(note[0] <= one.part.start < note[1] for one in self._text.statements)
        if is_a_statement or _NAMES_NOTHING.fullmatch(said):
            return None
        named = Named.unknown(said)
        self._in_notes.append((named, ()))
        citation.name, citation.doubt = said, named.doubt
        return citation

    def _by_name(self, written: Written) -> Named | None:
        own = [name for name in written.names if name.role in ("name", "definition")]
        unsure = [name for name in written.names if name.role == "unsure"]
        opinions = [self._words(name.span) for name in written.names if name.role == "opinion"]
        if not (names := own or unsure):
            given = tuple(a for a in self._library.wholes if a.identity.is_opinion)
            return Named(opinions[0], True, Found(given, len(given) < 2)) if opinions else None
        worded = [self._words(name.span).strip("”\"’'»“) ") for name in names if not name.key]
        keys = tuple(name.key for name in names if name.key)
        named = self._looked_up(names, worded, keys)
        # A word before an act's usual name may make it another country's act. A number leaves no doubt.
        if unsure and (
            not named.found.authorities if not own else keys and not re.search(r"\d/", named.name)
        ):
            said = self._words((unsure[0].span[0], names[-1].span[1]))
            return Named.unknown(said, named.is_case)
        if keys or len(worded) > 1 or not any(other is named for _, other in self._short_forms):
            self._short_forms += [(set(telling_words(name)), named) for name in worded if telling_words(name)]
        if not named.is_case:
            return named
        parties = [self._words(name.span) for name in own if name.role == "name" and not name.key]
        is_new = keys or self._library.by_parties(next(iter(parties), ""))
        return compared(named, keys, parties if is_new else [], opinions, self._text.language)

    def _looked_up(self, names: Sequence[Name], worded: list[str], keys: tuple[Key, ...]) -> Named:
        """A number decides. A name does where there is no number, or where the source has none to compare."""
        library, is_case = self._library, names[0].is_case
        own = [
            name for name in names if name.role == "name" and (name.key or ("",))[0] not in ("date", "ecli")
        ]
        label = ", ".join(self._words(name.span) for name in (own or names)[:2])
        firm = [key for key in keys if key[0] != "date"]
        by_name = tuple(
            found
            for name in worded
            for found in (library.by_parties if is_case else library.by_act_name)(name)
        )
        if by_number := next(filter(None, map(library.by_key, firm)), ()):
            conflict = ""
            if is_case and by_name and set(by_name).isdisjoint(by_number):
                conflict = f"“{worded[0]}” is the name of {by_name[0].name}, and not of {by_number[0].name}."
            return Named(label, is_case, Found(by_number), keys, conflict)
        for earlier in reversed(self._named) if firm else ():
            if not set(firm).isdisjoint(earlier.keys):
                return earlier
        schemes = {scheme for scheme, _ in firm}
        by_name = tuple(a for a in by_name if schemes.isdisjoint(scheme for scheme, _ in a.identity.keys))
        for name in () if firm else worded:
            wanted = set(telling_words(name))
            alike = [
                n for words, n in reversed(self._short_forms) if wanted <= words and n.is_case == is_case
            ]
            if wanted and alike:
                given = tuple(dict.fromkeys(a for other in alike for a in other.found.authorities))
                return alike[0] if len(given) < 2 else replace(alike[0], found=Found(given))
        dated = tuple(found for key in keys if key[0] == "date" for found in library.by_key(key))
        if given := tuple(a for a in by_name if a in dated) or by_name or (() if worded or firm else dated):
            return Named(label, is_case, Found(given), keys)
        found = library.not_ruled_out(keys, worded, is_case, self._text.language)
        doubt = f"Nothing in the source that was read shows that it is {label}." if found.authorities else ""
        return Named(label, is_case, found, keys, doubt=doubt)

    def _implied(
        self, written: Written, references: list[Reference], claim: str
    ) -> tuple[Named | None, list[Reference]]:
        """Find the authority of "ibid.", "that Directive" or a pinpoint that stands by itself."""
        pinpoint = next(iter(written.pinpoints), None)
        # In a footnote, "ibid." is the footnote before, whatever the text has cited in between.
        earlier = self._in_notes if written.note and self._in_notes else self._cited
        if written.earlier_note:
            earlier = self._by_note.get(written.earlier_note, [])
            if len({named.name for named, _ in earlier}) != 1:
                return Named.unknown(self._words(written.span)), references
        last, place = earlier[-1] if earlier else (None, ())
        if pinpoint is None:
            return last, [Reference(place)] if place else []
        last_case = next((named for named in reversed(self._named) if named.is_case), None)
        in_the_ruling = not pinpoint.is_part and references[0].place[0][0] == "ruling"
        says_case = pinpoint.of_a_judgment or in_the_ruling or any(name.is_case for name in written.names)
        if pinpoint.is_part or in_the_ruling:
            if written.refers_back and last and (last.is_case or pinpoint.pages):
                return last, references
            if last and not last.is_case and not says_case and (written.refers_back or written.formal):
                inner = [
                    Reference(_within(place, r.place), r.last and _within(place, r.last)) for r in references
                ]
                exists = any(locate(inner, authority).blocks for authority in last.found.authorities)
                # "(para. 42)" after an article is mostly of the judgment that the text is discussing.
                if written.refers_back or exists or not last_case:
                    return last, inner
            in_a_case = says_case or written.formal or (self._named and self._named[-1].is_case)
            only = [a for a in self._library.wholes if a.identity.is_case]
            if last_case is None and len(only) == 1 and (says_case or written.formal):
                last_case = Named(only[0].name, True, Found(tuple(only), not self._library.unreadable))
            return last_case if in_a_case else None, references
        if written.refers_back and last and (not last.is_case or pinpoint.fits_a_case):
            return last, references
        if (
            pinpoint.fits_a_case
            and last
            and last.is_case
            and not any("§" in a.units for a in self._library.wholes)
        ):
            return last, references
        return self._act_of(written, references, claim), references

    def _act_of(self, written: Written, references: list[Reference], claim: str) -> Named | None:
        """A provision without its act is of the act named last, unless only another one fits."""
        unit = references[0].place[0][0]
        kinds = {kind_of(self._words(name.span)) for name in written.names} & {"regulation", "directive"}
        if unit in GROUPS and not (written.formal or written.names) and unit != "section":
            return None
        acts = [
            authority
            for authority in self._library.wholes
            if not authority.identity.is_case
            and (
                unit in authority.units
                or (unit in ("section", "clause") and authority.units & {"§", "clause"})
            )
            and (not kinds or authority.identity.kind in kinds)
        ]
        last = next((n for n in reversed(self._named) if set(n.found.authorities) & set(acts)), None)
        fits = {
            act: act.fit(claim, self._text.language, blocks)
            for act in acts
            if (blocks := locate(references, act).blocks)
        }
        best = max(fits, key=fits.__getitem__, default=None)
        usual = (
            max((fits[act] for act in last.found.authorities if act in fits), default=None) if last else None
        )
        if best and (usual is None or fits[best] > usual + _CLEARLY_BETTER):
            sure = fits[best] > 2 * _CLEARLY_BETTER or (
                len(acts) == 1 and all(n.is_case for n in self._named)
            )
            if sure or last is None:
                return Named(best.name, False, Found((best,), sure and not self._library.unreadable))
        latest = next((named for named in reversed(self._named) if not named.is_case), None)
        if last:
            # After an act that isn't among the sources, it may well be of that one.
            is_latest = latest is not None and latest.found.authorities == last.found.authorities
            return last if is_latest or kinds else replace(last, found=Found(last.found.authorities, False))
        sure = latest is None and not self._library.unreadable
        return Named(acts[0].name, False, Found((acts[0],), sure)) if len(acts) == 1 else None

    def _unplaced(self, written: Written, references: list[Reference]) -> list[Citation]:
        words = self._words(written.span)
        is_provision = bool(references) and not written.pinpoints[0].is_part
        if not (written.formal or (is_provision and self._library.excerpts)):
            return []
        doubt = f"The text doesn't say which authority “{words}” is in."
        return [Citation(written, words, words, references=references, doubt=doubt)]

    def _placed(
        self, written: Written, named: Named, references: list[Reference], pages: list[int], claim: str
    ) -> Citation:
        library = self._library
        citation = Citation(written, self._words(written.span), named.name, None, references)
        citation.keys, citation.is_case, citation.named = named.keys, named.is_case, named.found.authorities
        places = {
            authority: on_pages(pages, authority) if pages else locate(references, authority)
            for authority in named.found.authorities
            if not authority.is_excerpt
        }
        if not named.found.sure:
            places = {a: at for a, at in places.items() if at.blocks or not references} or (
                {} if written.names and named.keys else places
            )
        if not places:
            if named.doubt and not named.found.authorities:
                citation.doubt = named.doubt
            elif library.unreadable:
                files = ", ".join(source.id for source in library.unreadable[:3])
                citation.doubt = f"{named.name} may be the source that could not be read: {files}."
            elif library.excerpts and (not named.is_case or _is_spoken_of(named, library.excerpts)):
                citation.doubt = f"The contexts don't show whether they are from {named.name}."
            else:
                citation.fault = "authority_not_found", f"{named.name} is not among the sources given."
            return citation

        def merit(authority: Authority) -> tuple[bool, bool, float]:
            at = places[authority]
            fit = authority.fit(claim, self._text.language, at.blocks or None) if len(places) > 1 else 0
            return not at.absent, not at.unknown, fit

        citation.authority = authority = max(places, key=merit)
        citation.name, citation.blocks = authority.name, places[authority].blocks
        citation.guessed = not named.found.sure
        _note_problems(citation, named, places[authority])
        return citation


def _is_spoken_of(named: Named, excerpts: Sequence[Authority]) -> bool:
    """Tell whether a context is from a case, or cites it."""
    names = named.name.split(", ")
    return bool(named.found.authorities) or any(
        excerpt.mentions(named.keys, name) for excerpt in excerpts for name in names
    )


def _note_problems(citation: Citation, named: Named, located: Located) -> None:
    missing = " and ".join(place_name(place) for place in (*located.absent, *located.unknown) if place)
    if named.conflict:
        citation.fault = "wrong_source", named.conflict
    elif located.absent and not citation.guessed:
        citation.fault = "pinpoint_not_found", f"{citation.name} has no {missing}."
    elif located.absent or located.unknown:
        wanted = missing or "the page that is cited"
        citation.doubt = f"The copy of {citation.name} doesn't show where {wanted} is."
    else:
        citation.doubt = named.doubt


def _within(outer: Place, inner: Place) -> Place:
    """Read "ibid., paragraph 6" against the place cited before: it replaces the step of its own rank."""
    rank = _RANKS.index(inner[0][0])
    return (*(step for step in outer if step[0] not in _RANKS[rank:]), *inner)
