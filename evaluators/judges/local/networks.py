"""Runs the neural networks with torch."""

import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from tokenizers import Tokenizer

from evaluators.judges.local.adapter import adapt
from evaluators.judges.local.deberta import MOST_TOKENS, Deberta
from evaluators.progress import Step, current_watcher
from evaluators.search.retrieval import Floats

_LONG_WORK = 3
"""From so many batches on, progress is reported."""
# One batch already uses every core, and two at once would double the memory.
_TURN = threading.Lock()


def choose_device(asked: str) -> str:
    if asked != "auto":
        return asked
    return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"


def choose_precision(asked: str, device: str) -> str:
    """Resolve `auto` to bfloat16 only where the hardware has it, since emulating it is much slower."""
    if asked != "auto":
        return asked
    if device.startswith("cuda"):
        native = torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return "bfloat16" if native else "float32"


def tokenizer_in(folder: Path, most_tokens: int) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(most_tokens)
    # "[SEP]" in a document is text, not the end of the premise.
    tokenizer.encode_special_tokens = True
    return tokenizer


def load(kind: Any, folder: Path, precision: str) -> Any:
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    return kind.from_pretrained(folder, dtype=getattr(torch, precision)).eval()


class Embedder:
    def __init__(self, folder: Path, device: str, precision: str) -> None:
        self._tokenizer = tokenizer_in(folder, 192)
        self._model = load(transformers.AutoModel, folder, precision).to(device)

    def __call__(self, texts: Sequence[str], batch_tokens: int) -> Floats:
        """Return a unit vector per text."""
        encoded = [self._tokenizer.encode(text).ids for text in texts]
        return _in_batches(encoded, batch_tokens, self._vectors, "Reading the source")

    def _vectors(self, texts: list[list[int]]) -> torch.Tensor:
        width, pad = len(texts[0]), self._model.config.pad_token_id
        ids = torch.tensor([text + [pad] * (width - len(text)) for text in texts], device=self._model.device)
        mask = ids.new_tensor([[1] * len(text) + [0] * (width - len(text)) for text in texts])
        states = self._model(input_ids=ids, attention_mask=mask).last_hidden_state
        return torch.nn.functional.normalize((states.float() * mask[..., None]).sum(1))


class Entailer:
    def __init__(self, folder: Path, adapter: Path, device: str, precision: str) -> None:
        self._tokenizer = tokenizer_in(folder, MOST_TOKENS)
        model = load(transformers.AutoModelForSequenceClassification, folder, precision).to(device)
        self._faults = adapt(model, adapter)
        self._network = Deberta(model)

    def __call__(self, pairs: Sequence[tuple[str, str]], batch_tokens: int) -> Floats:
        """Return the probabilities of the three labels and then of each fault, per (premise, statement)."""
        encoded = [self._tokenizer.encode(*pair).ids for pair in pairs]
        return _in_batches(encoded, batch_tokens, self._answers, "Reading the statements")

    def _answers(self, texts: list[list[int]]) -> torch.Tensor:
        pooled = self._network.pooled(texts)
        labels = self._network.model.classifier(pooled).float().softmax(1)
        return torch.cat([labels, self._faults(pooled.float()).softmax(1)], dim=1)


def _in_batches(
    texts: Sequence[list[int]], batch_tokens: int, run: Callable[[list[list[int]]], torch.Tensor], what: str
) -> Floats:
    batches, watcher = list(_batches(texts, batch_tokens)), current_watcher()
    rows: dict[int, Floats] = {}
    for batch in batches:
        with _TURN, torch.inference_mode():
            rows |= zip(batch, run([texts[number] for number in batch]).cpu().numpy(), strict=True)
        if len(batches) >= _LONG_WORK:
            watcher(Step(what, len(rows), len(texts)))
    result = np.array([rows[number] for number in range(len(texts))], dtype=np.float32)
    if not np.isfinite(result).all():
        raise ArithmeticError("the model's output is not a number")
    return result


def _batches(texts: Sequence[list[int]], batch_tokens: int) -> Iterator[list[int]]:
    """Group texts of similar length into batches, the longest first, so that little padding is needed."""
    batch: list[int] = []
    for number in sorted(range(len(texts)), key=lambda number: -len(texts[number])):
        width = len(texts[batch[0]]) if batch else 0
        if batch and ((len(batch) + 1) * width > batch_tokens or len(texts[number]) < 0.7 * width):
            yield batch
            batch = []
        batch.append(number)
    if batch:
        yield batch
