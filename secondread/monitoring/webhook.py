"""Posts alerts to the webhook. Its address is secret, so no log or stored error message may repeat it."""

import logging
from datetime import timedelta
from typing import Any

import httpx2

from secondread.monitoring.messages import as_json, as_teams_card
from secondread.monitoring.settings import AlertSettings
from secondread.server.addresses import is_loopback
from secondread.store import alerts
from secondread.store.alerts import Alert
from secondread.store.database import Database

_TIMEOUT_SECONDS = 10
_LONGEST_WAIT = 3600


def deliver(db: Database, settings: AlertSettings, dashboard: str | None) -> bool:
    """Try to send the oldest alert that is due. Return False if there is none."""
    if settings.webhook is None or not (due := alerts.due(db)):
        return False
    alert = due[0]
    body = as_teams_card(alert, dashboard) if settings.format == "teams" else as_json(alert)
    failure = _post(httpx2.URL(str(settings.webhook.get_secret_value())), alert, body)
    wait = timedelta(seconds=min(settings.retry_seconds * 2**alert.attempts, _LONGEST_WAIT))
    alerts.attempted(db, alert.id, failure, wait if alert.attempts + 1 < settings.attempts else None)
    return True


def _post(address: httpx2.URL, alert: Alert, body: dict[str, Any]) -> str | None:
    """Post an alert, and return the reason if that failed."""

    def keeps_the_secret(record: logging.LogRecord) -> bool:
        return str(address) not in record.getMessage()

    (log := logging.getLogger("httpx2")).addFilter(keeps_the_secret)  # It logs each request's address.
    try:
        with httpx2.stream(
            "POST",
            address,
            json=body,
            headers={"Idempotency-Key": f"{alert.id}-{alert.created_at.timestamp()}"},
            timeout=_TIMEOUT_SECONDS,
            trust_env=not is_loopback(address.host),
        ) as response:
            return None if response.is_success else f"it answered {response.status_code}"
    except httpx2.TimeoutException:
        return "it didn't answer in time"
    except httpx2.HTTPError:
        return "it couldn't be reached"
    except (ImportError, ValueError, OSError):
        return "a proxy or certificate variable of the server can't be used"
    finally:
        log.removeFilter(keeps_the_secret)
