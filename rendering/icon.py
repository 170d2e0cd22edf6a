"""The site's icon, for a browser's tab and a phone's home screen: one die."""

from io import BytesIO

from PIL import Image, ImageDraw

_SIDE, _DRAWN = 192, 768


def render_icon() -> bytes:
    image = Image.new("RGB", (_DRAWN, _DRAWN), "#2b1c12")
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((140, 140, 628, 628), 90, "#fae7a9")
    for x, y in ((254, 254), (514, 254), (384, 384), (254, 514), (514, 514)):
        pen.circle((x, y), 48, "#1d1208")
    image.resize((_SIDE, _SIDE), Image.Resampling.LANCZOS).quantize(16).save(
        file := BytesIO(), "PNG"
    )
    return file.getvalue()
