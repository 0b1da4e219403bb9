"""The bundled pack's guide, and a person who goes through its interview knowing the facts."""

from datetime import date
from functools import cache

from evaluators.norms.formats.pack import usable_pack
from evaluators.norms.guide import Guide, next_screen
from secondread.intake import norm_files

TODAY = date(2026, 12, 29)

OWN_SYSTEM = "ai_system based_in_eu is_provider released_in_eu"
CV_RANKER = "employment recruitment profiling significant_risk controls_logs"
CV_SELLER = f"{OWN_SYSTEM} {CV_RANKER} supplied_to_others"
CV_BUYER = (
    f"ai_system based_in_eu is_deployer {CV_RANKER} controls_input risky_processing decides_on_people "
    "significant_decisions"
)
CHATBOT = f"{OWN_SYSTEM} is_deployer interacts generates_content"
SPAM_FILTER = "ai_system based_in_eu is_deployer"


@cache
def pack():
    return usable_pack(norm_files("ai-act"))


@cache
def guide():
    return Guide(pack().about, list(pack().trees.values()))


def facts_of(true, released):
    """Answer every question by key: yes to those with these node ids, by the day to dates, else no."""
    ids = set(true.split())
    assert ids <= {name.partition("#")[2] for name in guide().questions}
    facts = {name: name.partition("#")[2] in ids for name in guide().questions}
    for screen in guide().data.screens:
        facts |= {choice.question: released < choice.before for choice in screen.choices if choice.before}
    return guide().keyed(facts)


def interview(facts, released, of=None):
    """Return the answers and the screens. A fact that is None is one that the person doesn't know."""
    answers, screens = {}, []
    while screen := next_screen(of or guide(), answers):
        screens.append(screen)
        fitting = [c.id for c in screen.choices if all(facts[key] is a for key, a in c.answers.items())]
        if screen.kind == "checklist":
            unsure = [c.id for c in screen.choices if any(facts[key] is None for key in c.answers)]
            answers |= screen.ticked(fitting, unsure)
        elif any(facts[question.key] is None for question in screen.questions):
            answers |= screen.not_known()
        else:
            answers |= screen.dated(released) if screen.kind == "date" else screen.picked(fitting[0])
    return answers, screens
