"""Ragas's four metrics on the rows on standard input. `summaries_cost` runs this in Ragas's environment."""

import asyncio
import json
import sys
from importlib import import_module
from time import perf_counter
from typing import Any


async def seconds_each(url: str, rows: list[dict[str, Any]]) -> list[float]:
    # Imported by name, as the project's own environment has no Ragas to check types against.
    metrics = import_module("ragas.metrics.collections")
    client = import_module("openai").AsyncOpenAI(base_url=url, api_key="unused")
    llm = import_module("ragas.llms").llm_factory("scripted", client=client)
    embeddings = import_module("ragas.embeddings").OpenAIEmbeddings(client=client, model="vectors")
    times = []
    for row in rows:
        task, summary = {"user_input": row["task"]}, {"response": row["summary"]}
        source, reference = {"retrieved_contexts": [row["text"]]}, {"reference": row["reference"]}
        start = perf_counter()
        await asyncio.gather(
            metrics.Faithfulness(llm=llm).ascore(**task, **summary, **source),
            metrics.AnswerRelevancy(llm=llm, embeddings=embeddings).ascore(**task, **summary),
            metrics.ContextRecall(llm=llm).ascore(**task, **source, **reference),
            metrics.ContextPrecision(llm=llm).ascore(**task, **source, **reference),
        )
        times.append(perf_counter() - start)
    return times


if __name__ == "__main__":
    print(json.dumps(asyncio.run(seconds_each(sys.argv[1], json.load(sys.stdin)))))
