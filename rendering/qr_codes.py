"""A link as a QR code, for a phone's camera."""

from dataclasses import dataclass
from io import BytesIO

import segno


@dataclass(frozen=True)
class QrCode:
    address: str


def render_qr_code(code: QrCode) -> bytes:
    """A PNG, since a JPEG would blur it."""
    segno.make_qr(code.address).save(file := BytesIO(), kind="png", scale=16)
    return file.getvalue()


def qr_code_svg(address: str) -> str:
    """An element for a page, which takes the size that it is given."""
    return segno.make_qr(address).svg_inline(omitsize=True, light="#fff", svgclass="qr")
