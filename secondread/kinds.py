"""The one place where a kind's own code joins the generic review and server."""

from collections.abc import Callable

from secondread.config import Config
from secondread.norms.answers import after_review
from secondread.norms.carried import applying_carried
from secondread.store.database import Database
from secondread.store.reviews.queue import StoredItem

FOLLOW_UPS: dict[str, Callable[[Database, Config, StoredItem], None]] = {"norms": after_review}
"""What runs after a verdict is committed, for kinds whose verdicts change more than the item."""
SERVICES = [applying_carried]
"""Context managers that are entered, with the database and the configuration, while the server runs."""
