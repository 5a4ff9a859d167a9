# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""Photo files as Pillow and libheif's tools write them."""

import io
import struct
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

import xface


@pytest.fixture
def upright(faces):
    return Image.fromarray(faces.images[0])


def tagged(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return exif


def encode(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def encode_heif(image, folder, *options, orientation=1):
    image.convert("RGB").save(folder / "in.jpg", quality=98, exif=tagged(orientation))
    subprocess.run(["heif-enc", "-q", "90", *options, "-o", "out", "in.jpg"], cwd=folder, check=True)
    return (folder / "out").read_bytes()


def png_chunk(kind, content):
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))


@pytest.fixture
def read(tmp_path):
    """Gives a file's pixels, or the reason why it was skipped."""

    def read(content):
        (tmp_path / "photos").mkdir(exist_ok=True)
        (tmp_path / "photos/Ann.jpg").write_bytes(content)
        loaded = xface.loadFaces(tmp_path / "photos", cropped=True)
        return loaded.images[0] if loaded.images else loaded.skipped[0].reason

    return read


def assert_shows(pixels, image):
    expected = np.asarray(image.convert("L"), int)
    assert np.shape(pixels) == expected.shape, pixels
    assert np.abs(pixels - expected).mean() < 2.5


@pytest.mark.parametrize(
    "kind, mode",
    [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "L"), ("PNG", "RGBA"), ("WEBP", "RGB"), ("TIFF", "RGB")],
)
def test_the_rotation_tag_counts_in_every_format(read, upright, kind, mode):
    for orientation in range(1, 9):
        expected = upright.copy()
        expected.info["exif"] = tagged(orientation).tobytes()
        options = {} if kind == "TIFF" else {"quality": 95}
        content = encode(upright.convert(mode), kind, exif=tagged(orientation), **options)
        assert_shows(read(content), ImageOps.exif_transpose(expected))


def test_the_rotation_tag_counts_wherever_it_stands(read, upright):
    sideways = upright.rotate(90, expand=True)
    jpeg, xmp = encode(sideways, "JPEG", exif=tagged(6), quality=95), b"http://ns.adobe.com/xap/1.0/\0<x/>"
    assert_shows(read(jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(xmp) + 2) + xmp + jpeg[2:]), upright)
    png = encode(sideways, "PNG")
    assert_shows(read(png[:-12] + png_chunk(b"eXIf", tagged(6).tobytes()[6:]) + png[-12:]), upright)


def test_colours_keep_their_order(read, upright, tmp_path):
    red = ImageOps.colorize(upright, "black", "red")
    files = [encode(red, kind, quality=98) for kind in ("JPEG", "PNG", "WEBP", "GIF")]
    for content in [*files, encode(red.convert("CMYK"), "JPEG", quality=98), encode_heif(red, tmp_path)]:
        assert_shows(read(content), red)


@pytest.mark.parametrize("options", [(), ("--avif", "-p", "speed=9")])
def test_heic_and_avif_are_turned_once(read, upright, tmp_path, options):
    content = encode_heif(upright.rotate(90, expand=True), tmp_path, *options, orientation=6)
    assert_shows(read(content), upright)
    assert "damaged" in read(content[:-200])
    if b"irot" not in content:  # Phones give the rotation in both ways, and so does a newer heif-enc
        assert_shows(read(content.replace(b"pixi\0", b"irot\3")), upright)


def test_a_heic_may_link_its_metadata_to_two_images(read, upright, tmp_path):
    """As those of iOS 18 do. The second link takes its room from the file's list of brands."""
    content = bytearray(encode_heif(upright, tmp_path))

    def grow(box, growth):
        at = content.index(box) - 4
        struct.pack_into(">I", content, at, struct.unpack_from(">I", content, at)[0] + growth)

    link = content.index(b"cdsc") + 6
    content[link:link + 2] = b"\0\3\0\x63\0\x64"
    end_of_brands = content.index(b"meta") - 4
    del content[end_of_brands - 4:end_of_brands]
    for box, growth in [(b"cdsc", 4), (b"iref", 4), (b"meta", 4), (b"ftyp", -4)]:
        grow(box, growth)
    assert_shows(read(content), upright)


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_an_animation_gives_its_first_frame(read, upright, kind):
    content = encode(upright, kind, save_all=True, append_images=[ImageOps.invert(upright)], lossless=True)
    assert_shows(read(content), upright)


def test_a_gif_may_be_interlaced_and_any_palette_transparent(read, upright):
    pixels = np.array(upright)
    pixels[:30] = 0
    shown = Image.fromarray(np.where(pixels == 0, 255, pixels).astype(np.uint8))
    paletted = Image.fromarray(pixels).convert("P")
    for content in [
        encode(paletted, "GIF", transparency=0, interlace=True),
        encode(paletted, "GIF", transparency=0, interlace=False),
        encode(paletted, "PNG", transparency=0),
        encode(Image.fromarray(pixels), "PNG", transparency=0),
    ]:
        assert_shows(read(content), shown)


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_a_file_that_is_cut_short_is_reported(read, upright, kind):
    content = encode(upright, kind)
    for size in np.linspace(13, len(content) - 30, 8, dtype=int):
        assert "damaged or cut short" in read(content[:size])


def test_a_huge_size_is_refused_from_the_header(read, upright, tmp_path):
    png = encode(upright, "PNG")
    png = png[:8] + png_chunk(b"IHDR", struct.pack(">II", 16383, 16383) + png[24:29]) + png[33:]
    webp = encode(upright, "WEBP")
    webp = webp[:26] + struct.pack("<HH", 16383, 16383) + webp[30:]
    avif = bytearray(encode_heif(upright, tmp_path, "--avif", "-p", "speed=9"))
    struct.pack_into(">II", avif, avif.index(b"ispe") + 8, 16383, 16383)
    for content in (png, webp, avif):
        assert "16383x16383 are more pixels than the limit" in read(content)
