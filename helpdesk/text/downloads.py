"""Fetches each model once into the models folder."""

import asyncio
import hashlib
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path

from helpdesk.errors import ModelMissing
from helpdesk.settings import Settings

PARSER = "en_core_web_sm-3.8.0"
_PARSER_PACKAGE = "noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda"
_PARSER_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
ENCODER_WEIGHTS = "onnx/model_quantized.onnx"
ENCODER_TOKENIZER = "tokenizer.json"
# Of the default encoder.
_ENCODER_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_ENCODER_SHA256 = {
    ENCODER_WEIGHTS: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    ENCODER_TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_MULTILINGUAL_REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
_MULTILINGUAL_SHA256 = {
    "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    ENCODER_TOKENIZER: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
}
_STALLED_SECONDS = 120  # without a further byte on disk; the hub's client writes 10 MB at a time


def parser_folder(settings: Settings) -> Path:
    def fetch(scratch: Path) -> Path:
        from rattler import Channel
        from rattler.networking import Client
        from rattler.package_streaming import download_and_extract

        url = Channel("conda-forge").base_url + _PARSER_PACKAGE
        asyncio.run(download_and_extract(Client(), url, scratch, bytes.fromhex(_PARSER_SHA256)))
        return scratch / "site-packages" / "en_core_web_sm" / PARSER

    return _present(PARSER, settings, fetch)


def encoder_folder(settings: Settings) -> Path:
    def fetch(scratch: Path) -> Path:
        from huggingface_hub import hf_hub_download

        is_default = settings.encoder == Settings.encoder
        for name, checksum in _ENCODER_SHA256.items():
            hf_hub_download(
                settings.encoder, name, revision=_ENCODER_REVISION if is_default else None, local_dir=scratch
            )
            if is_default:
                _check(scratch / name, checksum)
        return scratch

    return _present(settings.encoder, settings, fetch)


def bridge_folder(settings: Settings, prepare: Callable[[Path, Path], None]) -> Path:
    """`prepare` makes the folder's files from the published ones. They depend on the index's encoder too."""

    def fetch(scratch: Path) -> Path:
        from huggingface_hub import hf_hub_download

        published, prepared = scratch / "published", scratch / "prepared"
        for name in (*_MULTILINGUAL_SHA256, "config.json"):
            hf_hub_download(_MULTILINGUAL, name, revision=_MULTILINGUAL_REVISION, local_dir=published)
        for name, checksum in _MULTILINGUAL_SHA256.items():
            _check(published / name, checksum)
        prepared.mkdir()
        (published / ENCODER_TOKENIZER).rename(prepared / ENCODER_TOKENIZER)
        prepare(published, prepared)
        return prepared

    return _present(f"{_MULTILINGUAL}-to-{settings.encoder}", settings, fetch)


def _check(path: Path, checksum: str) -> None:
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != checksum:
            raise ValueError(f"{path.name} has the wrong checksum")


def damaged(folder: Path, cause: Exception) -> ModelMissing:
    return ModelMissing(
        f"The model in {folder} cannot be loaded ({cause}). Delete that folder and run `helpdesk models`."
    )


def _present(name: str, settings: Settings, fetch: Callable[[Path], Path]) -> Path:
    """The model's folder. It appears by one rename, so a broken download leaves nothing behind."""
    folder = settings.models / name.replace("/", "--")
    if folder.is_dir():
        return folder
    advice = (
        "Run `helpdesk models` on a machine with internet access, "
        "and set HELPDESK_MODELS to a copy of the folder that it prints."
    )
    if settings.offline:
        raise ModelMissing(f"The model {name} is not in {settings.models}. {advice}")
    from rich.console import Console

    print(f"Downloading the model {name} into {settings.models} (once).", file=sys.stderr)
    try:
        settings.models.mkdir(parents=True, exist_ok=True)
        with (
            tempfile.TemporaryDirectory(dir=settings.models) as scratch,
            Console(stderr=True).status("Downloading"),
        ):
            _watched(fetch, Path(scratch) / "model").rename(folder)
    except Exception as error:  # the download libraries share no base class
        if not folder.is_dir():  # unless another process finished first
            raise ModelMissing(f"The model {name} could not be downloaded ({error}). {advice}") from error
    return folder


def _watched(fetch: Callable[[Path], Path], scratch: Path) -> Path:
    """Gives up on a stalled download. Neither library can be relied on to, and neither can be interrupted."""
    outcome: Future[Path] = Future()

    def run() -> None:
        try:
            outcome.set_result(fetch(scratch))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    size = 0
    while wait([outcome], _STALLED_SECONDS).not_done:
        size, before = sum(path.stat().st_size for path in scratch.rglob("*") if path.is_file()), size
        if size == before:
            raise TimeoutError(f"nothing arrived for {_STALLED_SECONDS} seconds")
    return outcome.result()
