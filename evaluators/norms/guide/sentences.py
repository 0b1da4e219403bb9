"""A conclusion in plain sentences, each thing said once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from evaluators.norms.guide.conclusion import Conclusion, Ruled, Said
from evaluators.norms.logic.timing import spelled

Key = TypeVar("Key")

_NAMED = 6
"""How many open questions or norms are named. The rest are counted."""


@dataclass(frozen=True)
class Paragraph:
    topic: str
    """role, class, scope, prohibited, now, later, spared, permitted, unknown, doubt, fine or basis."""
    text: str
    points: tuple[str, ...] = ()
    """A list that continues the text."""

    def __str__(self) -> str:
        return f"{self.text} {'; '.join(self.points)}." if self.points else self.text


def paragraphs(conclusion: Conclusion) -> list[Paragraph]:
    parts = (_role, _class, _prohibitions, _duties, _permissions, _unknown, _doubts, _fines, _basis)
    return [paragraph for part in parts for paragraph in part(conclusion)]


def _role(c: Conclusion) -> Iterator[Paragraph]:
    if c.roles:
        more = "" if c.roles_settled else " It may have a further role."
        yield Paragraph("role", f"The organisation is {_listed([_cited(role) for role in c.roles])}.{more}")
    elif c.roles_settled:
        yield Paragraph("role", "The organisation has none of the roles that these rules name.")
    elif c.roles_settled is False:
        yield Paragraph("role", "The organisation's role can't be told yet.")


def _class(c: Conclusion) -> Iterator[Paragraph]:
    sentences = [f"{_cited(said)}." for said in c.classes]
    if c.classes_settled is False:
        sentences.append("A further class is possible." if c.classes else "The risk class can't be told yet.")
    if sentences:
        yield Paragraph("class", " ".join(sentences))
    yield from (Paragraph("scope", f"{_cited(said)}.") for said in c.scope)


def _prohibitions(c: Conclusion) -> Iterator[Paragraph]:
    for day, norms in _by(c.prohibited, _coming):
        when = f"from {spelled(day)}" if day else "now"
        yield Paragraph("prohibited", f"The following is prohibited {when}:", _titles(norms))
    if undecided := c.having("undetermined", "spared", type="prohibition"):
        yield Paragraph("prohibited", "A prohibition can't be ruled out yet:", _few(_titles(undecided)))
    elif not c.prohibited and (bans := c.having("does_not_apply", type="prohibition")):
        but = ", but see the disputed reading below" if any(ban.timing.disputed for ban in bans) else ""
        yield Paragraph("prohibited", f"On these answers nothing is prohibited{but}.")


def _duties(c: Conclusion) -> Iterator[Paragraph]:
    today = spelled(c.as_of)
    if now := c.having("binds_now"):
        yield Paragraph("now", f"As of {today}, the organisation must:", _actions(now))
    else:
        known = "is known to bind" if any(_may_bind(n, c.as_of) for n in c.norms) else "binds"
        yield Paragraph("now", f"As of {today}, no duty {known} the organisation.")
    for _, norms in _by(c.having("binds_from"), _dates):
        timing = norms[0].timing
        when = spelled(timing.binds_from or c.as_of)
        if timing.spared_until:
            when += f", or sooner if {_event(norms[0])}"
        if timing.earliest and timing.earliest != timing.on_change_from:
            when += f", and possibly from {spelled(timing.earliest)}, depending on the open questions"
        yield Paragraph("later", f"From {when}, the organisation must:", _actions(norms))
    for event, norms in _by(c.having("spared"), _event):
        text = f"The organisation is spared further duties unless {event}. It must then:"
        yield Paragraph("spared", text, _actions(norms))


def _permissions(c: Conclusion) -> Iterator[Paragraph]:
    for day, norms in _by(c.having("binds_now", "binds_from", type="permission"), _coming):
        opening = f"From {spelled(day)}, the" if day else "The"
        yield Paragraph("permitted", f"{opening} organisation may:", _actions(norms))


def _unknown(c: Conclusion) -> Iterator[Paragraph]:
    if undecided := c.having("undetermined") + c.having("undetermined", type="permission"):
        yield Paragraph("unknown", "It is not yet known whether these apply:", _few(_titles(undecided)))
    if c.unknown:
        prompts = tuple(question.prompt for question in c.unknown)
        more = f" Another {len(prompts) - _NAMED} are open besides." if prompts[_NAMED + 1 :] else ""
        named = " ".join(prompts[:_NAMED] if more else prompts)
        yield Paragraph("unknown", f"These questions are still open. {named}{more}")
    else:
        yield Paragraph("unknown", "No question that could change this conclusion is open.")


def _doubts(c: Conclusion) -> Iterator[Paragraph]:
    dates = list(dict.fromkeys(norm.timing.date_doubt for norm in c.norms if norm.timing.date_doubt))
    for texts, one, several in [
        (c.disputed, "A reading is disputed.", "Some readings are disputed."),
        (dates, "A date is uncertain.", "Some dates are uncertain."),
    ]:
        if texts:
            yield Paragraph("doubt", " ".join([several if texts[1:] else one, *texts]))


def _fines(c: Conclusion) -> Iterator[Paragraph]:
    if c.ceilings:
        yield Paragraph("fine", " ".join(dict.fromkeys(f"{_cited(ceiling.rule)}." for ceiling in c.ceilings)))


def _basis(c: Conclusion) -> Iterator[Paragraph]:
    if c.follows:
        early = c.in_force_from and c.as_of < c.in_force_from
        warning = " That text was not yet in force on the day of this assessment." if early else ""
        yield Paragraph("basis", f"This conclusion follows {c.follows}.{warning}")


def _by(norms: Iterable[Ruled], key: Callable[[Ruled], Key]) -> list[tuple[Key, list[Ruled]]]:
    """Group norms, the earliest group first."""
    groups: dict[Key, list[Ruled]] = {}
    for norm in sorted(norms, key=lambda n: _coming(n) or n.timing.on_change_from or date.min):
        groups.setdefault(key(norm), []).append(norm)
    return list(groups.items())


def _coming(norm: Ruled) -> date | None:
    return norm.timing.binds_from if norm.timing.status == "binds_from" else None


def _dates(norm: Ruled) -> tuple[date | None, ...]:
    return norm.timing.binds_from, norm.timing.earliest, norm.timing.on_change_from


def _may_bind(norm: Ruled, day: date) -> bool:
    timing = norm.timing
    if timing.earliest:
        return norm.type == "duty" and timing.earliest <= day
    return norm.type == "duty" and timing.status == "undetermined"


def _event(norm: Ruled) -> str:
    day = norm.timing.on_change_from
    return norm.timing.spared_until + (f" on or after {spelled(day)}" if day else "")


def _cited(said: Said) -> str:
    return _with(said.text, said.articles)


def _with(text: str, articles: str) -> str:
    return f"{text} ({articles})" if articles else text


def _titles(norms: Iterable[Ruled]) -> tuple[str, ...]:
    return tuple(_with(norm.title, norm.articles) for norm in norms)


def _actions(norms: Iterable[Ruled]) -> tuple[str, ...]:
    return tuple(_with(norm.summary or f"act under “{norm.title}”", norm.articles) for norm in norms)


def _few(points: tuple[str, ...]) -> tuple[str, ...]:
    return (*points[:_NAMED], f"and {len(points) - _NAMED} more") if points[_NAMED + 1 :] else points


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
