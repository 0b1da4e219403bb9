"""The real Ollama that `.ci/ollama` starts."""

import os

import pytest


def ollama_settings(cache_folder, **judge):
    """A configuration that asks it. Skips the test when it isn't running."""
    url = os.environ.get("SECONDREAD_TEST_OLLAMA")
    if not url:
        pytest.skip("needs a real Ollama: run the tests as `.ci/ollama pytest`")
    server = {"name": "llm", "base_url": url, "model": "smollm2", "embedding_model": "minilm"}
    # So small a model may never stop by itself, and only answers alike when it doesn't sample.
    limits = {"context_tokens": 4096, "max_tokens": 300, "temperature": 0, "concurrency": 1}
    return {"judge": server | limits | {"cache_folder": str(cache_folder)} | judge}
