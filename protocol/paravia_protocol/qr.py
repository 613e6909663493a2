"""The drawing of a QR code as a picture."""

from paravia_protocol.picture import Cell, Picture, Pigment

BORDER = 2  # modules; the standard's four would not fit in 24 rows, and readers do with two


def qr_picture(text: str, label: str) -> Picture:
    import segno  # most servers run for hours before they need it

    modules = segno.make_qr(text, error="L").matrix_iter(border=BORDER)
    pixels = [[Pigment.SHADE if dark else Pigment.CLOUD for dark in row] for row in modules]
    pixels.append(pixels[0])  # a code's height is odd, and a cell holds two pixels
    rows = (
        tuple(Cell(" ", None, *pair) for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    )
    return Picture(tuple(rows), (label,))
