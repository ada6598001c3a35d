"""Words that mean the opposite."""

from helpdesk.text.english.wordnet import wordnet

_PREFIXES = ("un", "dis", "de")
# Opposites in support that WordNet lacks.
_LISTED = {
    "loud": "quiet", "bright": "dark", "big": "small", "add": "remove", "upgrade": "downgrade", "upload": "download",
    "mute": "unmute", "show": "hide", "allow": "block", "import": "export", "start": "stop", "pause": "resume",
    "increase": "reduce", "raise": "lower", "join": "leave", "create": "delete", "cancel": "renew", "enlarge": "shrink",
    "update": "roll",
}  # fmt: skip


def opposites(word: str) -> list[str]:
    """Some of them are no words, which does no harm where they are only looked for."""
    listed = [b if a == word else a for a, b in _LISTED.items() if word in (a, b)]
    prefixed = [
        word.removeprefix(prefix) if word.startswith(prefix) else prefix + word for prefix in _PREFIXES
    ]
    return [*wordnet().antonyms(word), *listed, *prefixed]
