"""Fetches each model once into the models folder. Nothing else in the product uses the network."""

import asyncio
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from helpdesk.errors import ModelMissing
from helpdesk.settings import Settings

PARSER = "en_core_web_sm-3.8.0"
_PARSER_PACKAGE = "noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda"
_PARSER_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
ENCODER_WEIGHTS = "onnx/model_quantized.onnx"
ENCODER_TOKENIZER = "tokenizer.json"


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

        for name in (ENCODER_WEIGHTS, ENCODER_TOKENIZER):
            hf_hub_download(settings.encoder, name, local_dir=scratch)
        return scratch

    return _present(settings.encoder, settings, fetch)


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
            fetch(Path(scratch) / "model").rename(folder)
    except Exception as error:  # the download libraries share no base class
        if not folder.is_dir():  # unless another process finished first
            raise ModelMissing(f"The model {name} could not be downloaded ({error}). {advice}") from error
    return folder
