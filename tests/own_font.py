"""Builds tiny fonts, whose letters are bars: their pixels can be worked out by hand."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen


def write_font(path, width=400, family="DejaVu Sans", ascent=900, without=()):
    """Write a TTF or an OTF that has "A", "é" and a space. Sizes are in thousandths.

    A letter is `width` wide and 700 tall, stands on the baseline, and has 100 after it. The
    font asks that two "A" be moved closer.
    """
    is_ttf = path.suffix == ".ttf"
    outlines = {}
    for name in (".notdef", "space", "A", "eacute"):
        pen = TTGlyphPen(None) if is_ttf else T2CharStringPen(width + 100, None)
        if name in ("A", "eacute"):
            pen.moveTo((0, 0))
            for corner in [(0, 700), (width, 700), (width, 0)]:
                pen.lineTo(corner)
            pen.closePath()
        outlines[name] = pen.glyph() if is_ttf else pen.getCharString()
    builder = FontBuilder(1000, isTTF=is_ttf)
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap({ord(" "): "space", ord("A"): "A", ord("é"): "eacute"})
    if is_ttf:
        builder.setupGlyf(outlines)
    else:
        builder.setupCFF("Bars", {}, outlines, {})
    builder.setupHorizontalMetrics(dict.fromkeys(outlines, (width + 100, 0)))
    builder.setupHorizontalHeader(ascent=ascent, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    builder.setupOS2(sTypoAscender=ascent, usWinAscent=ascent, usWinDescent=200)
    builder.setupPost()
    builder.addOpenTypeFeatures("feature kern { pos A A -200; } kern;")
    for table in without:
        del builder.font[table]
    path.parent.mkdir(parents=True, exist_ok=True)
    builder.save(path)
    return path
