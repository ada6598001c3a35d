"""The language models of one process, each loaded when it is first used."""

from __future__ import annotations

import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from helpdesk.settings import Settings
from helpdesk.text.downloads import encoder_folder, parser_folder

if TYPE_CHECKING:
    from helpdesk.text.encoder import Encoder
    from helpdesk.text.parser import Parser
    from helpdesk.text.passage_classifier import PassageClassifier

_Model = TypeVar("_Model")
_loaded: dict[tuple[str, Path, str], Any] = {}
_locks = {name: threading.Lock() for name in ("parser", "encoder", "classifier")}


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
