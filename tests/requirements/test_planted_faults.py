"""Run with `-s` to see the rates."""

import json
from collections import Counter
from pathlib import Path

import pytest

from tests.requirements.planting import measure


def english(corpus):
    files = [*sorted((corpus / "requirements/regulation").glob("*.md")), corpus / "norms/ai-act.md"]
    return "\n\n".join(file.read_text(encoding="utf-8") for file in files)


def decisions(corpus, language):
    file = next((corpus / "citations/large").glob(f"*_{language.upper()}.json"))
    blocks = json.loads(file.read_text(encoding="utf-8-sig"))["blocks"]
    texts = (" ".join(block["plainText"].split()) for block in blocks)
    return "".join(text + ("\n\n" if text.endswith(".") else " ") for text in texts)


def assert_rates(name, text, language, seeds, each):
    cases, wrong = Counter(), []
    for seed in seeds:
        made, mistakes = measure(text, language, seed, each)
        cases, wrong = cases + made, wrong + mistakes
    alarms = sum(kind == "faithful" for kind, *_ in wrong)
    faults, missed = cases.total() - cases["faithful"], len(wrong) - alarms
    print(
        f"\n{name}: {faults - missed} of {faults} faults found, {alarms} of {cases['faithful']} false alarms"
    )
    assert min(cases[kind] for kind in ("modality", "negation", "quote", "faithful")) > 0
    assert missed <= 0.05 * faults, wrong
    assert alarms <= 0.03 * cases["faithful"], wrong


def test_faults_planted_in_real_regulations_are_found(corpus):
    assert_rates("English regulations", english(corpus), "en", [101], 60)


@pytest.mark.parametrize("language", ["fr", "nl"])
def test_faults_planted_in_real_decisions_are_found(corpus, language):
    assert_rates(f"Decision ({language})", decisions(corpus, language), language, [101], 40)


@pytest.mark.parametrize("language", ["fr", "nl"])
def test_faults_planted_in_invented_rules_are_found(language):
    text = (Path(__file__).parent / f"rules_{language}.txt").read_text(encoding="utf-8")
    assert_rates(f"Invented rules ({language})", text.replace("\n", "\n\n"), language, [101, 102], 20)
