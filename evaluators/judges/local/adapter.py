"""The result of training: small changes to a model's upper layers, and a head that names a fault's kind."""

from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file

from evaluators.judges.local.faults import FAULTS


def adapt(model: Any, file: Path) -> torch.nn.Linear:
    """Add an adapter's changes to a model's weights, and return the head that names faults.

    A weight's change is stored as two thin matrices, `NAME.up` and `NAME.down`, whose product it is.
    """
    stored = {name: tensor.to(model.device, torch.float32) for name, tensor in load_file(file).items()}
    head = torch.nn.Linear(model.config.hidden_size, len(FAULTS), device=model.device)
    head.load_state_dict({part: stored.pop(f"faults.{part}") for part in ("weight", "bias")})
    with torch.no_grad():
        for name in [name.removesuffix(".up") for name in stored if name.endswith(".up")]:
            weight = model.get_submodule(name).weight
            weight.copy_(weight.float() + stored[f"{name}.up"] @ stored[f"{name}.down"])
    return head
