"""Encrypts the passwords that the base has to keep, so that a backup alone does not reveal them."""

import base64
import hashlib
import secrets
from pathlib import Path
from typing import Any

from filelock import FileLock

KEY_FILE = "credentials.key"


class Credentials:
    """Without a `key`, one is made and kept in a file of the home folder."""

    def __init__(self, home: Path, key: str = "") -> None:
        self._path, self._key = home / KEY_FILE, key

    def sealed(self, secret: str) -> str:
        return self._cipher().encrypt(secret.encode()).decode()

    def opened(self, sealed: str) -> str:
        """Empty if it was sealed with another key, as after restoring a backup elsewhere."""
        from cryptography.fernet import InvalidToken

        try:
            return self._cipher().decrypt(sealed).decode()
        except InvalidToken:
            return ""

    def _cipher(self) -> Any:
        from cryptography.fernet import Fernet

        if not self._key:
            with FileLock(f"{self._path}.lock"):
                if not self._path.exists():
                    self._path.touch(0o600)
                    self._path.write_text(secrets.token_hex(32))
                self._key = self._path.read_text()
        return Fernet(base64.urlsafe_b64encode(hashlib.sha256(self._key.encode()).digest()))
