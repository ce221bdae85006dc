"""The copy of a picture that is shown, saved and sent: modest in size, and with no metadata."""

import base64
import io

from PIL import Image, ImageStat

from algebench_widgets.graphs.image import load_image
from algebench_widgets.records import Record

LONGEST_SIDE = 1600
SHORTEST_SENT = 768  # the longer side of a picture for a model, which reads small print badly

_LARGEST_LOSSLESS = 200_000  # bytes
_DARK_BELOW = 110  # of 255


class Picture(Record, frozen=True):
    webp: bytes
    is_dark: bool

    @classmethod
    def of(cls, image: Image.Image) -> "Picture":
        small = _with_longest_side(image, min(max(image.size), LONGEST_SIDE))
        data = _encoded(small, "WEBP", lossless=True, method=1, quality=25)
        if len(data) > _LARGEST_LOSSLESS:
            data = _encoded(small, "WEBP", quality=88, method=2)
        return cls(data, ImageStat.Stat(small.convert("L")).median[0] < _DARK_BELOW)

    def image(self) -> Image.Image:
        return load_image(self.webp)

    def url(self) -> str:
        return _url("webp", self.webp)

    def url_for_model(self) -> str:
        """As PNG, which every server reads, unless it is a photograph that PNG would bloat."""
        image = self.image()
        image = _with_longest_side(image, min(max(*image.size, SHORTEST_SENT), LONGEST_SIDE))
        data = _encoded(image, "PNG")
        if len(data) > 5 * _LARGEST_LOSSLESS:
            return _url("jpeg", _encoded(image, "JPEG", quality=90))
        return _url("png", data)


def _with_longest_side(image: Image.Image, length: int) -> Image.Image:
    width, height = (max(1, round(side * length / max(image.size))) for side in image.size)
    resized = image.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2)
    resized.info = {}
    return resized


def _encoded(image: Image.Image, kind: str, **options: int) -> bytes:
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def _url(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
