import json
import random
from dataclasses import replace
from datetime import date, timedelta

import pytest

from evaluators.errors import InputError
from evaluators.norms.formats.pack import read_pack, usable_pack
from evaluators.norms.guide import Guide, conclude, next_screen, paragraphs
from evaluators.norms.lint import lint
from evaluators.norms.logic.answer_sheet import Ruling, Sheet
from evaluators.norms.logic.reading import Reading
from secondread.intake import norm_files
from tests.norms.building import norm, shared, write
from tests.norms.interviewing import TODAY, facts_of, guide, interview, pack

VALUES = {"binds_now": True, "binds_from": True, "spared": False, "does_not_apply": False}


def random_case(seed, unknown=0.0):
    chance = random.Random(seed)
    share = chance.choice([0.1, 0.3, 0.5, 0.8])
    released = date(2026, 1, 1) + timedelta(days=chance.randrange(1200))
    facts = facts_of("", released)
    for screen in guide().data.screens:
        keys = [guide().questions[name].key for name in screen.questions]
        if screen.kind == "checklist":
            facts |= {key: None if chance.random() < unknown else chance.random() < share for key in keys}
        elif chance.random() < unknown:
            facts |= dict.fromkeys(keys)
        elif screen.kind == "pick":
            facts |= guide().keyed(chance.choices(screen.choices, [4, 1, 4, 1])[0].answers)
    # Most cases would otherwise end at an exclusion.
    for name in ("qp:excluded#special_setting", "qp:section_b_product#section_b_or_machinery"):
        if chance.random() < 0.8:
            facts |= guide().keyed({name: False})
    return facts, released


def test_any_case_takes_at_most_15_screens_and_ends_as_the_full_trees_do():
    seen = set()
    for seed in range(150):
        facts, released = random_case(seed)
        answers, screens = interview(facts, released)
        assert len(screens) <= 15, seed
        assert all(screen.left >= len(screens) - number for number, screen in enumerate(screens, 1)), seed
        assert [screen.left for screen in screens] == sorted(
            {screen.left for screen in screens}, reverse=True
        )
        assert set(answers) == {key for screen in screens for c in screen.choices for key in c.answers}, seed
        conclusion = conclude(guide(), answers, TODAY)
        assert conclusion == conclude(guide(), facts, TODAY), seed
        assert conclusion.classes and conclusion.classes_settled and not conclusion.unknown, seed
        sheet = Sheet({key: Ruling(decision=fact) for key, fact in facts.items()})
        for ruled in conclusion.norms if seed % 3 == 0 else ():
            assert VALUES[ruled.timing.status] == Reading(pack().trees[ruled.id], sheet).value, (
                seed,
                ruled.id,
            )
        seen |= {ruled.timing.status for ruled in conclusion.norms}
    assert seen == set(VALUES)


def test_what_is_not_known_stays_unknown_and_is_not_asked_again():
    for seed in range(60):
        facts, released = random_case(seed, unknown=0.2)
        answers, screens = interview(facts, released)
        assert len({screen.id for screen in screens}) == len(screens) <= 15, seed
        conclusion = conclude(guide(), answers, TODAY)
        assert all(answers[question.key] is None for question in conclusion.unknown), seed
        full = conclude(guide(), facts, TODAY)
        assert replace(conclusion, unknown=()) == replace(full, unknown=()), seed


def test_before_any_answer_nothing_is_cleared():
    text = " ".join(map(str, paragraphs(conclude(guide(), {}, TODAY))))
    assert "The risk class can't be told yet." in text
    assert "A prohibition can't be ruled out yet" in text
    assert "no duty is known to bind" in text


def kite_pack(folder, **changes):
    screen = {"id": "how", "kind": "checklist", "title": "How is it flown?"}
    screen["choices"] = [{"question": "Ban#night"}, {"question": "Ban#storm", "label": "In a storm"}]
    data = {"screens": [screen], "classes": [{"id": "kite", "when": "kite", "text": "It is a kite"}]}
    write(
        folder,
        norm(("allOf", "@kite", ("anyOf", "night", "storm")), "Ban", "prohibition"),
        shared("kite", "k"),
    )
    (folder / "pack.json").write_text(json.dumps({"guide": data | changes}))
    return read_pack(norm_files(str(folder)))


def test_another_pack_gets_its_own_screens_and_single_questions_for_the_rest(tmp_path):
    kites = kite_pack(tmp_path / "kites")
    own = Guide(kites.about, list(kites.trees.values()))
    first = next_screen(own, {})
    assert ([choice.label for choice in first.choices], first.left) == (["night?", "In a storm"], 1)
    with pytest.raises(InputError, match="not a choice"):
        first.ticked(["kite#k"])
    answers = first.ticked(["Ban#storm"])
    assert answers == own.keyed({"Ban#night": False, "Ban#storm": True})
    second = next_screen(own, answers)
    assert (second.kind, second.title, second.left) == ("question", "k?", 0)
    answers |= second.picked("yes")
    assert next_screen(own, answers) is None
    assert [str(paragraph) for paragraph in paragraphs(conclude(own, answers))][:2] == [
        "It is a kite.",
        "The following is prohibited now: Norm Ban (Article 9(2)).",
    ]
    assert lint(kites).warnings == ["pack.json: guide: no screen shows kite#k, so it is asked alone"]


def test_lint_names_what_a_guide_lacks(tmp_path):
    kites = kite_pack(tmp_path / "a", roles=[{"id": "r", "when": {"noneOf": ["typo"]}, "text": "a pilot"}])
    assert lint(kites).errors == ["pack.json: guide: typo is not in the pack"]
    screens = [{"id": "s", "kind": "date", "title": "When?", "choices": [{"question": "kite#k"}]}]
    [error] = lint(kite_pack(tmp_path / "b", screens=screens)).errors
    assert "each choice of a date needs question and before" in error


def test_some_of_a_packs_norms_are_asked_one_by_one_and_given_no_class():
    part = Guide(pack().about, [pack().trees["art-55-systemic-risk"]])
    assert next_screen(part, {}).kind == "question"
    assert conclude(part, {}).classes_settled is None


def test_a_pack_without_the_new_fields_ends_as_its_trees_do(corpus):
    real = usable_pack(norm_files(str(corpus / "norms" / "pack")))
    plain, chance = Guide(real.about, list(real.trees.values())), random.Random(0)
    facts = {question.key: chance.random() < 0.6 for question in plain.questions.values()}
    answers, _ = interview(facts, TODAY, plain)
    sheet = Sheet({key: Ruling(decision=fact) for key, fact in facts.items()})
    for ruled in conclude(plain, answers).norms:
        assert VALUES[ruled.timing.status] == Reading(real.trees[ruled.id], sheet).value
