"""The trained noisy-OR network, as inference reads it."""

import io
from dataclasses import dataclass
from typing import Self

import numpy as np
import orjson
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class EventModel:
    patterns: list[str]
    starts: Integers  # pattern j has the links starts[j]:starts[j + 1]
    events: Integers  # by link
    theta: Floats  # by link: -log(1 - P(pattern | this event alone))
    leak: Floats  # by pattern: theta of the noise node
    prior: Floats  # by event

    def to_bytes(self) -> bytes:
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        buffer = io.BytesIO()
        np.savez(buffer, patterns=np.frombuffer(orjson.dumps(self.patterns), np.uint8), **arrays)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data), allow_pickle=False) as stored:
            return cls(orjson.loads(stored["patterns"].tobytes()), *(stored[n] for n in _ARRAYS))


_ARRAYS = ("starts", "events", "theta", "leak", "prior")
