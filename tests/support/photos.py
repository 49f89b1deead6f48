"""Makes photos with Pillow, and measures how far a saved one is from what Pillow would make."""

import io
import itertools
import json
import random
import struct
import sys
from pathlib import Path

from PIL import (
    Image,
    ImageChops,
    ImageCms,
    ImageFilter,
    ImageOps,
    ImageStat,
    PngImagePlugin,
)

ORIENTATION = 0x0112


def scene(width, height):
    """Smooth colour that differs in each corner, with grain, so that its file is as large as a photo's."""
    noise = random.Random(1)
    colour = Image.frombytes("RGB", (8, 6), noise.randbytes(8 * 6 * 3)).resize(
        (width, height), Image.Resampling.BICUBIC
    )
    grain = Image.frombytes("L", (width, height), noise.randbytes(width * height))
    return Image.blend(colour, grain.convert("RGB"), 0.08)


def fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


D50 = fixed(0.9642, 1, 0.8249)
# The red, green and blue of Adobe RGB and of Display P3, as seen under D50.
ADOBE_RGB = [(0.6097, 0.3111, 0.0195), (0.2053, 0.6257, 0.0609), (0.1492, 0.0632, 0.7446)]
DISPLAY_P3 = [(0.5151, 0.2412, -0.0011), (0.2920, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841)]
SRGB_CURVE = b"para" + struct.pack(">4xH2x", 3) + fixed(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)


def icc_profile(kinds, tags):
    """`kinds` are its class, its colour space and its connection space."""
    tags = {b"wtpt": b"XYZ \0\0\0\0" + D50, **tags}
    table = struct.pack(">I", len(tags))
    data = b""
    for name, tag in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(data), len(tag))
        data += tag + bytes(-len(tag) % 4)
    size = 128 + len(table) + len(data)
    return struct.pack(">I4xI12s12x4s28x12s48x", size, 0x02400000, kinds, b"acsp", D50) + table + data


def gamma_curve(gamma):
    return b"curv" + struct.pack(">4xIH", 1, round(gamma * 256))


def rgb_profile(primaries, curve):
    tags = {name + b"XYZ": b"XYZ \0\0\0\0" + fixed(*xyz) for name, xyz in zip([b"r", b"g", b"b"], primaries)}
    return icc_profile(b"mntrRGB XYZ ", tags | {name: curve for name in [b"rTRC", b"gTRC", b"bTRC"]})


def press_profile():
    """A table from inks to Lab, with inks far duller than a screen's colours."""
    corners = b""
    for c, m, y, k in itertools.product([0, 1], repeat=4):
        lightness = (95 - 25 * c - 30 * m - 8 * y) * (1 - 0.8 * k)
        corners += bytes([round(lightness * 2.55), 128 - 15 * c + 30 * m - 4 * y, 128 - 20 * c + 35 * y])
    ramp = bytes(range(256))
    table = b"mft1" + struct.pack(">4x3Bx", 4, 3, 2) + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + ramp * 4 + corners + ramp * 3
    return icc_profile(b"prtrCMYKLab ", {b"A2B0": table})


def png_chunks(**chunks):
    info = PngImagePlugin.PngInfo()
    for name, data in chunks.items():
        info.add(name.encode(), data)
    return info


def make_coloured(folder):
    """Each file that describes its colours with chunks has a twin with the same description as an ICC profile."""
    image = scene(120, 80)
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    wide = rgb_profile(ADOBE_RGB, gamma_curve(2.2))
    image.save(folder / "wide.png", icc_profile=wide, exif=exif)
    image.save(folder / "wide.jpg", icc_profile=wide, exif=exif, quality=95, subsampling=0)
    image.convert("L").save(folder / "grey.png", icc_profile=icc_profile(b"mntrGRAYXYZ ", {b"kTRC": gamma_curve(1.4)}))
    image.convert("CMYK").save(folder / "press.jpg", icc_profile=press_profile(), quality=95)
    chromaticities = struct.pack(">8I", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)
    image.save(folder / "gamma.png", pnginfo=png_chunks(gAMA=struct.pack(">I", 66667), cHRM=chromaticities))
    image.save(folder / "gamma-twin.png", icc_profile=rgb_profile(ADOBE_RGB, gamma_curve(1.5)))
    image.save(folder / "p3.png", pnginfo=png_chunks(cICP=bytes([12, 13, 0, 1])))
    image.save(folder / "p3-twin.png", icc_profile=rgb_profile(DISPLAY_P3, SRGB_CURVE))
    image.save(folder / "hdr.png", pnginfo=png_chunks(cICP=bytes([9, 16, 0, 1])))
    image.save(folder / "spoilt-profile.png", icc_profile=wide[:140])


def as_seen(path):
    """The upright picture in sRGB, as Little CMS converts it."""
    image = ImageOps.exif_transpose(Image.open(path))
    if "icc_profile" not in image.info:
        return image.convert("RGB")
    profile = io.BytesIO(image.info["icc_profile"])
    image = image.convert("RGB") if image.mode == "RGBA" else image
    intent = ImageCms.Intent.RELATIVE_COLORIMETRIC
    return ImageCms.profileToProfile(image, profile, ImageCms.createProfile("sRGB"), intent, "RGB")


def make_small(folder):
    image = scene(603, 401)
    image.save(folder / "plain.png")
    image.save(folder / "progressive.jpg", progressive=True, quality=95)
    image.convert("L").save(folder / "grey.jpg", quality=95)
    image.convert("CMYK").save(folder / "cmyk.jpg", quality=95)
    image.convert("P").save(folder / "palette.png")
    image.convert("L").convert("I;16").save(folder / "deep.png")
    image.save(folder / "profiled.jpg", icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[ORIENTATION] = orientation
        image.save(folder / f"turned-{orientation}.jpg", exif=exif, quality=95, subsampling=0)
    image.save(folder / "turned.png", exif=exif)
    half_hidden = Image.new("RGBA", (400, 300), (255, 0, 0, 0))
    half_hidden.paste((0, 0, 255, 255), (0, 0, 200, 300))
    half_hidden.save(folder / "transparent.png")
    Image.new("1", (6000, 5000)).save(folder / "vast.png")
    Image.new("L", (6000, 5000)).save(folder / "vast.jpg")


def make_large(folder):
    image, exif = scene(4000, 3000), Image.Exif()
    exif[ORIENTATION] = 6
    image.save(folder / "large.jpg", exif=exif, quality=92)
    image.save(folder / "large-progressive.jpg", exif=exif, quality=92, progressive=True)
    image.save(folder / "large.png", compress_level=1)


def compare(source, saved, steps):
    expected = as_seen(source)
    for step, value in steps:
        if step == "rotate":
            expected = expected.rotate(-value, expand=True)
        elif step == "crop":
            expected = expected.crop(value)
        elif step == "resize":
            expected = expected.resize(value, Image.Resampling.BILINEAR)
        elif step == "blur":
            expected = expected.filter(ImageFilter.GaussianBlur(value))
        elif step == "grey":
            expected = expected.convert("L", (0.2126, 0.7152, 0.0722, 0)).convert("RGB")
    actual = Image.open(saved)
    facts = {"size": actual.size, "format": actual.format, "hasProfile": "icc_profile" in actual.info}
    facts["colours"] = sorted({pixel[:3] for _, pixel in actual.convert("RGBA").getcolors(1000) or [] if pixel[3] > 0})
    if actual.size == expected.size:
        difference = ImageStat.Stat(ImageChops.difference(expected, as_seen(saved)))
        facts |= {"mean": max(difference.mean), "most": max(high for _, high in difference.extrema)}
    print(json.dumps(facts))


if sys.argv[1] == "compare":
    compare(sys.argv[2], sys.argv[3], json.loads(sys.argv[4]))
else:
    {"small": make_small, "coloured": make_coloured, "large": make_large}[sys.argv[1]](Path(sys.argv[2]))
