"""Reading the manual, so that tests run the very text that users copy."""

import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def sections(page):
    parts = re.split(r"^##+ (.*)\n", (ROOT / "docs" / page).read_text(), flags=re.M)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, flags=re.M | re.S)


def first_column(text):
    return re.findall(r"^\| `(\w+)` \|", text, flags=re.M)


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")
