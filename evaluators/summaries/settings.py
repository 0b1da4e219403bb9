"""The `summaries` section of the configuration."""

from typing import Annotated, Self

from pydantic import BaseModel, Field, StringConstraints, model_validator

from evaluators.report import Share

Weight = Annotated[float, Field(ge=0, le=1e6, allow_inf_nan=False)]
Keyword = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Weights(BaseModel, extra="forbid", frozen=True):
    faithfulness: Weight = 0.25
    answer_relevancy: Weight = 0.15
    context_recall: Weight = 0.15
    context_precision: Weight = 0.10
    grounding: Weight = 0.20
    coverage: Weight = 0.15

    @model_validator(mode="after")
    def _weigh_something(self) -> Self:
        if not any(self.model_dump().values()):
            raise ValueError("at least one weight must be above 0")
        return self


class Gates(BaseModel, extra="forbid", frozen=True):
    """The minimum values that a summary needs to be approved."""

    backed: Share = 1.0
    """The share of statements that are backed. Under 1, a summary can be approved with open statements."""
    overall: Share = 0.70
    faithfulness: Share = 0.80
    grounding: Share = 0.80
    coverage: Share = 0.70
    table_accuracy: Share = 1.0
    image_accuracy: Share = 1.0


class Settings(BaseModel, extra="forbid", frozen=True):
    weights: Weights = Weights()
    gates: Gates = Gates()
    keywords: tuple[Keyword, ...] = (
        *("conclusion", "key finding", "key findings", "important", "in summary", "for these reasons"),
        *("en conclusion", "en résumé", "par ces motifs"),
        *("conclusie", "belangrijk", "samengevat", "om deze redenen"),
    )
    """A node that has one of these words counts as important for coverage."""
    well_connected: int = Field(3, ge=1)
    """A node with this many edges counts as important. Edges of reading order don't count."""
    words_per_point: int = Field(40, ge=1)
    """Where Second Read chooses the key facts and nodes, it expects one per this many words of summary."""

    def expected(self, words: int, sentences: int) -> int:
        """Return how many points a summary should make: at most one per two sentences, however long."""
        return max(1, min(words // self.words_per_point, (sentences + 1) // 2))
