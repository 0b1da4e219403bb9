"""Is a passage a party's argument? By who is said to speak in it, just before it, or in its heading."""

import re

from evaluators.document import Block, Span
from evaluators.judges.protocol import Claim, Judgment
from evaluators.text.folding import fold

_PARTY = (
    r"(?:parties? \w+|requérante?s?|demande(?:urs?|resses?)|défende(?:urs?|resses?)|appelante?s?|intimée?s?|"
    r"prévenue?s?|plaignante?s?|employeur|travailleu(?:r|se)|conseil des ministres|gouvernement|moyen|"
    r"branche|"
    r"eiser(?:s|es|essen)?|verwe(?:erders?|ersters?)|verzoek(?:ers?|sters?)|\w+ende? partij(?:en)?|"
    r"appellant(?:e|en)?|ge[iï]ntimeerden?|beklaagden?|klagers?|werk(?:gever|nemer|neemster)|ministerraad|"
    r"société|monsieur|madame|heer|mevrouw|vennootschap|bv|bvba|nv|vzw|srl|sprl|asbl|"
    r"regering|middel|onderdeel|appellants?|applicants?|claimants?|defendants?|respondents?)"
)
_ARGUES = re.compile(
    r"\b(?:soutien(?:nen)?t|soutenai(?:en)?t|(?:fait|font|faisait) (?:\w+ )?(?:valoir|grief)|"
    r"allègu(?:e|ent)|prétend(?:ent)?|reproch(?:e|ent)|plaid(?:e|ent)|objectent|objecte|rétorqu(?:e|ent)|"
    r"(?:voert|voeren|voerde) (?:[^ .]+ ){0,8}?aan(?=[ ]dat|[.,:])|betoog(?:t|de)|betogen|beweert|beweren|"
    r"verwijt(?:en)?|"
    r"(?:houdt|houden) (?:\w+ ){0,3}voor dat|(?:werpt|werpen) (?:\w+ ){0,3}op dat|verdedig(?:t|"
    r"en) het standpunt|"
    r"argumente(?:ert|ren)|argues?|contends?|submits?)\b"
)
"""Verbs that no court uses of itself."""
_PARTY_SPEAKS = re.compile(
    rf"\b{_PARTY}\b[^.;:]{{0,50}}?\b(?:estim(?:e|ent)|affirm(?:e|ent)|invoqu(?:e|ent)|expos(?:e|ent)|"
    r"considèrent|"
    r"ajout(?:e|ent)|contest(?:e|ent)|répliqu(?:e|ent)|répond(?:ent)?|critiqu(?:e|ent)|demand(?:e|"
    r"ent) (?:que|à)|"
    r"(?:est|sont) (?:pris|d'avis)|stel(?:t|len) (?:\w+ ){0,2}dat|meent|menen|vorder(?:t|en)|betwist(?:en)?|"
    r"(?:is|zijn) van (?:mening|oordeel)|beroe(?:pt|pen) zich|voe(?:rt|ren)|benadruk(?:t|ken))\b"
)
_ACCORDING = re.compile(
    r"\b(?:selon|d'après|à l'estime d[eu]|volgens|aldus|according to) (?:l[ea]s? |l'|de |het |"
    rf"the )?{_PARTY}\b"
    r"|\bselon (?:elles?|lui|eux)\b|\bvolgens (?:hem|haar|hen)\b|\bvotre cour\b|\buw hof\b"
    r"|\bin (?:zijn |haar |hun )?(?:\w+conclusies?|conclusies|memorie)\b|\bin (?:zijn|haar|"
    r"hun) (?:conclusie|verzoekschrift)"
    r"|\b(?:dans (?:ses|sa|son|leurs?)|en termes de) (?:derni\w+ )?(?:conclusions|requête|mémoire)\b"
    r"|^\W*(?:selon|volgens) [b-df-xz][., ]|^\W*(?:selon|volgens) [a-z][. ]+[a-z]\b"
)
_COURT = (
    r"(?:la cour|le tribunal|le conseil d'état|la chambre(?: contentieuse)?|het (?:arbeids)?hof|"
    r"de (?:arbeids)?rechtbank|de raad(?: van state)?|de geschillenkamer|the court)"
)
_FINDS = (
    r"(?:constate|regrette|betreurt|considère|estime|relève|rappelle|observe|juge|conclut|ne (?:peut|"
    r"partage|suit)|oordeelt|"
    r"stelt|besluit|concludeert|overweegt|meent|merkt|volgt|treedt|wijst|benadrukt|is van oordeel|finds|"
    r"holds)"
)
_COURT_SPEAKS = re.compile(
    rf"\b{_COURT} {_FINDS}\b|\b{_FINDS} {_COURT}\b|manque en (?:droit|fait)|"
    r"ne peut (?:dès lors )?être (?:accueilli|suivi|retenu|admis)|"
    r"\b(?:moyen|grief|branche)\b[^.]{0,40} (?:est|n'est pas) (?:fondée?|irrecevable|sérieux)|"
    r"faalt naar recht|"
    r"mist feitelijke grondslag|kan niet worden (?:aangenomen|gevolgd|bijgetreden)|"
    r"\b(?:middel|onderdeel|grief) is (?:niet |on)?gegrond|contrairement à ce qu\w*.{0,12}(?:souti|affirm|"
    r"prétend)|"
    r"anders dan|in tegenstelling tot wat|\b(?:c'est|soutient) (?:à tort|à juste titre|en vain)|\btevergeefs"
)
_REBUTTAL = re.compile(r"[.;] (?:or|toutefois|cependant|il s'ensuit|il en résulte|evenwel|echter|nochtans)\b")
_CONDITION = re.compile(r"\b(?:qui|lorsqu\w*|si|que|qu|dont|die|dat|wanneer|indien|als|waarin)\b")
_PLEADING = re.compile(
    r"(?:les? )?(?:\w+ )?moyens? (?:unique )?de cassation|(?:pourvoi|requête) en cassation|(?:les )?griefs\b|"
    r"cassatiemiddel|voorziening in cassatie|(?:de )?grieven\b|a$"
)
_POSITIONS = re.compile(
    r"(?:les? |la |de |het |l')?(?:thèses?|positions?|arguments?|argumentation|prétentions|points? de vue|"
    r"standpunt(?:en)?|stelling(?:en)?|argumenten|(?:demandes|moyens|middelen) (?:des|de la|du|van)|"
    r"vorderingen|"
    r"eisen in|exposé du moyen|uiteenzetting van het middel|submissions)\b"
)
_REASONING = re.compile(
    r"\b(?:appréciation|examen|discussion|beoordeling|bespreking|motivering|motivation de la cour|"
    r"par ces motifs|"
    r"om d\w+ redenen|(?:décision|position|beslissing|standpunt|oordeel) (?:de la|du|van het|van de) "
    r"(?:cour|tribunal|conseil d'état|chambre|\w*hof|\w*rechtbank|raad|geschillenkamer)|assessment)\b|^b$|"
    r"^beslissing$"
)
_SUBHEADING = re.compile(rf"\b{_PARTY}\b|\b(?:requête|mémoire|memorie|verzoekschrift|ordre|orde)\b")
_NUMBERING = re.compile(r"^\W*(?:(?:\d+|[ivx]+|[a-z])[.)]\s*)*\W*")
_LETTERED = re.compile(r"([AB])(?:\.\s?\d+)+\.\s+[^\s–—-]")
"""The Constitutional Court's paragraph numbers. With a dash after it, it is another body's title."""
_CONTINUES = re.compile(
    r"[\"“«(•-]|[a-zà-ÿ]|(?:Elles?|Ils?|Zij|Hij|Ze) (?:ajout|préci|en dédui|voeg|wij[sz]|stel)"
)
_OPENING = 220


def judge_party(claim: Claim) -> Judgment:
    *before, block = claim.passages
    if lettered := _by_letter(block):
        return lettered
    heading, text = _by_heading(before), _plain(block.text)
    # A pleading quotes courts all the time, so there a court's voice counts for nothing.
    if heading and heading.label == "supported" and (heading.probability > 0.9 or not _court_speaks(text)):
        return heading
    if cue := _attribution(text):
        if _court_speaks(text) or _REBUTTAL.search(text):
            return _court("It answers the argument that it reports.")
        return Judgment("supported", 0.85, f"It says “{cue}”.", [Span.whole(block)])
    continued = _by_continuation(before, block)
    return continued if continued and not _court_speaks(text) else _court("Nothing gives it to a party.")


def _plain(text: str) -> str:
    return fold(text).lower()


def _court(reason: str) -> Judgment:
    return Judgment("not_stated", 0.15, reason)


def _court_speaks(text: str) -> bool:
    return bool(_COURT_SPEAKS.search(text))


def _attribution(text: str) -> str | None:
    """Only in the opening main clause: "an employer who claims…" starts a rule, not an argument."""
    subordinate = _CONDITION.search(text, 0, _OPENING)
    opening = text[: subordinate.end() if subordinate else _OPENING]
    for pattern in (_ACCORDING, _ARGUES, _PARTY_SPEAKS):
        if found := pattern.search(opening):
            return found[0]
    return None


def _by_letter(block: Block) -> Judgment | None:
    if not (lettered := _LETTERED.match(block.text)) or len(block.text) < 70 or block.kind[:1] == "h":
        return None
    if lettered[1] == "B":
        return _court("It stands in part B, where the court reasons.")
    return Judgment(
        "supported", 0.92, "It stands in part A, which sets out the parties' views.", [Span.whole(block)]
    )


def _by_heading(before: list[Block]) -> Judgment | None:
    """The nearest heading that tells. Under the parties' positions, only a party's name may come between."""
    interrupted, passed = False, []
    for block in reversed(before):
        if lettered := _by_letter(block):
            return lettered
        is_heading = block.kind[:1] == "h"
        if not is_heading and (len(block.text) >= 70 or block.text.endswith((".", ";", ","))):
            passed.append(block.text)
            continue
        title = _NUMBERING.sub("", _plain(block.text)).strip(" -:")
        if _REASONING.search(title):
            return _court("It stands under a heading of the court's reasoning.")
        reason = f"It stands under the heading “{fold(block.text)}”."
        if _PLEADING.match(title):
            return Judgment("supported", 0.92 if is_heading else 0.7, reason, [Span.whole(block)])
        if _POSITIONS.match(title) and not interrupted and not _court_speaks(_plain(" ".join(passed))):
            return Judgment("supported", 0.8, reason, [Span.whole(block)])
        interrupted = interrupted or (is_heading and not _SUBHEADING.search(title))
    return None


def _by_continuation(before: list[Block], block: Block) -> Judgment | None:
    """A quotation, a list or the rest of a sentence belongs to whoever began it."""
    for earlier in reversed(before):
        introduced = earlier.text.endswith(":")
        if earlier.kind[:1] == "h" or not (introduced or _CONTINUES.match(block.text)):
            return None
        text = _plain(earlier.text)
        if cue := _attribution(text):
            if _court_speaks(text) or _REBUTTAL.search(text):
                return None
            reason = f"It continues a passage that says “{cue}”."
            return Judgment("supported", 0.7, reason, [Span.whole(earlier)])
        block = earlier
    return None
