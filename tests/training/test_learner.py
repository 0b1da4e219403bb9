"""Training and the fast forward pass, on a small model with random weights and the real architecture."""

import pytest

torch = pytest.importorskip("torch", reason="the local extra is not installed")

import transformers  # noqa: E402
from tokenizers import Tokenizer, models, pre_tokenizers  # noqa: E402

from evaluators.judges.local.deberta import Deberta  # noqa: E402
from evaluators.judges.local.faults import FAULTS  # noqa: E402
from evaluators.judges.local.networks import Entailer  # noqa: E402
from training import train  # noqa: E402
from training.pairs import Pair  # noqa: E402

WORDS = ["?", "must", "may", "pay", "leave"]
PAIRS = [Pair("pay", "must pay", None, True), Pair("pay", "may leave", "modality", True)]


@pytest.fixture
def model():
    torch.manual_seed(0)
    config = transformers.DebertaV2Config(
        vocab_size=50, hidden_size=32, pooler_hidden_size=32, intermediate_size=64, num_hidden_layers=3,
        num_attention_heads=4, num_labels=3, relative_attention=True, position_buckets=256,
        pos_att_type=["p2c", "c2p"], share_att_key=True, norm_rel_ebd="layer_norm",
        position_biased_input=False, initializer_range=0.3,
    )  # fmt: skip
    return transformers.DebertaV2ForSequenceClassification(config).eval()


@pytest.fixture
def folder(model, tmp_path, monkeypatch):
    model.save_pretrained(tmp_path)
    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(WORDS, 1)}, unk_token="?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    monkeypatch.setattr(train, "fetch", lambda *_: tmp_path)
    return tmp_path


def trained(folder, pairs, checkpoint="checkpoint"):
    recipe = train.Recipe(train.ENGLISH, layers=2, rate=5e-3)
    train.train(recipe, pairs, folder / checkpoint).save(folder / "adapter")
    return Entailer(folder, folder / "adapter", "cpu", "float32")(
        [(p.premise, p.statement) for p in PAIRS], 512
    )


def test_texts_of_any_length_read_together_give_the_librarys_own_answers(model):
    texts = [torch.randint(1, 50, (length,)).tolist() for length in (1, 2, 40, 131, 300, 512)]
    with torch.no_grad():
        expected = torch.cat([model(torch.tensor([text])).logits for text in texts])
        assert torch.allclose(model.classifier(Deberta(model).pooled(texts)), expected, atol=1e-3)


def test_a_saved_adapter_gives_what_was_learned(folder):
    faithful, faulty = trained(folder, PAIRS * 160)
    assert faithful[0] > 0.9
    assert faulty[2] > 0.9
    assert FAULTS[faulty[3:].argmax()] == "modality"


def test_a_run_that_goes_on_from_its_checkpoint_ends_as_an_unbroken_one(folder, capsys):
    unbroken = trained(folder, PAIRS * 120)
    assert "Step 25 of 30" in capsys.readouterr().out
    assert trained(folder, PAIRS * 120) == pytest.approx(unbroken, abs=1e-4)
    assert "Step 25" not in capsys.readouterr().out
