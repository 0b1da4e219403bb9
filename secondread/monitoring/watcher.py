"""Raises and sends alerts in the server's background. Both poll the store, so no evaluation waits."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from secondread.background import repeating
from secondread.monitoring.alerts import raise_alerts
from secondread.monitoring.settings import alert_settings
from secondread.monitoring.webhook import deliver
from secondread.server.signin import sign_in_of
from secondread.store.database import Database

_PAUSE_SECONDS = 1.0


@contextmanager
def watching(db: Database, config: Mapping[str, Any]) -> Iterator[None]:
    settings, sign_in = alert_settings(config), sign_in_of(config)
    pause = min(_PAUSE_SECONDS, settings.retry_seconds)
    raising = partial(raise_alerts, db, settings.settle_seconds, send=settings.webhook is not None)
    sending = partial(deliver, db, settings, sign_in.origin if sign_in else None)
    with repeating("Raising alerts", raising, pause), repeating("Sending alerts", sending, pause):
        yield
