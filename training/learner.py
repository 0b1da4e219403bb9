"""A model whose upper layers learn through thin added matrices, while its own weights stay as they are."""

from collections.abc import Sequence
from pathlib import Path

import torch
import transformers
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from evaluators.judges.local.deberta import MOST_TOKENS, Deberta
from evaluators.judges.local.faults import FAULTS
from evaluators.judges.local.networks import load, tokenizer_in
from training.pairs import Pair

_RANK = 12
_SCALE = 2.0
_ADAPTED = ("attention.self.value_proj", "attention.output.dense", "intermediate.dense", "output.dense")
"""Queries and keys are left alone, so that the position vectors that share their weights never change."""
_SILENT = ("invented", "attribution", "absent")
"""The faults that a source doesn't contradict."""
_OF_LABEL, _OF_KIND = 0.3, 0.3
"""What the three labels and the fault's kind count for in the loss, beside faithful or not."""


class LowRank(nn.Module):
    def __init__(self, fixed: nn.Linear) -> None:
        super().__init__()
        self.fixed = fixed
        self.down = nn.Parameter(torch.randn(_RANK, fixed.in_features) * (3 * fixed.in_features) ** -0.5)
        self.up = nn.Parameter(torch.zeros(fixed.out_features, _RANK))

    def forward(self, states: Tensor) -> Tensor:
        return torch.addmm(self.fixed(states), states @ self.down.T, self.up.T, alpha=_SCALE)


class Learner:
    def __init__(self, folder: Path, layers: int) -> None:
        self._tokenizer = tokenizer_in(folder, MOST_TOKENS)
        kind = transformers.AutoModelForSequenceClassification
        self._model = load(kind, folder, "float32").requires_grad_(False)
        self._network = Deberta(self._model)
        count = self._model.config.num_hidden_layers
        names = [
            f"deberta.encoder.layer.{n}.{part}" for n in range(count - layers, count) for part in _ADAPTED
        ]
        self._changes = {
            name: LowRank(self._model.get_submodule(name)) for name in [*names, "pooler.dense", "classifier"]
        }
        for name, change in self._changes.items():
            self._model.set_submodule(name, change)
        self.head = nn.Linear(self._model.config.hidden_size, len(FAULTS))
        self.changes = [part for change in self._changes.values() for part in (change.down, change.up)]

    def loss(self, batch: Sequence[Pair]) -> tuple[Tensor, int]:
        """Return the summed loss, and how many of the pairs the model had right."""
        pooled = self._network.pooled([self._tokenizer.encode(p.premise, p.statement).ids for p in batch])
        logits = self._model.classifier(pooled)
        labels = torch.tensor([0 if p.fault is None else 1 if p.fault in _SILENT else 2 for p in batch])
        either = torch.stack([logits[:, 0], logits[:, 1:].logsumexp(1)], dim=1)
        known: dict[str | None, int] = {fault: number for number, fault in enumerate(FAULTS)}
        kinds = torch.tensor([known.get(p.fault, -100) for p in batch])
        loss = (
            cross_entropy(either, labels.clamp(max=1), reduction="sum", label_smoothing=0.04)
            + _OF_LABEL * cross_entropy(logits, labels, reduction="sum")
            + _OF_KIND * cross_entropy(self.head(pooled), kinds, reduction="sum")
        )
        return loss, int((either.argmax(1) == labels.clamp(max=1)).sum())

    def save(self, file: Path) -> None:
        stored = {f"faults.{part}": tensor for part, tensor in self.head.state_dict().items()}
        for name, change in self._changes.items():
            stored |= {f"{name}.up": change.up * _SCALE, f"{name}.down": change.down}
        save_file({name: tensor.detach().half() for name, tensor in stored.items()}, file)
