"""Pictures in cases: how a text refers to one, and the one way in for its bytes."""

import base64
import hashlib
import io
import re
from typing import Any

from helpdesk.errors import InvalidInput

MAX_BYTES, MAX_PIXELS = 10 << 20, 40_000_000  # of a file as it comes; an animation's frames count together
_LONGEST_SIDE = 2_000  # pixels; a larger picture is scaled down
_LARGE_PNG = 1 << 20  # bytes, from which it is a photograph and does better as JPEG
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")  # not SVG, which can hold scripts
_KEY_CHARACTERS = 16
_STARTS = {b"\x89PNG": "image/png", b"RIFF": "image/webp"}

SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg")  # of the files that articles show
KEY = rf"[a-z2-7]{{{_KEY_CHARACTERS}}}"
ADDRESS = re.compile(rf"/images/({KEY})")
IN_TEXT = re.compile(rf"!\[([^\[\]\n]*)\]\({ADDRESS.pattern}\)")


def key_of(data: bytes) -> str:
    return base64.b32encode(hashlib.sha256(data).digest()).decode().lower()[:_KEY_CHARACTERS]


def keys_in(*texts: str) -> set[str]:
    return {key for text in texts if "/images/" in text for _, key in IN_TEXT.findall(text)}


def as_markdown(key: str, description: str = "") -> str:
    """Without the signs that would end the description, or a sentence."""
    words = re.sub(r"[][]|[.!?](?!\w)", "", description).split()
    return f"![{' '.join(words)}](/images/{key})"


def as_words(text: str) -> str:
    """With each picture's description in its place."""
    return IN_TEXT.sub(r"\1", text) if "/images/" in text else text


def media_type(data: bytes) -> str:
    """Of a re-encoded picture."""
    return _STARTS.get(data[:4], "image/jpeg")


def reencoded(data: bytes, longest_side: int = _LONGEST_SIDE) -> bytes:
    """Only its pixels, so no metadata, and nothing that was hidden in the file."""
    from PIL import Image, UnidentifiedImageError

    if len(data) > MAX_BYTES:
        raise InvalidInput(f"The picture is larger than the limit of {MAX_BYTES >> 20} MB.")
    too_large = InvalidInput(f"The picture has more than the limit of {MAX_PIXELS // 10**6} million pixels.")
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            count = (
                1 if image.format == "MPO" else getattr(image, "n_frames", 1)
            )  # a camera's MPO is one photograph
            if image.width * image.height * count > MAX_PIXELS:
                raise too_large
            return _encoded(
                [_frame(image, at, longest_side) for at in range(count)], image.format in ("JPEG", "MPO")
            )
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise InvalidInput("The picture is not a PNG, JPEG, GIF, WebP or BMP file.") from None
    except InvalidInput:
        raise
    except (OSError, ValueError, SyntaxError, EOFError):
        raise InvalidInput("The picture is damaged.") from None


def _frame(image: Any, number: int, longest_side: int) -> tuple[Any, int]:
    """Upright, and with its milliseconds."""
    from PIL import ImageOps

    image.seek(number)
    frame = ImageOps.exif_transpose(image).convert("RGBA" if image.has_transparency_data else "RGB")
    frame.thumbnail((longest_side, longest_side))
    frame.info = {}
    return frame, int(image.info.get("duration") or 100)


def _encoded(frames: list[tuple[Any, int]], is_photograph: bool) -> bytes:
    (first, *further), durations = zip(*frames, strict=True)
    file = io.BytesIO()
    if further:
        first.save(file, "WEBP", save_all=True, append_images=further, duration=durations, method=0)
    elif is_photograph:
        first.save(file, "JPEG", quality=88)
    else:
        first.save(file, "PNG")
        if file.tell() > _LARGE_PNG and first.mode == "RGB":
            return _encoded(frames, is_photograph=True)
    return file.getvalue()
