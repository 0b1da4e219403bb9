"""The model server that a lead sets up. It takes the place of the configuration's for the llm judge."""

import threading
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from pydantic import BaseModel, Field

from evaluators.errors import InputError, validated
from evaluators.judges import Judge, make_judge
from evaluators.judges.factory import model_of
from evaluators.judges.settings import JudgeSettings
from evaluators.judges.trial import Trial, try_judge
from secondread.config import Config
from secondread.review.people import Person
from secondread.settings.providers import OWN_KEY, may_send_key
from secondread.store.database import Database
from secondread.store.settings import StoredSection, load_section, save_section

_SECTION = "model server"
_FOR_ANY_SERVER = ("name", "local", "cache", "cache_folder", "timeout", "retries")
"""The file's settings that also hold for another server than the file's."""
_UNUSABLE = "The address should be like http://127.0.0.1:11434/v1 or https://models.firm.example/v1."


class ServerSetup(BaseModel, extra="forbid", frozen=True, str_strip_whitespace=True):
    """The part of the `judge` section that the page sets. That section's model checks the values."""

    base_url: str = Field(max_length=500)
    model: str = Field(max_length=200)
    key_variable: str = ""
    context_tokens: int = 8000
    concurrency: int = 32
    response_format: str = "json_schema"
    reasoning_effort: str | None = Field(None, max_length=20)
    prices: dict[str, float] | None = None


class ModelServerSettings:
    """Keeps the `judge` section of the running server's configuration in step with what is saved."""

    def __init__(self, db: Database, config: Config) -> None:
        self._db, self._config = db, config
        self._file: dict[str, Any] = dict(config.get("judge") or {})
        self._changing = threading.Lock()
        self.configured = _configured(self._file)
        """The server that the file or the environment names, without the secrets in its address."""
        self.saved: StoredSection | None = None
        self._load()

    @property
    def current(self) -> ServerSetup | None:
        return ServerSetup(**saved.values) if (saved := self.saved) else self.configured

    def test(self, by: Person, setup: ServerSetup) -> Trial:
        """Try a set-up, saved or not. The cache is left out, so that the server really answers."""
        by.require_lead("test a model server")
        return try_judge(self._judge(setup, cache=False))

    def save(self, by: Person, setup: ServerSetup | None) -> None:
        """Use this set-up from now on, or with None the configuration's again."""
        by.require_lead("change the settings")
        if setup:
            self._judge(setup)
        with self._changing:
            save_section(self._db, by, _SECTION, setup.model_dump(exclude_none=True) if setup else None)
            self._load()

    def destination(self, setup: ServerSetup) -> str | None:
        """Return the address to which a set-up would send text, or None if it has no usable one."""
        return _address(setup.base_url) if setup.base_url else None

    def _load(self) -> None:
        self.saved = load_section(self._db, _SECTION)
        section = self._section(ServerSetup(**self.saved.values)) if self.saved else self._file
        # The routes and background services hold this very dictionary.
        self._config["judge"] = section

    def _judge(self, setup: ServerSetup, **changes: Any) -> Judge:
        if not self.destination(setup):
            raise InputError(_UNUSABLE)
        parts = urlsplit(setup.base_url)
        query = {name for name, _ in parse_qsl(parts.query, keep_blank_values=True)}
        if "@" in parts.netloc or parts.fragment or query - {"api-version"}:
            raise InputError(
                "The address is kept in the audit trail, so it can't hold a password or a query other than "
                "api-version. Such an address belongs in the configuration file."
            )
        if not setup.model:
            raise InputError("Name the model, or on Azure the deployment.")
        if not self._may_send_key(setup):
            # What was typed is not repeated: it may be the key itself.
            raise InputError(
                "That variable can't be sent to this address. Ask whoever runs Second Read to put the key "
                f"in {OWN_KEY}, or in a variable that starts with {OWN_KEY}_, and give that name here. "
                "Never type the key itself."
            )
        return make_judge("llm", {"judge": self._section(setup) | changes})

    def _is_the_configured(self, setup: ServerSetup) -> bool:
        return self.configured is not None and setup.base_url.rstrip("/") == self.configured.base_url

    def _may_send_key(self, setup: ServerSetup) -> bool:
        paired = self.configured and self.configured.key_variable == setup.key_variable
        return bool(paired and self._is_the_configured(setup)) or may_send_key(
            setup.key_variable, self.destination(setup) or ""
        )

    def _section(self, setup: ServerSetup) -> dict[str, Any]:
        own = setup.model_dump()
        if not self._may_send_key(setup):  # The configuration may have changed since it was saved.
            own["key_variable"] = ""
        if self._is_the_configured(setup) and self._file.get("base_url"):
            return self._file | own | {"base_url": self._file["base_url"]}
        if self._is_the_configured(setup):
            return self._file | own | _environments_address(setup)
        return {name: self._file[name] for name in _FOR_ANY_SERVER if name in self._file} | own


def _environments_address(setup: ServerSetup) -> dict[str, Any]:
    """Leave the address to OPENAI_BASE_URL if that names it, since it may hold a login too."""
    return {"base_url": None} if _address(None) == setup.base_url.rstrip("/") else {}


def _address(base_url: str | None, key_variable: str = "") -> str | None:
    with suppress(InputError):
        section = {"base_url": base_url, "model": "any", "key_variable": key_variable}
        return make_judge("llm", {"judge": section}).destination
    return None


def _configured(section: dict[str, Any]) -> ServerSetup | None:
    settings = validated(JudgeSettings, section, "judge")
    # A key alone names OpenAI's server.
    address = _address(settings.base_url) or _address(settings.base_url, settings.key_variable)
    if address is None:
        return None
    values = settings.model_dump(include=set(ServerSetup.model_fields))
    values |= {"base_url": address, "model": model_of(settings)}
    return ServerSetup.model_construct(**values)  # The file may hold longer values than the page takes.
