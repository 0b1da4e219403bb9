"""The model server's address and credentials, which are kept out of all that is shown or stored."""

import base64
import ipaddress
import os
import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote, urlsplit

from evaluators.errors import InputError
from evaluators.judges.llm.settings import OPENAI_KEY

_OPENAI = "https://api.openai.com/v1"
_AZURE_HOSTS = (".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com")
_HIDDEN = "[hidden]"
_TELLING = 8
"""This many of a secret's characters in a row count as a leak."""


@dataclass(frozen=True)
class Server:
    address: str
    """The address without credentials or query, which may be shown."""
    key: str = field(default="", repr=False)
    login: tuple[str, str] | None = field(default=None, repr=False)
    query: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    key_variable: str = OPENAI_KEY

    @classmethod
    def at(cls, base_url: str | None, key_variable: str = OPENAI_KEY) -> "Server":
        """Read the configured server, or else the environment's. Errors never repeat what was given."""
        key = os.environ.get(key_variable, "").strip() if key_variable else ""
        if not re.fullmatch(r"[!-~]*", key):
            raise InputError(f"{key_variable} holds a space or a character that no key has")
        if not key and key_variable not in ("", OPENAI_KEY):
            raise InputError(f"{key_variable} is not set. Put the key in it, and start Second Read again.")
        url = base_url or os.environ.get("OPENAI_BASE_URL", "").strip()
        if not url and not (key and key_variable == OPENAI_KEY):
            raise InputError(
                "the llm judge needs a server: set OPENAI_BASE_URL or judge.base_url, "
                "or OPENAI_API_KEY to use OpenAI's"
            )
        try:
            parts = urlsplit(url or _OPENAI)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable or "@" in parts.path or re.search(r"[\x00-\x20]", url):
            where = "judge.base_url" if base_url else "OPENAI_BASE_URL"
            raise InputError(f"{where}: should be an address such as http://127.0.0.1:11434/v1")
        # Providers show the whole address of a request, and Azure's portal only the host.
        path = parts.path.rstrip("/").removesuffix("/chat/completions")
        if not path and (parts.hostname or "").endswith(_AZURE_HOSTS):
            path = "/openai/v1"
        address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}"
        login = (
            (unquote(parts.username or ""), unquote(parts.password or "")) if "@" in parts.netloc else None
        )
        return cls(address, key, login, tuple(parse_qsl(parts.query)), key_variable)

    @property
    def is_azure(self) -> bool:
        """Whether the address is Azure's, or has the form of one of its deployments behind a gateway."""
        parts = urlsplit(self.address)
        return (parts.hostname or "").endswith(_AZURE_HOSTS) or "/openai/deployments/" in parts.path

    @property
    def on_this_machine(self) -> bool:
        host = urlsplit(self.address).hostname or ""
        try:
            return ipaddress.ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"

    def without_key(self, reply: str) -> str:
        """Hide the key in a model's reply. A short key is a placeholder like "none", and is left alone."""
        return reply.replace(self.key, _HIDDEN) if len(self.key) >= 2 * _TELLING else reply

    def without_secrets(self, error: str) -> str:
        """Hide whole or partial secrets in an error message, which may repeat headers or the address."""
        secrets = [self.key, *(value for _, value in self.query)]
        if self.login:
            secrets += [
                self.login[1] or self.login[0],
                base64.b64encode(":".join(self.login).encode()).decode(),
            ]
        pieces = {
            secret[start : start + _TELLING]
            for secret in secrets
            if len(secret) >= 4
            for start in range(max(1, len(secret) - _TELLING + 1))
        }
        for secret in filter(lambda secret: " " in secret, secrets):
            error = error.replace(secret, _HIDDEN)
        return " ".join(
            _HIDDEN if "***" in word or any(piece in word for piece in pieces) else word
            for word in error.split()
        )
