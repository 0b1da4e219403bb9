"""Finds a model's files on this machine, and downloads them once if they are missing."""

from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from tqdm import tqdm

from evaluators.judges.local.models import copy_of
from evaluators.progress import Step, current_watcher

_WEIGHTS = "model.safetensors"
_FILES = ["config.json", "tokenizer.json", _WEIGHTS]


def fetch(name: str, revision: str, folder: Path | None) -> Path:
    """Return the folder with a model's files. Connect only if one of them is missing."""
    if copied := copy_of(name, folder):
        return copied
    for file in _FILES:
        path = try_to_load_from_cache(name, file, cache_dir=folder, revision=revision)
        if not isinstance(path, str):
            bar = _reporter(f"Downloading the model {name.rpartition('/')[2]}", silent=file != _WEIGHTS)
            path = hf_hub_download(name, file, revision=revision, cache_dir=folder, tqdm_class=bar)
    return Path(str(path)).parent


def _reporter(what: str, silent: bool) -> Any:
    """Make a progress bar that draws nothing, and tells this thread's watcher the megabytes instead."""
    watcher = current_watcher()

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, *_: Any, total: int | None = None, initial: int = 0, **__: Any) -> None:
            super().__init__(total=total, initial=initial, disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            if self.total and not silent:
                watcher(Step(what, int(min(self.n, self.total)) // 10**6, int(self.total) // 10**6))

        # With these two, the hub counts the bytes on the wire here too, rather than in a second bar.
        def update_transfer(self, *_: Any, **__: Any) -> None:
            pass

        set_transfer_postfix_str = update_transfer

    return Reporter
