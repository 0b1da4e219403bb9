"""The text of a question or an answer, which a tool may keep in an object, a chat or a JSON string."""

import json
from typing import Any

from evaluators.files.encoded import decoded, unescaped

_ANSWER_KEYS = ("answer", "response", "output", "result", "text", "content", "message", "choices", "messages")
_QUESTION_KEYS = ("question", "query", "query_str", "input", "text", "content", "messages", "args", "kwargs")
_USERS = ("user", "human")


def text_in(value: Any, encoded: bool, question: bool = False) -> str | None:
    """Return the text, or None if there is none. `encoded` says that the tool writes any text as JSON."""
    if isinstance(value, str):
        inner = decoded(value)
        if isinstance(inner, str):
            return inner if encoded else unescaped(value)
        # An answer may itself be `[1]`, or JSON of any other shape.
        return value if _is_itself(inner, question) else text_in(inner, encoded, question)
    if isinstance(value, int | float) and value == value:
        return str(value)
    key = _key_in(value, question)
    return None if key is None else text_in(value[key], False, question)


def with_answer(value: Any, encoded: bool, text: str) -> Any:
    """Return the value with another text where `text_in` finds the answer."""
    if isinstance(value, str):
        inner = decoded(value)
        if isinstance(inner, str):
            return text if text_in(value, encoded) == value else json.dumps(text)
        return text if _is_itself(inner, False) else json.dumps(with_answer(inner, encoded, text))
    if (key := _key_in(value, False)) is None:
        return text
    copy = value.copy()
    copy[key] = with_answer(value[key], False, text)
    return copy


def _is_itself(inner: Any, question: bool) -> bool:
    return _key_in(inner, question) is None or text_in(inner, False, question) is None


def _key_in(value: Any, question: bool) -> Any:
    if isinstance(value, dict):
        keys = _QUESTION_KEYS if question else _ANSWER_KEYS
        return next((key for key in keys if value.get(key) not in (None, [], {})), None)
    if not isinstance(value, list):
        return None
    if value and isinstance(value[0], str):  # A function's arguments, or its only result.
        return 0 if question or len(value) == 1 else None
    turns = [
        number
        for number, turn in enumerate(value)
        if isinstance(turn, dict) and (turn.get("role", turn.get("type")) in _USERS) == question
    ]
    return turns[-1] if turns else None
