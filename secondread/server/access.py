"""Reaches a database that another process may own.

A DuckDB writer shuts out every other process. So a running server holds the file and leaves its address
beside it; everyone else opens the file for one operation at a time or, failing that, asks the server.
"""

import os
import secrets
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar, get_type_hints

import httpx2
from pydantic import BaseModel, TypeAdapter, ValidationError

from evaluators.errors import InputError
from secondread.errors import NotFoundError, StoreError
from secondread.store import files
from secondread.store.copies import remove_partial_copies
from secondread.store.database import Database
from secondread.store.failures import LockedError, OutdatedError, failure

Request = TypeVar("Request")
Result = TypeVar("Result")

_PATIENCE_SECONDS = 30
_owned: dict[Path, Database] = {}
_opening = threading.Lock()


class Owner(BaseModel):
    url: str
    token: str


def call(path: Path, operation: Callable[[Database, Request], Result], request: Request) -> Result:
    """Run a `remote` operation on the database, whoever has it open."""

    def attempt() -> Result:
        if path in _owned:
            return operation(_owned[path], request)
        try:
            with _opening, closing(Database(path)) as db:
                return operation(db, request)
        except LockedError:
            result: Result = _ask_owner(path, operation, request)
            return result

    return _patiently(attempt)


@contextmanager
def own(path: Path, url: str) -> Iterator[tuple[Database, str]]:
    """Hold the database as the server at `url`. Yield it, and the token that other processes will send."""
    owner, note = Owner(url=url, token=secrets.token_urlsafe(32)), _note(path)
    with closing(_patiently(lambda: Database(path))) as db:
        db.require_writable()
        remove_partial_copies(path.parent)
        note.unlink(missing_ok=True)
        with open(
            note, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)
        ) as file:
            file.write(owner.model_dump_json())
        _owned[path] = db
        try:
            yield db, owner.token
        finally:
            del _owned[path]
            note.unlink(missing_ok=True)


@contextmanager
def readable(path: Path) -> Iterator[Path]:
    """Yield the path to read: a temporary copy, if the database needs an upgrade and is read-only."""
    if not _stays_outdated(path):
        yield path
        return
    with TemporaryDirectory() as folder:
        copy = Path(folder) / path.name
        try:
            shutil.copyfile(path, copy)
            copy.chmod(files.mode_of(path))
            if files.log_of(path).exists():
                shutil.copyfile(files.log_of(path), files.log_of(copy))
        except OSError as error:
            raise failure(f"{path} can't be copied to {folder} for its upgrade", error) from None
        yield copy


def _stays_outdated(path: Path) -> bool:
    try:
        if files.is_read_only(path):
            Database(path).close()
    except (OutdatedError, LockedError) as error:
        return isinstance(error, OutdatedError)
    return False


def is_served(path: Path) -> bool:
    """Say whether a server's address file lies beside the database. A killed server leaves it too."""
    return _note(path).exists()


def refuse_if_served(path: Path) -> None:
    """Raise unless a server could open the database: it is sound, and no other server has it."""
    try:
        with closing(Database(path)) as db:
            db.require_writable()
    except LockedError:
        # A killed server leaves its note, and the lock may then be a command's, which `own` waits out.
        if (owner := _read_owner(path)) and _answers(owner):
            raise StoreError(f"{path} is already being served at {owner.url}") from None


@cache
def wire_types(operation: Callable[[Database, Any], Any]) -> tuple[TypeAdapter[Any], TypeAdapter[Any]]:
    """Return the JSON adapters for an operation's request and result."""
    _, request, result = get_type_hints(operation).values()
    return TypeAdapter(request), TypeAdapter(result)


def _patiently(attempt: Callable[[], Result]) -> Result:
    """Retry while the database is locked by a command, or by a server that is starting or stopping."""
    deadline = None
    while True:
        try:
            return attempt()
        except LockedError:
            # From the first failure: a long request to a server that is killed must get its turn again.
            deadline = deadline or time.monotonic() + _PATIENCE_SECONDS
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def _note(path: Path) -> Path:
    return path.with_name(f"{path.name}.server")


def _read_owner(path: Path) -> Owner | None:
    try:
        return Owner.model_validate_json(_note(path).read_bytes())
    except (OSError, ValidationError):
        return None


def _answers(owner: Owner) -> bool:
    try:
        httpx2.get(f"{owner.url}/_stcore/health", trust_env=False)
    except httpx2.TransportError:
        return False
    return True


def _ask_owner(path: Path, operation: Callable[[Database, Any], Any], request: Any) -> Any:
    busy = LockedError(f"{path} is open in another program. Close that and try again.")
    owner = _read_owner(path)
    if owner is None:
        raise busy
    request_type, result_type = wire_types(operation)
    try:
        response = httpx2.post(
            f"{owner.url}/api/internal/{operation.__module__}/{operation.__name__}",
            content=request_type.dump_json(request),
            headers={"Authorization": f"Bearer {owner.token}"},
            timeout=600,
            trust_env=False,  # Documents must not travel through a configured proxy.
        )
    except httpx2.TransportError:
        raise busy from None
    if response.status_code == 401:  # A new server has the port, and the note that we read was the old one's.
        raise busy
    if response.is_success:
        return result_type.validate_json(response.content)
    if response.headers.get("content-type") != "application/json":
        raise StoreError(f"The server at {owner.url} answered {response.status_code}.")
    error = {404: NotFoundError, 422: InputError}.get(response.status_code, StoreError)
    raise error(response.json()["detail"])
