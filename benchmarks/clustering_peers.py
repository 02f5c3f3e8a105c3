"""The clusterers that ours is measured against. Each maps articles to story ids."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from river.cluster import TextClust
from tokenizers import Tokenizer

from newstext.article import Article

MINILM = "Xenova/all-MiniLM-L6-v2"
TEXT_CHARACTERS = 300
SILENT_DAYS = 5  # after which a MiniLM story takes no more
_BATCH = 32


def _words_of(article: Article) -> str:
    return f"{article.title}. {article.text[:TEXT_CHARACTERS]}"


class _TellingTextClust(TextClust):
    """Remembers where `learn_one` put an article, so that it need not search again to predict."""

    def _get_closest_mc(self, *arguments: Any) -> tuple[int | None, float]:
        closest, distance = super()._get_closest_mc(*arguments)
        self.chosen = self._cluster_id if closest is None else closest
        return closest, distance


def textclust(articles: Sequence[Article], predict: bool) -> list[int]:
    """With `predict`, the id comes from the public `predict_one`, which searches again."""
    model = _TellingTextClust(
        radius=0.7,
        fading_factor=0.0001,
        tgap=1000,
        real_time_fading=False,
        auto_r=False,
        auto_merge=False,
    )
    stories = []
    for place, article in enumerate(articles):
        bag = Counter(re.findall(r"\w\w+", _words_of(article).lower()))
        model.learn_one(bag)
        story = model.predict_one(bag) if predict else model.chosen
        stories.append(story if bag else -1 - place)
    return stories


class MiniLM:
    def __init__(self) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            hf_hub_download(MINILM, "onnx/model.onnx"), options
        )
        self._tokenizer = Tokenizer.from_file(hf_hub_download(MINILM, "tokenizer.json")).compile()

    def embed(self, articles: Sequence[Article]) -> np.ndarray:
        """Mean-pooled unit vectors. Texts are batched by length, so that padding costs little."""
        encoded = self._tokenizer.encode_batch(list(map(_words_of, articles)), padding=None)
        tokens = [encoding.ids for encoding in encoded]
        order = np.argsort([len(ids) for ids in tokens])
        vectors = np.zeros((len(tokens), 384), np.float32)
        for places in np.array_split(order, math.ceil(len(order) / _BATCH)):
            ids = np.zeros((len(places), len(tokens[places[-1]])), np.int64)
            for row, place in zip(ids, places, strict=True):
                row[: len(tokens[place])] = tokens[place]
            mask = (ids != 0).astype(np.int64)
            inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
            vectors[places] = (self._session.run(None, inputs)[0] * mask[:, :, None]).sum(1)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def single_pass(
    vectors: np.ndarray, days: Sequence[float], threshold: float, decay: float
) -> list[int]:
    """Each article joins the nearest centroid, whose cosine fades with its story's silence."""
    sums, last = np.zeros_like(vectors), np.zeros(len(vectors))
    norms, stories, first, count = np.ones(len(vectors)), [], 0, 0
    for vector, day in zip(vectors, days, strict=True):
        silence = day - last[first:count]
        cosines = sums[first:count] @ vector / norms[first:count] * np.exp(-decay * silence)
        cosines[silence > SILENT_DAYS] = 0
        if count and cosines.max(initial=0) >= threshold:
            story = first + int(cosines.argmax())
        else:
            story, count = count, count + 1
        sums[story] += vector
        norms[story], last[story] = np.linalg.norm(sums[story]), day
        while day - last[first] > SILENT_DAYS:
            first += 1
        stories.append(story)
    return stories
