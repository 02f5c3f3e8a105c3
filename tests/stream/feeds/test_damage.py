import random

import pytest

from tests.stream.feeds.mutations import SAMPLES, check, damaged


@pytest.mark.parametrize("seed", range(5))
def test_damaged_input_gives_sound_articles_or_a_clear_error(seed, tmp_path):
    chance = random.Random(seed)
    for sample in SAMPLES * 2:
        check(damaged(sample, chance), tmp_path / "input")
