"""Bytes to text, for documents whose word about their encoding cannot be trusted."""

import codecs
from typing import NamedTuple

import ftfy.bad_codecs  # noqa: F401  Registers the sloppy codec, which reads every byte.
from bs4.dammit import EncodingDetector, UnicodeDammit

_WESTERN = "sloppy-windows-1252"
_DECLARATION_REACH = 10_000  # bytes
# Those who declare the first write the second.
_SUPERSETS = {"iso-8859-1": _WESTERN, "latin1": _WESTERN, "gb2312": "gb18030", "shift_jis": "cp932"}


class Decoded(NamedTuple):
    text: str
    is_assumed_western: bool


def decode_text(data: bytes, charset: str | None = None) -> str:
    return decode(data, charset).text


def decode(data: bytes, charset: str | None = None) -> Decoded:
    """By the byte-order mark, else as UTF-8, else as declared, else as Windows-1252."""
    if not data.removeprefix(codecs.BOM_UTF8):  # The library would warn of unreadable characters.
        return Decoded("", is_assumed_western=False)
    start = max(0, data.find(b"<?xml", 0, _DECLARATION_REACH))  # A server's warning may be first.
    declared = [EncodingDetector.find_declared_encoding(data[start : start + 1000]), charset]
    named = [_SUPERSETS.get(name.lower(), name) for name in declared if name]
    # UTF-16 would read anything, and when it is true there is a byte-order mark.
    encodings = ["utf-8", *(name for name in named if "utf" not in name.lower()), _WESTERN]
    read = UnicodeDammit(data, user_encodings=encodings)
    return Decoded(read.unicode_markup or "", read.original_encoding == _WESTERN)
