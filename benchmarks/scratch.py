"""A temporary folder for gigabytes, which doesn't fill the disk and doesn't outlive a killed benchmark."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_REMOVER = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"


@contextmanager
def scratch_folder(within: Path, needed_bytes: int) -> Iterator[Path]:
    if (free := shutil.disk_usage(within).free) < needed_bytes:
        raise SystemExit(
            f"{within} has {free / 1e9:.1f} GB free, and {needed_bytes / 1e9:.1f} GB are needed."
        )
    folder = tempfile.mkdtemp(prefix="secondread-benchmark-", dir=within)
    # The remover's input ends when this process does, however that comes about.
    with subprocess.Popen(
        [sys.executable, "-c", _REMOVER, folder], stdin=subprocess.PIPE, start_new_session=True
    ):
        yield Path(folder)
