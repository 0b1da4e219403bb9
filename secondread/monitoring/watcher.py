"""Raises and sends alerts in the server's background. Both poll the store, so no evaluation waits."""

import logging
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from secondread.monitoring.alerts import raise_alerts
from secondread.monitoring.settings import alert_settings
from secondread.monitoring.webhook import TIMEOUT_SECONDS, deliver
from secondread.store.database import Database

_PAUSE_SECONDS = 1.0
_PAUSE_AFTER_FAULT = 30.0


@contextmanager
def watching(db: Database, config: Mapping[str, Any]) -> Iterator[None]:
    settings, stop = alert_settings(config), threading.Event()

    def repeat(step: Callable[[], bool | None]) -> None:
        """Call a step until the server stops, pausing unless it returns that it has more to do."""
        pause = 0.0
        while not stop.wait(pause):
            try:
                pause = 0 if step() else min(_PAUSE_SECONDS, settings.retry_seconds)
            except Exception:  # A full disk must not end alerting for as long as the server lives.
                logging.getLogger(__name__).exception("Alerts are held up")
                pause = _PAUSE_AFTER_FAULT

    steps = [
        lambda: raise_alerts(db, settings.settle_seconds, send=settings.webhook is not None),
        lambda: deliver(db, settings),
    ]
    threads = [threading.Thread(target=repeat, args=[step], name="alerts", daemon=True) for step in steps]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join(TIMEOUT_SECONDS)
