"""Loads the models when first needed, once per process, and shares them between threads."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from evaluators.errors import InputError
from evaluators.judges.local.settings import LocalSettings
from evaluators.search.retrieval import Floats

ENTAILMENT = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
ENGLISH = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
EMBEDDING = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISIONS = {
    ENTAILMENT: "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    ENGLISH: "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    EMBEDDING: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
"""The revisions of the models that the adapters were trained on."""
_FOLDER = Path(__file__).with_name("adapters")
ADAPTERS = {ENTAILMENT: _FOLDER / "multilingual.safetensors", ENGLISH: _FOLDER / "english.safetensors"}

_VECTORS_KEPT = 30_000
_LOADING = threading.Lock()


class ModelError(Exception):
    """A model could not be loaded or run."""


class Reader(Protocol):
    def embed(self, texts: Sequence[str]) -> Floats:
        """Return a unit vector per text."""

    def entail(self, pairs: Sequence[tuple[str, str]], english: bool = False) -> Floats:
        """Return the probabilities of entailment, neither and contradiction, and then of each of `FAULTS`.

        A pair is a premise and a statement. `english` says that all of them are in English.
        """


def copy_of(name: str, folder: Path | None) -> Path | None:
    """Return the folder into which a model's files were copied by hand, if there is one."""
    copied = folder / name.rpartition("/")[2] if folder else None
    return copied if copied and copied.is_dir() else None


@cache
def adapters_version() -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in ADAPTERS.values())).hexdigest()[:12]


def require_extra() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise InputError("the local judge needs its extra. In the project's folder: pip install '.[local]'")


class Models:
    def __init__(self, settings: LocalSettings) -> None:
        self._settings = settings
        self._networks: dict[str, Callable[[Any, int], Floats]] = {}
        self._vectors: OrderedDict[str, Floats] = OrderedDict()
        self._embedding = threading.Lock()
        # A folder that was filled by hand for a machine without internet may lack the large model.
        copied = [name for name in ADAPTERS if copy_of(name, settings.folder)]
        self.for_english = ENTAILMENT if copied == [ENTAILMENT] else ENGLISH

    def embed(self, texts: Sequence[str]) -> Floats:
        with self._embedding:
            new = [text for text in dict.fromkeys(texts) if text not in self._vectors]
            self._vectors.update(zip(new, self._run(EMBEDDING, new), strict=True))
            found = np.array([self._vectors[text] for text in texts], dtype=np.float32)
            for text in texts:
                self._vectors.move_to_end(text)
            while len(self._vectors) > _VECTORS_KEPT:
                self._vectors.popitem(last=False)
            return found

    def entail(self, pairs: Sequence[tuple[str, str]], english: bool = False) -> Floats:
        distinct = list(dict.fromkeys(pairs))
        answers = dict(
            zip(distinct, self._run(self.for_english if english else ENTAILMENT, distinct), strict=True)
        )
        return np.array([answers[pair] for pair in pairs], dtype=np.float32)

    def _run(self, name: str, inputs: Sequence[Any]) -> Floats:
        if not inputs:
            return np.zeros(0, dtype=np.float32)
        network = self._network(name)
        try:
            return network(inputs, self._settings.batch_tokens)
        except Exception as error:  # torch and tokenizers raise every kind, down to a bare Exception.
            raise ModelError(f"The model {name} failed: {_first_line(error)}") from error

    def _network(self, name: str) -> Callable[[Any, int], Floats]:
        with _LOADING:
            if name not in self._networks:
                try:
                    self._networks[name] = self._load(name)
                except Exception as error:
                    raise ModelError(f"The model {name} could not be loaded: {_first_line(error)}") from error
            return self._networks[name]

    def _load(self, name: str) -> Callable[[Any, int], Floats]:
        from evaluators.judges.local import downloads, networks

        device = networks.choose_device(self._settings.device)
        precision = networks.choose_precision(self._settings.precision, device)
        path = downloads.fetch(name, REVISIONS[name], self._settings.folder)
        if name == EMBEDDING:
            return networks.Embedder(path, device, precision)
        return networks.Entailer(path, ADAPTERS[name], device, precision)


def models_for(settings: LocalSettings) -> Models:
    with _SHARING:
        return _models(settings)


_SHARING = threading.Lock()
_models = cache(Models)


def _first_line(error: Exception) -> str:
    return next(iter(str(error).strip().splitlines()), type(error).__name__)
