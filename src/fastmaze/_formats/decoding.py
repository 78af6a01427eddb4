"""From a file's bytes to a picture."""

from __future__ import annotations

import contextlib
import io
from typing import TYPE_CHECKING

import numpy as np

from fastmaze import FormatError
from fastmaze._extras import require_pillow
from fastmaze._formats.legend import AS_COSTS
from fastmaze._formats.limits import check_shape, past_the_limit

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL import Image

# Pillow knows these, but hands them to other programs or plug-ins.
_NOT_DECODED = {"BUFR", "EPS", "GRIB", "HDF5", "IPTC", "MPEG", "WMF"}
_ORIENTATION = 0x0112  # an EXIF tag
_OPPOSITE_TURNS = {6: 8, 8: 6}  # quarter turns; every other orientation undoes itself


def open_picture(data: bytes, upright: bool = True) -> Image.Image:
    """Decode a picture, and if `upright`, turn it as its EXIF data says.

    Pillow's warnings reach the caller, because a filter would affect every thread.
    """
    require_pillow()
    from PIL import Image, ImageOps, UnidentifiedImageError

    Image.init()
    formats = [name for name in Image.ID if name not in _NOT_DECODED]
    try:
        picture = Image.open(io.BytesIO(data), formats=formats)
        check_shape(picture.height, picture.width)
        # Pillow narrows 16-bit colours to 8 bits, but not the one that stands for transparent.
        clear = picture.info.get("transparency")
        if clear and picture.format == "PNG" and picture.tile[0][3] == "RGB;16B":
            picture.info["transparency"] = tuple(channel >> 8 for channel in clear)
        turn = picture.getexif().get(_ORIENTATION) if picture.format == "TIFF" else None
        picture.load()
        if turn and not upright:  # Pillow has turned it while loading, so turn it back
            picture.getexif()[_ORIENTATION] = _OPPOSITE_TURNS.get(turn, turn)
        if turn or upright:
            with contextlib.suppress(Exception):  # broken EXIF leaves the pixels whole
                ImageOps.exif_transpose(picture, in_place=True)
        return picture
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise past_the_limit("the picture") from None
    except UnidentifiedImageError:
        why = "the file is not text, .npy or a picture that Pillow reads, or it is damaged or cut "
        why += "off; save it as text or PNG"
        raise FormatError(f"{why}. {AS_COSTS}" if is_tiff(data) else why) from None
    except (FormatError, MemoryError, Warning):  # a caller may have made warnings errors
        raise
    except Exception as error:  # Pillow's decoders raise many types
        raise FormatError("the picture is damaged or cut off; save it again") from error


def is_tiff(data: bytes) -> bool:
    return data.startswith((b"II", b"MM"))


def in_rgba(picture: Image.Image) -> Image.Image:
    """Greys of 16 or 32 bits are scaled, where `convert` would clip them."""
    from PIL import Image

    if picture.mode[0] not in "IF":
        return picture.convert("RGBA")
    values = np.asarray(picture)
    is_opaque = values != picture.info.get("transparency", np.nan)
    greys = np.nan_to_num(values.astype(np.float32), copy=False, posinf=0, neginf=0).clip(0)
    brightest = float(greys.max(initial=0, where=is_opaque))
    white = next((top for top in (1, 255, 65535) if brightest <= top), brightest)
    greys = (greys * np.float32(256 / white)).clip(0, 255).astype(np.uint8)
    return Image.fromarray(np.dstack([greys, greys, greys, is_opaque * np.uint8(255)]))


def on_paper(picture: Image.Image, colour: str) -> tuple[Image.Image, NDArray[np.bool_]]:
    """Return the picture in RGB on a background of `colour`, and a mask of its opaque pixels."""
    from PIL import Image

    picture, paper = in_rgba(picture), Image.new("RGB", picture.size, colour)
    paper.paste(picture, mask=picture)
    return paper, np.asarray(picture.getchannel("A")) >= 128
