"""The kinds of model server that the Settings page knows, and where each one's key may go."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

OWN_KEY = "SECONDREAD_KEY"
"""Whoever runs the server lets leads send a key anywhere by putting it in a variable that starts so."""


@dataclass(frozen=True)
class Provider:
    name: str
    address: str = ""
    key_variable: str = ""
    hosts: str | None = None
    """A pattern of its own hosts, which may be sent its key."""
    context_tokens: int = 8000
    concurrency: int = 32
    example: str = "https://models.firm.example/v1"

    def owns(self, address: str) -> bool:
        parts = urlsplit(address)
        return bool(self.hosts and parts.scheme == "https" and re.fullmatch(self.hosts, parts.netloc.lower()))


PROVIDERS = {
    provider.name: provider
    for provider in (
        Provider("OpenAI", "https://api.openai.com/v1", "OPENAI_API_KEY", r"([a-z]{2}\.)?api\.openai\.com"),
        Provider(
            "Azure",
            key_variable="AZURE_OPENAI_API_KEY",
            hosts=r"[a-z0-9-]+\.(openai|cognitiveservices|services\.ai)\.azure\.com",
            example="https://YOUR-RESOURCE.openai.azure.com/openai/v1",
        ),
        Provider("Ollama", "http://127.0.0.1:11434/v1", context_tokens=4096, concurrency=1),
        Provider("Another"),
    )
}


def provider_at(address: str) -> Provider:
    """Tell the kind of server from its address."""
    if urlsplit(address).port == urlsplit(PROVIDERS["Ollama"].address).port:
        return PROVIDERS["Ollama"]
    return next((provider for provider in PROVIDERS.values() if provider.owns(address)), PROVIDERS["Another"])


def may_send_key(variable: str, address: str) -> bool:
    """Say whether a lead may send a variable's value to an address. Others may hold any secret at all."""
    if not variable or re.fullmatch(f"{OWN_KEY}(_[A-Z0-9_]+)?", variable):
        return True
    return any(
        variable == provider.key_variable and provider.owns(address) for provider in PROVIDERS.values()
    )
