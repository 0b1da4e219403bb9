"""Shows how a model did on the invented statements."""

from evaluators.judges import Failure
from evaluators.judges.trial import Trial, TriedStatement
from evaluators.report import Usage
from secondread.ui.widgets import markup

_OUTCOMES = {"backed": "Backed", "flagged": "Flagged", "unchecked": "Not sure"}


def show_trial(trial: Trial) -> None:
    total, seconds = len(trial.statements), f"{trial.seconds:,.1f} seconds"
    failed = sum(isinstance(statement.answer, Failure) for statement in trial.statements)
    if failed == total:
        markup.notice("failed", markup.lines(f"The test failed after {seconds}.", *trial.failures))
        if trial.usage.prompt_tokens:
            markup.text(_cost(trial.usage))
        return
    right = sum(statement.right for statement in trial.statements)
    unanswered = f", and {failed} got no answer" if failed else ""
    markup.notice(
        "passed" if right == total else "flagged",
        markup.lines(
            f"{right} of {total} statements were judged rightly{unanswered}. It took {seconds}.",
            _cost(trial.usage),
            *trial.failures,
        ),
    )
    markup.table(["Invented statement", "It is", "Answer"], map(_row, trial.statements))
    model = f"The server calls its model {trial.usage.model}. " if trial.usage.model else ""
    markup.text(markup.muted(f"{model}These are too few statements to measure its accuracy."))


def _cost(usage: Usage) -> str:
    if not (usage.prompt_tokens or usage.completion_tokens):
        return "The cost is not known, because the server counted no tokens."
    tokens = f"{usage.prompt_tokens:,} tokens sent and {usage.completion_tokens:,} received"
    if usage.cost is None:
        return f"The cost is not known, because no prices are set. There were {tokens}."
    amount = "less than 0.0001" if 0 < usage.cost < 0.0001 else f"{usage.cost:,.4f}"
    return f"It cost {amount} in the currency of your prices, for {tokens}."


def _row(statement: TriedStatement) -> list[object]:
    if isinstance(statement.answer, Failure):
        answer = markup.badge("incomplete", "No answer")
    elif (outcome := statement.answer.outcome) == "unchecked":
        answer = markup.badge("plain", _OUTCOMES[outcome])
    else:
        tone, how = ("passed", "rightly") if statement.right else ("failed", "wrongly")
        answer = markup.badge(tone, f"{_OUTCOMES[outcome]}, {how}")
    return [statement.text, "faithful" if statement.faithful else "faulty", answer]
