"""Bytes to text, for documents whose word about their encoding cannot be trusted."""

import ftfy.bad_codecs  # noqa: F401  Registers the sloppy codec, which reads every byte.
from bs4.dammit import EncodingDetector, UnicodeDammit

_WESTERN = "sloppy-windows-1252"
# Those who declare the first write the second.
_SUPERSETS = {"iso-8859-1": _WESTERN, "latin1": _WESTERN, "gb2312": "gb18030", "shift_jis": "cp932"}


def decode_text(data: bytes, charset: str | None = None) -> str:
    """By the byte-order mark, else as UTF-8, else as declared, else as Windows-1252."""
    declared = [EncodingDetector.find_declared_encoding(data[:1000].lstrip()), charset]
    named = [_SUPERSETS.get(name.lower(), name) for name in declared if name]
    # UTF-16 would read anything, and when it is true there is a byte-order mark.
    encodings = ["utf-8", *(name for name in named if "utf" not in name.lower()), _WESTERN]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
