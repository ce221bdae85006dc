"""Open a user's picture, within limits, as upright and opaque RGB."""

import io
import os
import warnings
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps, ImageStat, UnidentifiedImageError

from algebench_widgets.errors import InputError

MAX_IMAGE_BYTES = 25_000_000
MAX_IMAGE_PIXELS = 40_000_000
# Pillow would also open EPS and the like, by handing the file to other programs.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_DARK_PAPER = (24, 24, 24)

ImageSource = str | os.PathLike[str] | bytes | bytearray | memoryview | Image.Image
# Pillow's eight numbers of a perspective: from a pixel of the result to shares of the source.
Warp = tuple[float, ...]


class ImageError(InputError):
    """A picture is missing, damaged, too large or not a picture at all."""


def load_image(source: ImageSource) -> Image.Image:
    """The picture as it is measured: RGB, turned as its EXIF data says, on opaque paper."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = source if isinstance(source, Image.Image) else _open(_read(source))
        _check_size(*image.size)
        image.load()
        if image is source or image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
            image = ImageOps.exif_transpose(image)  # always a copy, which the caller cannot change
        return _opaque(image)
    except ImageError:
        raise
    except Image.DecompressionBombError as error:
        raise ImageError(_TOO_MANY_PIXELS) from error
    except UnidentifiedImageError as error:
        raise ImageError(
            "This file is not a picture that can be read. Use PNG, JPEG, WebP, GIF, BMP or TIFF."
        ) from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise ImageError(f"The picture is damaged: {error}.") from error


def straightened(image: Image.Image, warp: Warp, size: tuple[int, int]) -> Image.Image:
    source = image.reduce(max(1, max(image.size) // max(size)))
    scaled = np.multiply(warp, np.repeat([source.width, source.height, 1], [3, 3, 2])).tolist()
    paper = tuple(ImageStat.Stat(source).median)
    return source.transform(
        size, Image.Transform.PERSPECTIVE, scaled, Image.Resampling.BICUBIC, fillcolor=paper
    )


_TOO_MANY_PIXELS = (
    f"The picture has over {MAX_IMAGE_PIXELS // 10**6} megapixels. Crop or shrink it."
)


def _read(source: object) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    elif isinstance(source, str | os.PathLike):
        data = _read_file(Path(source).expanduser())
    else:
        raise ImageError(f"Expected a path, bytes or a PIL image, not {type(source).__name__}.")
    if len(data) > MAX_IMAGE_BYTES:
        raise ImageError(f"The picture is over {MAX_IMAGE_BYTES // 10**6} MB. Crop or shrink it.")
    return data


def _read_file(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise ImageError(f"There is no picture file at {path}.")
        with path.open("rb") as file:
            return file.read(MAX_IMAGE_BYTES + 1)
    except OSError as error:
        raise ImageError(f"Cannot read {str(path)[:200]}: {error.strerror}.") from error


def _open(data: bytes) -> Image.Image:
    Image.init()
    return Image.open(io.BytesIO(data), formats=[name for name in _FORMATS if name in Image.OPEN])


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_IMAGE_PIXELS:
        raise ImageError(_TOO_MANY_PIXELS)
    if width * height == 0:
        raise ImageError("The picture is empty.")


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I") or image.mode == "F":  # deeper than 8 bits, which convert() clips
        levels = np.nan_to_num(np.asarray(image, dtype=np.float32)).clip(0)
        return Image.fromarray((levels * (255 / (levels.max() or 1))).astype(np.uint8)).convert(
            "RGB"
        )
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    layer = image if image.mode == "RGBA" else image.convert("RGBA")
    paper = Image.new("RGB", layer.size, _DARK_PAPER if _drawn_for_dark_page(layer) else "white")
    paper.paste(layer, mask=layer)
    return paper


def _drawn_for_dark_page(layer: Image.Image) -> bool:
    """Whether a mostly transparent picture has white ink and no black."""
    alpha = layer.getchannel("A")
    solid = alpha.point(lambda level: 255 * (level > 127))
    shades = layer.convert("L").histogram(mask=solid)
    is_line_art = sum(shades) < 0.3 * layer.width * layer.height
    return is_line_art and sum(shades[200:]) > 0 and sum(shades[:60]) < 0.02 * sum(shades)
