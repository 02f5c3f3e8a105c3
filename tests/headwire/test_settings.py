import subprocess
import sys

import pytest


def database_named(headwire, *arguments, **environment):
    """`stories` names the database that it cannot find."""
    message = headwire("stories", *arguments, status=1, env=environment).stderr
    return message.partition("database at ")[2].partition(";")[0]


def test_an_option_beats_a_variable_which_beats_the_file(headwire, tmp_path):
    assert database_named(headwire) == "headwire.db"
    (tmp_path / "headwire.toml").write_text('db = "file.db"\nretrain-every = "1h"\n')
    assert database_named(headwire) == "file.db"
    assert database_named(headwire, HEADWIRE_DB="variable.db") == "variable.db"
    assert database_named(headwire, "--db", "option.db", HEADWIRE_DB="variable.db") == "option.db"


def test_a_file_saved_by_notepad_is_read(headwire, tmp_path):
    (tmp_path / "my.toml").write_bytes('\ufeffdb = "café.db"\r\n'.encode())
    assert database_named(headwire, HEADWIRE_CONFIG="my.toml") == "café.db"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('retrain_evry = "1h"', "did you mean retrain_every?"),
        ("db = news.db", "line 1"),
        ("limit = -3", "--limit"),
    ],
)
def test_a_wrong_setting_is_named(headwire, tmp_path, settings, message):
    (tmp_path / "headwire.toml").write_text(settings)
    assert message in headwire("stories", status=2).stderr


def test_a_table_of_fields_maps_a_file(headwire, tmp_path):
    (tmp_path / "headwire.toml").write_text('roles = ["cluster"]\n[field]\ntitle = "Head line"\n')
    headwire("replay", "-", input='{"Head line": "Orchid found on airfield"}')
    assert "Orchid found on airfield" in headwire("search", "orchid").stdout


@pytest.mark.parametrize("arguments", [["--help"], ["stories"], ["search", "x"], ["story", "1"]])
def test_reading_commands_load_nothing_heavy(headwire, tmp_path, arguments):
    headwire("replay", "-", "--roles", "cluster", input='{"title": "Orchid found"}')
    command = [sys.executable, "-X", "importtime", "-m", "headwire", *arguments]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"spacy", "faust", "numba", "numpy", "alembic", "aiohttp"}
