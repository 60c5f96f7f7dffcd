"""The one exception that users are meant to read, and a hint for its messages."""

from collections.abc import Iterable
from difflib import get_close_matches


class PozzolanError(Exception):
    """Something the user can put right. The message names the cause and the remedy."""


def did_you_mean(name: str, known: Iterable[str], otherwise: str = "", shown: str = "{}") -> str:
    """A sentence with the names that are close to this one, each in the format `shown`."""
    close = get_close_matches(name, list(known), n=3)
    return f"Did you mean {' or '.join(map(shown.format, close))}?" if close else otherwise
