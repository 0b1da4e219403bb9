"""An alert as the webhook's body, in each format. None holds a subject or any text of a document."""

from html import escape
from typing import Any

from secondread.monitoring.alerts import path, sentence
from secondread.store.alerts import Alert


def as_json(alert: Alert) -> dict[str, Any]:
    return {
        # Chat services read <...> in this field as links and mentions.
        "text": escape(_text(alert), quote=False),
        "path": path(alert),
        **alert.model_dump(
            mode="json", include={"id", "type", "kind", "run", "pipeline_version", "created_at", "details"}
        ),
    }


def as_teams_card(alert: Alert, dashboard: str | None) -> dict[str, Any]:
    """Build a message with an Adaptive Card. It has a button if the dashboard has a public address."""
    card: dict[str, Any] = {
        "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
        "type": "AdaptiveCard",
        "version": "1.2",
        # Not a TextBlock, which would read a run's label as Markdown.
        "body": [{"type": "RichTextBlock", "inlines": [{"type": "TextRun", "text": _text(alert)}]}],
    }
    if dashboard:
        card["actions"] = [
            {"type": "Action.OpenUrl", "title": "Open in Second Read", "url": dashboard + path(alert)}
        ]
    attachment = {
        "contentType": "application/vnd.microsoft.card.adaptive",
        "contentUrl": None,
        "content": card,
    }
    return {"type": "message", "attachments": [attachment]}


def _text(alert: Alert) -> str:
    return f"Second Read: {sentence(alert)}"
