"""Runs the neural networks with torch. This is the only module that needs the `local` extra."""

import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from huggingface_hub import snapshot_download, try_to_load_from_cache
from tokenizers import Encoding, Tokenizer

from evaluators.search.retrieval import Floats

_FILES = ["config.json", "model.safetensors", "tokenizer.json"]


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


def fetch(name: str, revision: str, folder: Path | None) -> Path:
    """Return the folder with a model's files. Connect and download them only if they are missing."""
    if folder and (copied := folder / name.rpartition("/")[2]).is_dir():
        return copied
    kept = [try_to_load_from_cache(name, file, cache_dir=folder, revision=revision) for file in _FILES]
    if all(isinstance(path, str) for path in kept):
        return Path(str(kept[0])).parent
    return Path(snapshot_download(name, revision=revision, cache_dir=folder, allow_patterns=_FILES))


class _Network:
    def __init__(self, kind: Any, path: Path, device: str, precision: str, most_tokens: int) -> None:
        self._tokenizer = Tokenizer.from_file(str(path / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(most_tokens)
        # "[SEP]" in a document is text, not the end of the premise.
        self._tokenizer.encode_special_tokens = True
        self._model = kind.from_pretrained(path, dtype=getattr(torch, precision)).to(device).eval()
        self._device = device
        # One batch already uses every core, and two at once would double the memory.
        self._turn = threading.Lock()

    def _run(
        self, inputs: Sequence[Any], batch_tokens: int, read: Callable[[Any, torch.Tensor], torch.Tensor]
    ) -> Floats:
        encoded = [self._tokenizer.encode(*texts) for texts in inputs]
        rows: dict[int, Floats] = {}
        for batch in _batches(encoded, batch_tokens):
            width = len(encoded[batch[0]])
            ids = [encoded[number].ids for number in batch]
            padded = [row + [self._model.config.pad_token_id] * (width - len(row)) for row in ids]
            mask = torch.tensor(
                [[1] * len(row) + [0] * (width - len(row)) for row in ids], device=self._device
            )
            with self._turn, torch.inference_mode():
                output = self._model(input_ids=torch.tensor(padded, device=self._device), attention_mask=mask)
                rows |= zip(batch, read(output, mask).cpu().numpy(), strict=True)
        result = np.array([rows[number] for number in range(len(encoded))], dtype=np.float32)
        if not np.isfinite(result).all():
            raise ArithmeticError("the model's output is not a number")
        return result


class Embedder(_Network):
    def __init__(self, path: Path, device: str, precision: str) -> None:
        super().__init__(transformers.AutoModel, path, device, precision, most_tokens=192)

    def __call__(self, texts: Sequence[str], batch_tokens: int) -> Floats:
        """Return a unit vector per text."""

        def mean(output: Any, mask: torch.Tensor) -> torch.Tensor:
            return torch.nn.functional.normalize((output.last_hidden_state.float() * mask[..., None]).sum(1))

        return self._run([(text,) for text in texts], batch_tokens, mean)


class Entailer(_Network):
    def __init__(self, path: Path, device: str, precision: str) -> None:
        kind = transformers.AutoModelForSequenceClassification
        super().__init__(kind, path, device, precision, most_tokens=512)
        labels = self._model.config.label2id
        self._order = [labels[name] for name in ("entailment", "neutral", "contradiction")]

    def __call__(self, pairs: Sequence[tuple[str, str]], batch_tokens: int) -> Floats:
        """Return the probabilities of entailment, neither and contradiction per (premise, hypothesis)."""
        return self._run(
            pairs, batch_tokens, lambda output, _: output.logits.float().softmax(1)[:, self._order]
        )


def _batches(encoded: Sequence[Encoding], batch_tokens: int) -> Iterator[list[int]]:
    """Group texts of similar length into batches, the longest first, so that little padding is needed."""
    batch: list[int] = []
    for number in sorted(range(len(encoded)), key=lambda number: -len(encoded[number])):
        width = len(encoded[batch[0]]) if batch else 0
        if batch and ((len(batch) + 1) * width > batch_tokens or len(encoded[number]) < 0.7 * width):
            yield batch
            batch = []
        batch.append(number)
    if batch:
        yield batch
