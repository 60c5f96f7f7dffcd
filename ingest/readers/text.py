"""Bytes to text."""

import codecs
from pathlib import Path

from schemas.encodings import encoding_of
from schemas.errors import PozzolanError


def read_as_utf8(path: Path, encoding: str | None) -> tuple[bytes, str | None]:
    """The text, and its code page if that had to be guessed."""
    data = path.read_bytes()
    used = encoding or encoding_of(data)
    try:
        text = data.decode(used).encode()
    except (UnicodeError, LookupError):
        raise PozzolanError(
            f"{path.name} is not text in {encoding or 'a recognised encoding'}. Save it as CSV UTF-8, or "
            "name its encoding: `--encoding cp1251` when you add it, or `encoding: cp1251` in its mapping."
        ) from None
    is_guess = not (encoding or used.casefold().startswith("utf") or text == data)
    return text.removeprefix(codecs.BOM_UTF8), used if is_guess else None
