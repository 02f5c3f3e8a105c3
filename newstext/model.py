"""Finding the spaCy model, and fetching it into the user's cache on first use."""

import asyncio
import hashlib
import importlib.util
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from newstext.errors import HeadwireError

MODEL = "en_core_web_sm"
VERSION = "3.8.0"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
CHANNEL = "conda-forge"
DOWNLOAD_SECONDS = 300


def locate_model(named: str | None = None) -> Path:
    """The model's folder: the named folder or package, else installed, cached or downloaded."""
    if named:
        folder = _model_in(Path(named).expanduser()) or _installed(named)
        if folder is None:
            raise HeadwireError(f"{named} is neither a spaCy model's folder nor an installed model")
        return folder
    cached = user_cache_path("headwire") / f"{MODEL}-{VERSION}"
    return _installed(MODEL) or _model_in(cached) or download_model(cached)


def download_model(target: Path, channel: str = CHANNEL) -> Path:
    from rattler.package_streaming import extract

    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as name:
        scratch = Path(name)
        archive = scratch / "model.conda"
        try:
            asyncio.run(asyncio.wait_for(_fetch(channel, archive), DOWNLOAD_SECONDS))
        except Exception as error:  # rattler's errors share no base class
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise HeadwireError(
                f"could not download the spaCy model ({cause}). Connect once, install {MODEL} "
                f"{VERSION} into this environment, or name its folder with --spacy-model"
            ) from error
        if hashlib.sha256(archive.read_bytes()).hexdigest() != SHA256:
            raise HeadwireError("the downloaded spaCy model has the wrong checksum; not using it")
        extract(archive, scratch / "package")
        try:
            (scratch / "package" / "site-packages" / MODEL / f"{MODEL}-{VERSION}").rename(target)
        except OSError:
            if not _model_in(target):  # otherwise another process finished first
                raise
    return target


async def _fetch(channel: str, archive: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_path

    found = await Gateway(cache_dir=archive.parent / "index").query(
        [channel], ["noarch"], [f"spacy-model-{MODEL} =={VERSION}"], recursive=False
    )
    records = [record for records in found for record in records]
    if not records:
        raise LookupError(f"{channel} does not list it")
    pinned = max(records, key=lambda record: record.sha256 == bytes.fromhex(SHA256))
    await download_to_path(Client(), str(pinned.url), archive)


def _installed(package: str) -> Path | None:
    spec = importlib.util.find_spec(package) if package.isidentifier() else None
    return _model_in(Path(spec.origin).parent) if spec and spec.origin else None


def _model_in(folder: Path) -> Path | None:
    """A package keeps its model one folder down."""
    configs = [*folder.glob("config.cfg"), *folder.glob("*/config.cfg")]
    return configs[0].parent if configs else None
