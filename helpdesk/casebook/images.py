"""The pictures of cases. Each is as visible as the cases whose text shows it."""

from datetime import timedelta

from helpdesk import pictures
from helpdesk.context import Context
from helpdesk.errors import NotFound
from helpdesk.fields import Audience
from helpdesk.store import images
from helpdesk.store.database import now

_UNSAVED = timedelta(days=7)  # for which an upload waits for its case to be saved


class Images:
    def __init__(self, context: Context) -> None:
        self._database = context.database

    def add(self, data: bytes, description: str = "") -> str:
        """Returns the Markdown that shows it."""
        key = pictures.key_of(clean := pictures.reencoded(data))
        with self._database.write() as connection:
            images.add(connection, {key: clean})
        return pictures.as_markdown(key, description)

    def get(self, key: str, audience: Audience = Audience.EVERYONE) -> bytes:
        with self._database.read() as connection:
            is_key = pictures.ADDRESS.fullmatch(f"/images/{key}")
            may_see = is_key and (audience is Audience.AGENTS or images.is_public(connection, key))
            if data := may_see and images.get(connection, key):
                return data
        raise NotFound("There is no such picture.")

    def of(self, case_id: int) -> list[str]:
        """The keys of all its pictures: in its text, in its ticket, and in its earlier revisions."""
        with self._database.read() as connection:
            return images.of(connection, [case_id]).get(case_id, [])

    def remove_abandoned(self) -> None:
        with self._database.write() as connection:
            images.remove_unused(connection, before=now() - _UNSAVED)
