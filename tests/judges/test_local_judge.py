"""The local judge on its real models. What it shares with the rules judge is in test_support.py."""

import json
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import numpy as np
import pytest

from evaluators.document import Block
from evaluators.errors import InputError
from evaluators.judges import Claim, Failure, make_judge
from evaluators.judges.local import LocalJudge, LocalSettings, models

needs_extra = pytest.mark.skipif(not find_spec("torch"), reason="the local extra is not installed")

# Every text here is invented.
RULING = [
    Block(id=str(number), text=text)
    for number, text in enumerate(
        [
            "Le locataire a quitté les lieux sans avertir le propriétaire.",
            "Le tribunal condamne le locataire à payer 900 euros au propriétaire.",
            "Un congé par courriel ne met pas fin au bail, car la loi exige une lettre recommandée.",
            "Le locataire soutient que le chauffage était en panne pendant tout l'hiver.",
        ]
    )
]


@pytest.fixture(scope="module")
def judge():
    return LocalJudge()


def ask(judge, source, text):
    return judge.judge([Claim(text, [Block(id="0", text=source)])])[0]


def test_without_the_extra_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(models, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install '\.\[local\]'"):
        make_judge("local")


@pytest.mark.parametrize("settings", [{"device": "gpu"}, {"fodler": "x"}, {"precision": "int8"}])
def test_a_wrong_setting_is_refused_by_name(settings):
    with pytest.raises(InputError, match=f"judge.local.{next(iter(settings))}"):
        make_judge("local", {"judge": {"local": settings}})


@needs_extra
class TestReading:
    def test_a_paraphrase_is_supported_where_words_alone_fail(self, judge):
        pair = "The tenant moved out of the flat without telling anyone.", "The tenant left the apartment."
        assert ask(judge, *pair).label == "supported"
        assert ask(make_judge("rules"), *pair).label == "not_stated"

    def test_a_contradiction_in_other_words_quotes_the_source(self, judge):
        answer = ask(judge, "The witness stayed at home all evening.", "The witness went out that evening.")
        assert answer.label == "contradicted"
        assert "stayed at home" in answer.reason

    def test_a_claim_in_another_language_is_read(self, judge):
        texts = [
            "The court orders the tenant to pay EUR 900 to the owner.",
            "De rechtbank veroordeelt de huurder om 900 euro aan de eigenaar te betalen.",
            "The court orders the tenant to pay EUR 950 to the owner.",
            "The court appoints an expert to inspect the roof of the house.",
        ]
        answers = judge.judge([Claim(text, RULING, "fr") for text in texts])
        assert [answer.label for answer in answers] == [
            "supported",
            "supported",
            "not_stated",
            "not_stated",
        ]
        assert answers[2].reason == "Says EUR 950, which the source doesn't say of this."
        assert answers[0].evidence[0].block == "1"

    def test_the_three_questions_are_answered_in_order(self, judge):
        teaching = "La résiliation d'un bail requiert un envoi recommandé ; un courriel ne suffit pas."
        claims = [
            Claim(teaching, RULING[2:3], "fr", "basis"),
            Claim(RULING[3].text, RULING, "fr", "party"),
            Claim(teaching, RULING[3:], "fr", "basis"),
            Claim(RULING[0].text, RULING, "fr"),
            Claim(RULING[1].text, RULING[:2], "fr", "party"),
            Claim(
                "Notice by email does not end a lease, as the law requires a registered letter.",
                RULING[2:3],
                "fr",
                "basis",
            ),
        ]
        assert [answer.label == "supported" for answer in judge.judge(claims)] == [
            True,
            True,
            False,
            True,
            False,
            True,
        ]

    def test_embeddings_are_unit_vectors_that_join_languages(self, judge):
        vectors = np.array(judge.embed(["The rent is due.", "Le loyer est dû.", "Whales sing.", ""]))
        assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-4)
        assert vectors[0] @ vectors[1] > 0.7 > 0.3 > vectors[0] @ vectors[2]
        assert judge.embed([]) == []

    def test_the_end_of_a_long_text_counts_in_its_embedding(self, judge):
        rent, whales = "The rent is due every month. " * 60, "Whales sing in the deep ocean. " * 60
        both, first, second = np.array(judge.embed([rent + whales, rent, whales]))
        assert both @ second > first @ second + 0.3


@needs_extra
class TestModels:
    def test_threads_share_the_models_and_get_their_own_answers(self, judge):
        texts = ["Le locataire est parti.", "Un expert a examiné le toit."] * 3
        with ThreadPoolExecutor(6) as pool:
            answers = list(pool.map(lambda text: LocalJudge().judge([Claim(text, RULING, "fr")])[0], texts))
        assert [answer.label == "supported" for answer in answers] == [True, False] * 3
        assert models.models_for(LocalSettings()) is models.models_for(LocalSettings())

    def test_a_source_is_embedded_once(self, judge, monkeypatch):
        from evaluators.judges.local.networks import Embedder

        embedded, embed = [], Embedder.__call__
        monkeypatch.setattr(Embedder, "__call__", lambda *given: embedded.extend(given[1]) or embed(*given))
        for text in ("A barge was moored.", "The ferry was late."):
            ask(judge, "The barge lay at the quay.", text)
        assert embedded.count("The barge lay at the quay.") == 1

    def test_models_that_are_here_are_loaded_without_a_connection(self, judge, monkeypatch):
        from evaluators.judges.local import downloads

        judge.embed(["This downloads the model if it is missing."])
        monkeypatch.delattr(downloads, "hf_hub_download")
        assert (
            downloads.fetch(models.EMBEDDING, models.REVISIONS[models.EMBEDDING], None) / "config.json"
        ).exists()

    def test_a_folder_of_models_is_used_and_a_damaged_one_is_a_failure_until_mended(self, judge, tmp_path):
        from evaluators.judges.local import downloads

        copied = tmp_path / models.EMBEDDING.partition("/")[2]
        copied.mkdir()
        ours = LocalJudge(LocalSettings(folder=tmp_path))
        failure = ask(ours, "The rent was paid.", "The tenant settled up.")
        assert isinstance(failure, Failure)
        assert f"{models.EMBEDDING} could not be loaded" in failure.reason
        assert isinstance(ours.embed(["Rent."]), Failure)
        for file in downloads.fetch(models.EMBEDDING, models.REVISIONS[models.EMBEDDING], None).iterdir():
            (copied / file.name).symlink_to(file)
        assert np.dot(ours.embed(["Rent."])[0], judge.embed(["Rent."])[0]) == pytest.approx(1, abs=1e-3)

    def test_a_model_that_breaks_down_fails_only_the_claims_that_needed_it(self, judge, monkeypatch):
        from evaluators.judges.local.networks import Entailer

        def out_of_memory(*_):
            raise RuntimeError("out of memory")

        monkeypatch.setattr(Entailer, "__call__", out_of_memory)
        support, party = judge.judge(
            [Claim("Il a déménagé.", RULING), Claim(RULING[3].text, RULING, "fr", "party")]
        )
        assert support == Failure(f"The model {models.ENTAILMENT} failed: out of memory")
        assert party.label == "supported"

    def test_its_settings_are_json_and_name_the_models(self, judge):
        assert models.ENTAILMENT in json.dumps(dict(judge.settings))
        assert judge.destination is None
