"""Lets a long list of words be written as a list."""


def any_of(listed: str) -> str:
    """A pattern for any of these comma-separated patterns. It keeps its spaces, also in a verbose pattern."""
    return "(?-x:" + "|".join(" ".join(one.split()) for one in listed.split(",")) + ")"
