"""Decides from the judge's answers whether a statement is backed where it points, elsewhere, or nowhere."""

from collections.abc import Sequence

from evaluators.answers.checks.differences import changes
from evaluators.answers.checks.misplaced import add_misplaced
from evaluators.answers.checks.readings import UNLIKELY, Answered, Reading, is_backed, is_flagged
from evaluators.answers.checks.verdict import Edit, Verdict
from evaluators.compare.conflicts import Conflict
from evaluators.document import Span
from evaluators.judges import Failure, Judgment
from evaluators.report import Finding
from evaluators.text.modals import modals
from evaluators.text.words import stems

_CLEAR_LEAD, _FAR_BEHIND = 0.17, 0.55
"""By its words alone, a statement stands elsewhere if that place leads by so much, and by this ratio."""
_LEAST_FIT = 0.45
"""And if that place holds this much of its words."""
_SOME_LEAD = 0.1
"""A smaller lead will do if the judge backs it there, and finds the cited place unlikely."""
_IDLE = 0.4
"""Beside one that backs it, a citation with less than this share of that one's words adds nothing."""
_TELLS_ITS_PLACE = 3
"""A statement with fewer words of substance fits too many passages to be said to stand in another."""
_OF_THE_MATTER = "It may be a fact of the matter, or the writer's view."
_BY_WORDS = 0.85
"""The certainty of a finding that rests on shared words."""


def check_support(reading: Reading, verdict: Verdict) -> None:
    if failure := next((answer for answer in reading.answers if isinstance(answer, Failure)), None):
        verdict.doubts.append(failure.reason)
    elif not isinstance(reading.here, Judgment):
        _unplaced(reading, verdict)
    elif changed := changes(reading.cited.claim, reading.language, reading.blocks, reading.here):
        _differs(reading, changed, verdict)
    elif is_backed(reading.here):
        _backed(reading, reading.here, verdict)
    else:
        _not_backed(reading, reading.here, verdict)
    if verdict.content == "flagged":
        for citation in reading.readable:
            citation.outcome = "flagged"
    elif not (verdict.passages or verdict.suggested):
        verdict.suggested += _likeliest(reading)


def _differs(reading: Reading, changed: Sequence[Conflict], verdict: Verdict) -> None:
    """Report a statement's differences, or a wrong citation if it stands unchanged in another place."""
    citation, found = max(reading.readable, key=lambda one: one.written.formal), reading.found
    here = max(map(reading.fit_of, reading.readable))
    if any(one.guessed for one in reading.readable):
        verdict.doubts.append(f"It differs from {citation.description}, which may not be what it cites.")
    elif found and _fit_at(found, reading) >= max(_LEAST_FIT, here + _SOME_LEAD):
        verdict.content = "backed"
        add_misplaced(verdict, citation, found.evidence, reading, found.certainty)
    else:
        _add_differences(reading, changed, verdict)


def _fit_at(found: Judgment, reading: Reading) -> float:
    block = reading.library.block(found.evidence[0].block)
    return reading.library.around(reading.library.owner(block.id)).fit(
        reading.text, reading.language, [block]
    )


def _says_enough(reading: Reading) -> bool:
    return len(stems(reading.text, reading.language)) >= _TELLS_ITS_PLACE


def _backed(reading: Reading, answer: Judgment, verdict: Verdict) -> None:
    """Each of several citations may back a part. One is wrong if it is about something else altogether."""
    verdict.content = "backed"
    verdict.passages += answer.evidence
    backing = [citation for citation, own in reading.alone.items() if is_backed(own)]
    most = max(map(reading.fit_of, backing), default=0)
    for citation in reading.readable:
        own = reading.alone.get(citation)
        if citation.fault or citation.doubt:
            continue
        comparable = citation.authority is not None and citation.authority.language == reading.language
        if not (backing and comparable and reading.fit_of(citation) < _IDLE * most) or is_backed(own):
            citation.outcome = "backed"
        elif is_flagged(own) and not citation.guessed:
            citation.outcome = "flagged"
            message = f"Also cites {citation.description}, which doesn't say this."
            check = "wrong_pinpoint" if citation.authority is backing[0].authority else "wrong_source"
            verdict.add(Finding(check=check, severity="medium", message=message), citation.written.span)
        else:
            verdict.doubts.append(
                f"It is backed, but the judge can't tell whether {citation.description} says it."
            )


def _not_backed(reading: Reading, here: Judgment, verdict: Verdict) -> None:
    own = reading.cited_ids
    found = reading.found
    if found and found.evidence[0].block in own:  # The rest of the source gave the words that it lacked.
        _backed(reading, found, verdict)
        return
    citation = max(reading.readable, key=lambda one: one.written.formal)
    fit = max(map(reading.fit_of, reading.readable))
    may_be_wrong = not any(one.guessed or one.doubt for one in reading.cited.citations)
    if found:
        verdict.content = "backed"
        is_behind = here.probability < UNLIKELY and _fit_at(found, reading) - fit >= _SOME_LEAD
        draws_on_it = any(span.block in own for span in found.evidence)
        if may_be_wrong and _says_enough(reading) and not draws_on_it and (is_flagged(here) or is_behind):
            certainty = min(found.certainty, max(_BY_WORDS * 0.8, 1 - here.probability))
            add_misplaced(verdict, citation, found.evidence, reading, certainty)
        else:
            verdict.suggested += found.evidence
            verdict.doubts.append(
                f"Another passage backs it, and the judge can't tell whether {citation.description} does too."
            )
    elif not reading.by_words and any(_is_likely_at(answer, own) for _, answer in reading.searched):
        verdict.suggested += here.evidence
        verdict.doubts.append(f"The judge can't tell whether {citation.description} says this.")
    elif may_be_wrong and (spans := _by_its_words(reading, fit)):
        add_misplaced(verdict, citation, spans, reading, _BY_WORDS)
    elif may_be_wrong and is_flagged(here):
        names = " and ".join(one.description for one in reading.readable)
        _add_objection(here, f"What it cites, {names}, doesn't seem to say this.", reading, verdict)
    else:
        verdict.suggested += here.evidence
        verdict.doubts.append(here.reason)


def _is_likely_at(answer: Answered, blocks: set[str]) -> bool:
    """Tell whether a second reading, in the whole source, came back to the cited place and leans its way."""
    if isinstance(answer, Failure) or not answer.evidence:
        return False
    return answer.probability > 0.5 and answer.evidence[0].block in blocks


def _unplaced(reading: Reading, verdict: Verdict) -> None:
    """Check a statement that cites nothing that can be read against all the sources."""
    citations, library = reading.cited.citations, reading.library
    wrong = next((citation for citation in citations if citation.fault), None)
    if found := reading.found:
        verdict.content = "backed"
        if wrong:
            add_misplaced(verdict, wrong, found.evidence, reading, found.certainty)
        else:
            verdict.passages += found.evidence
        return
    if wrong and (wrong.authority or wrong.label) and (spans := _by_its_words(reading, 0)):
        add_misplaced(verdict, wrong, spans, reading, _BY_WORDS)
    # The source that it cites, or a page that wasn't read, may say what the others don't.
    has_gaps = library.unreadable or any(authority.document.unread_pages for authority in library.authorities)
    judged = [(blocks, answer) for blocks, answer in reading.searched if isinstance(answer, Judgment)]
    if not judged:
        verdict.doubts.append("It has no source that could be read.")
    elif wrong or has_gaps or any(one.label or not library.excerpts for one in citations):
        verdict.doubts.append("The sources that could be read don't settle it.")
    elif (library.has_contexts or max(reading.fits.values()) >= _LEAST_FIT) and (
        changed := changes(reading.cited.claim, reading.language, *judged[0])
    ):
        _add_differences(reading, changed, verdict)
    elif not all(is_flagged(answer) for _, answer in judged):
        unsure = next(answer for _, answer in judged if not is_flagged(answer))
        verdict.suggested += unsure.evidence
        verdict.doubts.append(unsure.reason)
    elif library.has_contexts or judged[0][1].label == "contradicted":
        _add_objection(judged[0][1], "No source seems to say this.", reading, verdict)
    else:
        verdict.doubts.append(f"No source seems to say this. {_OF_THE_MATTER}")


def _by_its_words(reading: Reading, fit: float) -> list[Span]:
    """Find the provision that a statement plainly restates, where that is not the one that it cites."""
    cited = [reading.library.around(c.authority) for c in reading.cited.citations if c.authority]
    if fit > _FAR_BEHIND or any(source.language != reading.language for source in cited):
        return []
    states_a_rule = modals(reading.text, reading.language) and not reading.cited.statement.is_advice
    if (reading.is_about_the_matter and not states_a_rule) or not _says_enough(reading):
        return []
    for source in [*cited, *list(reading.fits)[:1]]:
        there = reading.fits.get(source, 0)
        if (
            source.language == reading.language
            and there >= _LEAST_FIT
            and fit <= min(there - _CLEAR_LEAD, there * _FAR_BEHIND)
        ):
            blocks = source.likeliest(reading.text, reading.language)
            # A recital often says in plainer words what the article that is rightly cited lays down.
            is_recital = [any(u == "recital" for u, _ in b.place) for b in (*blocks[:1], *reading.blocks[:1])]
            if is_recital != [True, False]:
                return [Span.whole(source.nearest(reading.text, reading.language, blocks))]
    return []


def _likeliest(reading: Reading) -> list[Span]:
    if reading.readable:
        return []
    best = (source.likeliest(reading.text, reading.language) for source in list(reading.fits)[:1])
    return [Span.whole(block) for blocks in best for block in blocks]


def _add_differences(reading: Reading, found: Sequence[Conflict], verdict: Verdict) -> None:
    if reading.is_about_the_matter:
        verdict.doubts.append(f"It differs from the source. {_OF_THE_MATTER}")
        return
    verdict.content = "flagged"
    for conflict in found:
        difference, own = conflict.difference, reading.cited.claim.in_output(conflict.difference.output)
        verdict.mismatches += conflict.spans
        given = " ".join(difference.given.split())
        edit = Edit(own, given) if own and difference.said and given else None
        verdict.add(difference.finding("", conflict.spans, "critical"), own, edit)
    verdict.passages += verdict.mismatches or _likeliest(reading)


def _add_objection(answer: Judgment, silence: str, reading: Reading, verdict: Verdict) -> None:
    if reading.is_about_the_matter:
        verdict.doubts.append(f"{silence} {_OF_THE_MATTER}")
        return
    verdict.content = "flagged"
    silent = answer.label == "not_stated"
    verdict.passages += [] if silent else answer.evidence
    verdict.suggested += answer.evidence if silent and not reading.readable else []
    verdict.add(
        Finding(
            check="unsupported" if silent else "contradicted",
            severity="high" if silent else "critical",
            message=f"{silence} {answer.reason}" if silent and "“" in answer.reason else answer.reason,
            evidence=list(answer.evidence[:3]),
            certainty=answer.certainty,
        )
    )
