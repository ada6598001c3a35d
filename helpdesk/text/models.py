"""The language models of one process, each loaded when it is first used."""

from __future__ import annotations

import json
import threading
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from helpdesk.resources import DATA
from helpdesk.settings import Settings
from helpdesk.text.downloads import bridge_folder, encoder_folder, parser_folder

if TYPE_CHECKING:
    from helpdesk.text.encoder import Encoder
    from helpdesk.text.languages.bridge import Bridge
    from helpdesk.text.parser import Parser
    from helpdesk.text.passage_classifier import PassageClassifier

_Model = TypeVar("_Model")
_loaded: dict[tuple[str, Path, str], Any] = {}
_locks = {name: threading.Lock() for name in ("parser", "encoder", "classifier", "bridge")}


@cache
def has_languages() -> bool:
    """Whether the extra `languages` is installed."""
    return all(map(find_spec, ("onnx", "safetensors")))


class Models:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @property
    def parser(self) -> Parser:
        from helpdesk.text.parser import Parser

        return self._once("parser", lambda: Parser(parser_folder(self._settings)))

    @property
    def encoder(self) -> Encoder:
        from helpdesk.text.encoder import Encoder

        return self._once("encoder", lambda: Encoder(encoder_folder(self._settings)))

    @property
    def passage_classifier(self) -> PassageClassifier:
        from helpdesk.text.passage_classifier import PassageClassifier

        return self._once("classifier", lambda: PassageClassifier(self.encoder))

    @property
    def bridge(self) -> Bridge | None:
        """None without the extra `languages`."""
        if not has_languages():
            return None
        from helpdesk.text.languages.bridge import Bridge

        return self._once("bridge", lambda: Bridge(bridge_folder(self._settings, self._prepare_bridge)))

    def prepare_for_other_languages(self) -> None:
        """Fetches their model now, so that no customer waits for it. It takes memory only once it is needed."""
        if has_languages():
            bridge_folder(self._settings, self._prepare_bridge)

    def _prepare_bridge(self, published: Path, folder: Path) -> None:
        from helpdesk.text.languages import bridge, conversion

        conversion.convert(published, folder)
        samples = map(json.loads, (DATA / "sample-cases.jsonl").read_text("utf-8").splitlines())
        texts = [
            text
            for case in samples
            for text in (case["title"], f"{case['title']}\n{case['question']}", case["answer"])
        ]
        texts += [
            line.rpartition("\t")[2] for line in (DATA / "passage-kinds.tsv").read_text("utf-8").splitlines()
        ]
        bridge.fit(folder, self.encoder, texts)

    def load(self) -> None:
        """Fetches and checks both models now."""
        self.parser.parse(["It works."])
        self.encoder.encode("It works.")

    def _once(self, name: str, load: Callable[[], _Model]) -> _Model:
        key = (name, self._settings.models, self._settings.encoder)
        with _locks[name]:
            if key not in _loaded:
                _loaded[key] = load()
            return _loaded[key]
