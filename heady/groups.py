"""The pattern groups of a story, as they are stored for training."""

import zlib

import orjson

from heady.extraction import Extraction, Occurrence, combine_entity_types

MAX_PATTERN_WORDS = 9  # the paper aims at under ten, and longer patterns do not recur

Group = list[str]


def training_groups(extraction: Extraction) -> bytes:
    """One group for each entity subset, or b"" if there is none."""
    groups = [
        sorted({name for found in group for name in variables(found, extraction)})
        for group in extraction.groups.values()
    ]
    groups = [group for group in groups if group]
    return zlib.compress(orjson.dumps(groups)) if groups else b""


def read_groups(data: bytes) -> list[Group]:
    return orjson.loads(zlib.decompress(data)) if data else []


def variables(occurrence: Occurrence, extraction: Extraction) -> list[str]:
    """The network's observed variables that an occurrence turns on: its core and its patterns."""
    patterns = combine_entity_types(occurrence, extraction.entities)
    short = [pattern for pattern in patterns if pattern.count(" ") < MAX_PATTERN_WORDS]
    return [occurrence.core, *short] if occurrence.core else []
