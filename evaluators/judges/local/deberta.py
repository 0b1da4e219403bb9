"""Runs a DeBERTa-v3 classifier's weights with less work than the library's own code, and the same result.

Texts are laid end to end, so nothing is padded. The position vectors are projected once, and only the
distances that occur in a text are scored. The last layer computes only the token that is classified.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from transformers.models.deberta_v2.modeling_deberta_v2 import build_relative_position

MOST_TOKENS = 512


class Deberta:
    def __init__(self, model: Any) -> None:
        self.model = model
        encoder, config = model.deberta.encoder, model.config
        self.layers = encoder.layer
        self._heads: int = config.num_attention_heads
        with torch.no_grad():
            vectors = encoder.get_rel_embedding()
            self._positions = [
                (self._by_head(own.query_proj(vectors)), self._by_head(own.key_proj(vectors)))
                for own in (layer.attention.self for layer in self.layers)
            ]
            text = vectors.new_zeros(MOST_TOKENS, 1)
            buckets, farthest = encoder.position_buckets, encoder.max_relative_positions
            distances = build_relative_position(text, text, buckets, farthest)[0]
            self._buckets: Tensor = (distances + buckets).clamp(0, 2 * buckets - 1)

    def pooled(self, texts: Sequence[Sequence[int]]) -> Tensor:
        """Return the vector by which each tokenized text is classified."""
        lengths = [len(text) for text in texts]
        ids = torch.tensor([[token for text in texts for token in text]], device=self.model.device)
        embeddings = self.model.deberta.embeddings
        states = embeddings.LayerNorm(embeddings.word_embeddings(ids))[0]
        for number, layer in enumerate(self.layers):
            last = number == len(self.layers) - 1
            asking = torch.stack([text[0] for text in states.split(lengths)]) if last else states
            own = layer.attention.self
            texts_of = zip(
                own.query_proj(asking).split([1] * len(lengths) if last else lengths),
                own.key_proj(states).split(lengths),
                own.value_proj(states).split(lengths),
                strict=True,
            )
            heard = torch.cat([self._attend(number, *map(self._by_head, parts)) for parts in texts_of])
            states = layer.attention.output(heard, asking)
            states = layer.output(layer.intermediate(states), states)
        pooled: Tensor = self.model.pooler(states[:, None])
        return pooled

    def _attend(self, layer: int, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        buckets = self._buckets[: queries.shape[1], : keys.shape[1]]
        low, high = int(buckets[0, -1]), int(buckets[-1, 0]) + 1
        of_queries, of_keys = (vectors[:, low:high].mT for vectors in self._positions[layer])
        places = (buckets - low).expand(self._heads, -1, -1)
        scores = queries @ keys.mT + (queries @ of_keys).gather(2, places)
        scores = scores + (keys @ of_queries).gather(2, places.mT).mT
        weights = (scores * (3 * queries.shape[2]) ** -0.5).softmax(2)
        heard: Tensor = weights @ values
        return heard.transpose(0, 1).flatten(1)

    def _by_head(self, states: Tensor) -> Tensor:
        return states.reshape(len(states), self._heads, -1).transpose(0, 1)
