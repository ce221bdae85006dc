import io
import struct
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image

from algebench_widgets import InputError, extract_evidence
from algebench_widgets.graphs import load_image
from tests.graphs.generator import Look, Scene, draw_scene, faults, truth_of


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def claiming_size(width, height):
    """A tiny PNG whose header claims another size."""
    png = encoded(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.fixture(scope="module")
def scene():
    scene = Scene((-4, 4, -4, 4))
    scene.draw(lambda x: x / 2 + 1, -3, 2, "open", "closed")
    return scene


def test_a_path_bytes_and_an_image_load_alike(tmp_path):
    image = Image.effect_noise((60, 40), 50).convert("RGB")
    path = tmp_path / "graph.png"
    image.save(path)
    for source in (path, str(path), path.read_bytes(), bytearray(path.read_bytes()), image):
        assert load_image(source).tobytes() == image.tobytes()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "not a picture"),
        (b"x^2 - 1", "not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a picture"),
        (encoded(Image.effect_noise((99, 99), 50))[:2000], "damaged"),
        (encoded(Image.effect_noise((99, 99), 50), "JPEG")[:2000], "damaged"),
        (bytes(25_000_001), "over 25 MB"),
        (claiming_size(8000, 5001), "40 megapixels"),
        (claiming_size(60_000, 60_000), "40 megapixels"),
        (Image.new("RGB", (0, 5)), "empty"),
        ("no-such-graph.png", "no picture file"),
        (".", "no picture file"),
        (42, "not int"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_by_its_cause(source, cause):
    with pytest.raises(InputError, match=cause):
        extract_evidence(source)


def test_sixteen_bit_grey_keeps_its_shades():
    levels = np.array([[0, 32768, 65535]], np.uint16)
    loaded = load_image(encoded(Image.fromarray(levels)))
    assert np.asarray(loaded)[0, :, 0].tolist() == [0, 127, 255]


def test_a_photo_stored_on_its_side_is_read_upright(scene):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    stored = draw_scene(scene, Look()).transpose(Image.Transpose.ROTATE_90)
    evidence = extract_evidence(encoded(stored, "JPEG", exif=exif, quality=90))
    assert faults(truth_of(scene, (1, 1)), evidence.to_dict()) == {}


@pytest.mark.parametrize("ink", ["black", "white"])
def test_ink_on_a_transparent_background_shows(scene, ink):
    drawn = draw_scene(scene, Look(pen="#000000", ink="#000000"))
    layer = Image.new("RGB", drawn.size, ink)
    layer.putalpha(drawn.convert("L").point(lambda level: 255 - level))
    assert faults(truth_of(scene, (1, 1)), extract_evidence(encoded(layer)).to_dict()) == {}
