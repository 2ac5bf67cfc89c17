"""Paints a canvas with the page's own script, without the seconds that Python takes to start."""

import base64
from io import BytesIO
from pathlib import Path

import msgspec
from PIL import Image

from launcher import palette
from launcher.contract.drawing import shapes
from launcher.web import strokes

SCRIPTS = [Path(strokes.__file__).parent / "page" / name for name in ("fitting.js", "paint.js")]
SURROUNDINGS = f"""
const facts = {{ background: "{palette.BACKGROUND}" }};
const contents = new Map();
const bytesOf = async (path) => new Uint8Array(contents.get(path));
let repaint;
"""
LOAD = """async ([path, data, isFont]) => {
  contents.set(path, data);
  if (isFont) return loadFont(path);
  await new Promise((done) => { repaint = done; bitmapOf(path); });
}"""
PAINT = """([strokes, width, height]) => {
  Object.assign(canvas, { width, height });
  paint(JSON.parse(strokes), [width, height]);
  return canvas.toDataURL().split(",")[1];
}"""
FIT = """(cases) => cases.map(([text, pixels, width, most, least]) => {
  return fitText(text, pixels, width, most, (line, size) => [...line].length * size / 2, least);
})"""


class PagePainter:
    def __init__(self, browser):
        self._page, self._loaded = browser.new_page(offline=True), set()
        self._page.set_content("<canvas></canvas>")
        scripts = [script.read_text("utf-8") for script in SCRIPTS]
        self._page.add_script_tag(content=SURROUNDINGS + "".join(scripts))

    def __call__(self, canvas):
        for shape in canvas.shapes:
            if isinstance(shape, shapes.Image):
                self._load(shape.look.picture.path, is_font=False)
            elif isinstance(shape, shapes.Text) and shape.font:
                self._load(shape.font.path, is_font=True)
        size = canvas.width, canvas.height
        listed = msgspec.json.encode(strokes.strokes_of(canvas)).decode()
        png = base64.b64decode(self._page.evaluate(PAINT, [listed, *size]))
        return Image.open(BytesIO(png)).convert("RGB")

    def fit(self, cases):
        """Fit texts whose letters are all half as wide as the font's size."""
        return self._page.evaluate(FIT, cases)

    def _load(self, path, is_font):
        if path not in self._loaded:
            self._loaded.add(path)
            self._page.evaluate(LOAD, [str(path), list(path.read_bytes()), is_font])
