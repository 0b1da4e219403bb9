"""A judge for benchmarks that are run again and again while a rule is changed."""

from pathlib import Path

from benchmarks.fitting.cache import CachedReader
from evaluators.judges import Judge, make_judge


def judge_with_cache(name: str, cache: Path | None) -> Judge:
    """Return the judge. With a `cache` file, the local models' outputs are kept there."""
    judge = make_judge(name)
    if cache and name == "local":
        models = vars(judge)["_models"]
        vars(judge)["_models"] = reader = CachedReader(models, cache)
        vars(reader)["for_english"] = models.for_english
    return judge
