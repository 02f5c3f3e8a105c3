import pytest

from newstext import model
from newstext.errors import HeadwireError
from tests.postgres import free_port


def test_a_named_folder_is_used_as_it_is(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "config.cfg").touch()
    assert model.locate_model(str(tmp_path)) == tmp_path / "inner"


def test_an_installed_package_is_used(tmp_path, monkeypatch):
    (tmp_path / "my_model" / "my_model-1.0").mkdir(parents=True)
    (tmp_path / "my_model" / "__init__.py").touch()
    (tmp_path / "my_model" / "my_model-1.0" / "config.cfg").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert model.locate_model("my_model") == tmp_path / "my_model" / "my_model-1.0"


def test_offline_the_message_says_what_to_do(tmp_path):
    with pytest.raises(HeadwireError, match="--spacy-model"):
        model.download_model(tmp_path / "model", f"http://127.0.0.1:{free_port()}/channel")
    assert not list(tmp_path.iterdir())


def test_a_download_with_the_wrong_checksum_is_not_kept(tmp_path, monkeypatch):
    async def tampered(channel, archive):
        archive.write_bytes(b"not the model")

    monkeypatch.setattr(model, "_fetch", tampered)
    with pytest.raises(HeadwireError, match="checksum"):
        model.download_model(tmp_path / "model")
    assert not list(tmp_path.iterdir())
