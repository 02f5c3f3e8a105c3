"""The discovered topics, and stage 4 of their discovery: assigning them to a story."""

import zlib
from collections.abc import Iterable
from functools import cached_property
from typing import Self

import numpy as np
import orjson
from scipy.sparse import csr_array

from newstext.errors import HeadwireError
from topiary.terms import stem

FORMAT = 1
# Shares of a topic's support that a story must show.
SUPPORT_TO_KEEP = 0.04  # if the topic's name is in the story
SUPPORT_TO_ADD = 0.45  # if it is not
_CELL = np.dtype([("topic", np.int64), ("support", np.float64)])


class TopicModel:
    """`support` is a table, by word stems and topics, of how far a word supports a topic."""

    def __init__(self, names: list[str], words: list[str], support: csr_array) -> None:
        self.names = tuple(names)  # as people write them
        self._rows = {word: row for row, word in enumerate(words)}
        # Rounded here, so that a stored model behaves just as the trained one does.
        self._support = support.astype(np.float64)
        self._support.data = np.round(self._support.data, 3)

    @classmethod
    def empty(cls) -> Self:
        return cls([], [], csr_array((0, 0), dtype=np.float64))

    def __contains__(self, name: str) -> bool:
        return name in self._known

    def assign(self, stems: Iterable[str]) -> dict[str, float]:
        """The topics of a text with these stems, and the share of each one's support in it.

        A topic whose name is absent may be added, and one that is only named may be left out.
        """
        present = stems if isinstance(stems, dict) else dict.fromkeys(stems)
        cells = np.frombuffer(b"".join(filter(None, map(self._packed.get, present))), _CELL)
        support = np.bincount(cells["topic"], cells["support"], len(self.names))
        found = (support >= SUPPORT_TO_KEEP).nonzero()[0]
        return {
            self.names[topic]: share
            for topic, share in zip(found.tolist(), support[found].tolist(), strict=True)
            if share >= SUPPORT_TO_ADD or all(map(present.__contains__, self._name_stems[topic]))
        }

    def to_bytes(self) -> bytes:
        table = self._support
        arrays = [table.data, table.indices, table.indptr]
        fields = [FORMAT, self.names, list(self._rows), *(array.tolist() for array in arrays)]
        return zlib.compress(orjson.dumps(fields))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        try:
            version, names, words, *table = orjson.loads(zlib.decompress(data))
            if version != FORMAT:
                raise ValueError(f"format {version}")
            support = csr_array(tuple(table), shape=(len(words), len(names)))
            support.check_format()
        except (zlib.error, ValueError, TypeError) as error:
            raise HeadwireError(f"the stored topic model is unreadable ({error})") from error
        return cls(names, words, support)

    @cached_property
    def _packed(self) -> dict[str, bytes]:
        """Each word's row as bytes, which are joined far faster than arrays are indexed."""
        table = self._support
        cells = np.empty(len(table.data), _CELL)
        cells["topic"], cells["support"] = table.indices, table.data
        data, ends = cells.tobytes(), (table.indptr * _CELL.itemsize).tolist()
        return {word: data[ends[row] : ends[row + 1]] for word, row in self._rows.items()}

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self.names)

    @cached_property
    def _name_stems(self) -> list[frozenset[str]]:
        return [frozenset(filter(None, map(stem, name.split()))) for name in self.names]
