"""The server's wire formats, and the JSON within what a model says."""

import json
import re
from dataclasses import dataclass
from typing import Literal, TypeVar

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from evaluators.judges.protocol import Failure

Shape = TypeVar("Shape", bound=BaseModel)

_FENCED = re.compile(r"^[ \t]*```(?:json)?\s*(\{.*?\})\s*```", re.DOTALL | re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class Refused(Failure):
    """The server refused this request's text, so it may still answer a part of it."""

    because: Literal["content", "size", "unknown"]


class Tokens(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0)
    completion_tokens: int | None = Field(None, ge=0)


class _Chunk(BaseModel):
    type: str = "text"
    text: str | None = None


class _Message(BaseModel):
    content: str | list[_Chunk] | None = None
    """Mistral's reasoning models give a list, of thinking and of text."""
    refusal: str | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "".join(chunk.text or "" for chunk in self.content if chunk.type == "text")
        return self.content or ""


class Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None


class Completion(BaseModel):
    choices: list[Choice] = Field(min_length=1)
    model: str | None = None
    usage: Tokens | None = None

    @property
    def prompt_tokens(self) -> int:
        """The server's count, or 0 if it gives none."""
        return (self.usage and self.usage.prompt_tokens) or 0


class _Embedding(BaseModel):
    index: int = 0
    embedding: list[FiniteFloat]


class Embeddings(BaseModel):
    data: list[_Embedding]
    usage: Tokens | None = None


def read_body(body: bytes | Failure, shape: type[Shape]) -> Shape | Failure:
    if isinstance(body, Failure):
        return body
    try:
        return shape.model_validate_json(body)
    except ValidationError:
        return Failure("The server's reply is not in OpenAI's format. Check the address: most end in /v1.")


def content_of(choice: Choice) -> str | Failure:
    if choice.finish_reason in ("length", "model_length"):
        return Failure(
            "The model ran out of tokens before it finished its answer. Raise its token limit, "
            "or lower judge.reasoning_effort or judge.claims_per_request."
        )
    if choice.finish_reason == "content_filter":
        return Refused("The server's content filter withheld the answer.", "content")
    if choice.message.refusal:
        return Refused("The model refused to answer.", "content")
    return choice.message.text.strip() or Failure("The model's answer was empty.")


def read_answer(content: str, shape: type[Shape]) -> Shape | Failure:
    """Parse bare JSON or one fenced object, after any thinking. JSON amid prose may be a draft."""
    candidates = [content]
    said = content.rpartition("</think>")[2]
    if "<think>" not in said:
        fenced = _FENCED.findall(said)
        candidates += [said, *(fenced if len(fenced) == 1 else [])]
    fault = "it is not JSON"
    for candidate in candidates:
        try:
            answer = shape.model_validate_json(candidate)
            json.loads(candidate, object_pairs_hook=_refuse_repeats)
            return answer
        except ValidationError as error:
            first = error.errors()[0]
            if first["type"] != "json_invalid":
                fault = f"{'.'.join(map(str, first['loc']))[:60] or 'the JSON'}: {first['msg']}"
                break
        except KeyError:
            fault = "it answers twice"
            break
    return Failure(f"The model's answer is not in the form asked for ({fault}).")


def _refuse_repeats(fields: list[tuple[str, object]]) -> None:
    """Raise on a repeated key, of which a parser would silently keep the last."""
    if len(dict(fields)) < len(fields):
        raise KeyError
