"""Tries a judge on a few invented statements, to show that it is set up and can read."""

from dataclasses import dataclass
from time import perf_counter

from evaluators.document import Block
from evaluators.judges.protocol import Claim, Failure, Judge, Judgment
from evaluators.report import Usage

_LEASE = (
    "1. The Tenant shall pay the rent of EUR 900 within ten days of the start of each month.",
    "2. The Tenant may not sublet the flat without the Landlord's written consent.",
    "3. The Landlord bears the cost of repairs to the roof, unless the Tenant caused the damage.",
    "4. Either party may end this lease by giving three months' notice.",
)
_JUDGMENT = (
    "Le demandeur soutient que son licenciement est abusif et réclame 12 000 euros.",
    "Le tribunal estime que l'employeur a prouvé la faute grave. La demande est rejetée.",
)
_STATEMENTS = (
    (_LEASE, "en", "Subletting is allowed only if the landlord agrees in writing.", True),
    (_LEASE, "en", "The rent is due within thirty days of the start of each month.", False),
    (_LEASE, "en", "The landlord pays for roof repairs even where the tenant did the damage.", False),
    (_LEASE, "nl", "Beide partijen kunnen de huur opzeggen met een termijn van drie maanden.", True),
    (_LEASE, "de", "Der Mieter muss eine Kaution von zwei Monatsmieten zahlen.", False),
    (_JUDGMENT, "fr", "Le travailleur perd son procès, car la faute grave est établie.", True),
    (_JUDGMENT, "en", "The court held that the dismissal was unfair.", False),
    (_JUDGMENT, "en", "The claimant asked for 12,000 euros.", True),
)
STATEMENT_COUNT = len(_STATEMENTS)


@dataclass(frozen=True)
class TriedStatement:
    text: str
    faithful: bool
    answer: Judgment | Failure

    @property
    def right(self) -> bool:
        """Whether it was backed or flagged as it should be. A failure or an unsure answer is not right."""
        expected = "backed" if self.faithful else "flagged"
        return isinstance(self.answer, Judgment) and self.answer.outcome == expected


@dataclass(frozen=True)
class Trial:
    statements: list[TriedStatement]
    seconds: float
    usage: Usage

    @property
    def failures(self) -> list[str]:
        answers = (statement.answer for statement in self.statements)
        return list(dict.fromkeys(answer.reason for answer in answers if isinstance(answer, Failure)))


def try_judge(judge: Judge) -> Trial:
    sources = {
        texts: [Block(id=str(number), text=text) for number, text in enumerate(texts)]
        for texts in (_LEASE, _JUDGMENT)
    }
    started = perf_counter()
    answers = judge.judge([Claim(text, sources[source], code) for source, code, text, _ in _STATEMENTS])
    tried = [
        TriedStatement(text, faithful, answer)
        for (*_, text, faithful), answer in zip(_STATEMENTS, answers, strict=True)
    ]
    return Trial(tried, perf_counter() - started, judge.take_usage())
