"""Other tools, in a virtual environment of their own and with their telemetry off."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

# This Ragas imports a module that later releases of langchain-community have dropped.
RAGAS = ["ragas==0.4.3", "langchain-community<0.4.2"]
DEEPEVAL = ["deepeval==4.3.1"]
NO_TELEMETRY = {
    "RAGAS_DO_NOT_TRACK": "true",
    "LANGSMITH_TRACING": "false",
    "HF_HUB_OFFLINE": "1",
    "DEEPEVAL_TELEMETRY_OPT_OUT": "1",
    "DEEPEVAL_UPDATE_WARNING_OPT_IN": "0",
    "DEEPEVAL_DISABLE_DOTENV": "1",
    "ERROR_REPORTING": "0",
}


def python_with(requirements: Sequence[str], folder: Path) -> Path:
    """Return the Python of the environment in that folder, which is made if it isn't there."""
    python = folder.absolute() / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not folder.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *requirements], check=True)
    return python
