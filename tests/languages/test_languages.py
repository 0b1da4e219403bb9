import json
import shutil
import subprocess
import sys
from dataclasses import fields
from datetime import date
from pathlib import Path

import pytest

import evaluators
from evaluators.languages import LANGUAGES, detect_language, either, language_code, phrase
from evaluators.text.measures import measures
from evaluators.text.sentences import sentences

ITALIAN = """
from evaluators.languages.language import Figures, Grammar, Language, Vocabulary

LANGUAGE = Language(
    "it",
    "it italiano",
    Vocabulary(stemmer="italian", stop_words="il la le di del al", roles="locatore; conduttore"),
    Grammar(negation="non", must="deve", may="può", upper_bound="entro", lower_bound="dopo"),
    Figures(decimal_comma=True, units={"day": "giorni", "month": "mesi"}),
)
"""
SOURCE = "Il conduttore deve restituire le chiavi del negozio entro trenta giorni."
CHANGES = {
    "negation_changed": ("deve", "non deve"),
    "modality_changed": ("deve", "può"),
    "number_changed": ("trenta giorni", "30 mesi"),
    "party_changed": ("conduttore", "locatore"),
    "": ("trenta", "30"),
}
EVALUATE = """
import json, sys, evaluators
source, outputs = json.loads(sys.argv[1])
reports = [evaluators.evaluate({"summary": output, "source": source}) for output in outputs]
print(json.dumps([[r.tags["language"], [f.check for f in r.items[0].findings]] for r in reports]))
"""


def test_one_file_adds_a_language(tmp_path):
    def evaluated():
        outputs = [SOURCE.replace(*change) for change in CHANGES.values()]
        command = [sys.executable, "-c", EVALUATE, json.dumps([SOURCE, outputs])]
        return json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout)

    shutil.copytree(Path(evaluators.__file__).parent, tmp_path / "evaluators")
    expected = [["it", [check] if check else []] for check in CHANGES]
    assert evaluated() != expected
    (tmp_path / "evaluators/languages/it.py").write_text(ITALIAN, encoding="utf-8")
    assert evaluated() == expected


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_no_pattern_of_a_language_matches_the_empty_text(language):
    groups = language.grammar, language.figures, language.documents, language.judgments
    values = [getattr(group, field.name) for group in groups for field in fields(group)]
    patterns = [value for value in values if isinstance(value, str)]
    patterns += [one for value in values if isinstance(value, dict) for one in value.values()]
    assert len(patterns) > 50
    assert [p for p in patterns if phrase(p).fullmatch("") and p != language.figures.day_ending] == []
    assert either("") == "(?:(?!))"


@pytest.mark.parametrize(
    ("text", "expected", "code"),
    [
        ("Der Mieter darf die Wohnung nicht untervermieten.", "nl", "de"),
        ("De huurder mag de woning niet onderverhuren.", "de", "nl"),
        ("Le pourvoi est rejeté.", "en", "fr"),
        ("El arrendatario no podrá subarrendar la vivienda sin permiso del arrendador.", "fr", "es"),
        ("EUR 310", "nl", "nl"),
        ("Pay it.", "en", "en"),
    ],
)
def test_a_language_is_told_from_the_text_unless_that_is_too_short(text, expected, code):
    assert detect_language(text, expected) == code


def test_a_language_is_known_by_its_names():
    assert [language_code(name) for name in ("Deutsch", "de-AT", "GERMAN", "pt-BR")] == [
        "de",
        "de",
        "de",
        "pt",
    ]


def test_german_ordinals_and_abbreviations_end_no_sentence():
    first = "Der Bericht nach § 4 Abs. 1 Nr. 2 ist bis zum 31. März im 2. Geschäftsjahr vorzulegen."
    assert sentences(f"{first} Die Gebühr beträgt 30. Sie ist fällig.")[0::2] == [first, "Sie ist fällig."]


def test_german_figures_are_read_with_their_units():
    text = "Nach § 4 Abs. 1 sind 1,5 Mio. Euro binnen vierundzwanzig Werktagen ab dem 1. Mai 2027 zu zahlen."
    assert [(m.value, m.unit or m.kind) for m in measures(text, "de")] == [
        (4, "reference"),
        (1, "reference"),
        (1_500_000, "EUR"),
        (24, "business day"),
        (date(2027, 5, 1), "date"),
    ]
