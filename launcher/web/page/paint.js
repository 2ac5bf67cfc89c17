// Paints the strokes that strokes.py lists. Their y points up, and the canvas's down.

const FAMILY = '"DejaVu Sans", "Segoe UI", "Helvetica Neue", system-ui, sans-serif';
const CAPITAL_HEIGHT = 0.72, LINE_HEIGHT = 1.35; // times the font's size
const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d", { alpha: false });
const ruler = document.createElement("canvas").getContext("2d");
const bitmaps = new Map();
let camera;

const fontOf = (size, bold) => `${bold ? "bold " : ""}${size}px ${FAMILY}`;
const inkOf = ([r, g, b, a]) => `rgba(${r},${g},${b},${a / 255})`;
const pointAt = (x, y) => [camera.x + x * camera.zoom, canvas.height - camera.y - y * camera.zoom];
const borderOf = (outline) => Math.max(1, Math.round(outline * camera.zoom));

function measure(text, size, bold) {
  ruler.font = fontOf(size, bold);
  return ruler.measureText(text).width;
}

// On whole pixels, so that neighbours leave no seam.
function boxAt(x, y, width, height) {
  const [x1, y1] = pointAt(x, y).map(Math.round), [x2, y2] = pointAt(x + width, y + height).map(Math.round);
  const sideOf = (pixels, units) => Math.max(Math.abs(pixels), units ? 1 : 0);
  return [Math.min(x1, x2), Math.min(y1, y2), sideOf(x2 - x1, width), sideOf(y2 - y1, height)];
}

// As large as its room allows, with one pixel for each of the screen's.
function fitCanvas(proportion) {
  const room = canvas.parentNode.getBoundingClientRect(), density = devicePixelRatio;
  const width = Math.max(1, Math.floor(Math.min(room.width, room.height * proportion) * density));
  const height = Math.max(1, Math.round(width / proportion));
  const margin = (spare) => `${Math.round(spare / 2) / density}px`;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  Object.assign(canvas.style, {
    width: `${width / density}px`,
    height: `${height / density}px`,
    left: margin(room.width * density - width),
    top: margin(room.height * density - height),
  });
}

function bitmapOf(path) {
  if (!bitmaps.has(path)) {
    bitmaps.set(path, null);
    createImageBitmap(new Blob([files.readFile(path)]), { colorSpaceConversion: "none" })
      .then((bitmap) => bitmaps.set(path, bitmap), () => front.cannot_decode(path))
      .then(repaint);
  }
  return bitmaps.get(path);
}

const STROKES = {
  view(view, clip) {
    pen.restore();
    pen.save();
    camera = { x: 0, y: 0, zoom: 1 };
    pen.beginPath();
    pen.rect(...boxAt(clip.x, clip.y, clip.width, clip.height));
    pen.clip();
    camera = view;
  },

  rect(color, x, y, width, height, radius, outline) {
    const [left, top, across, down] = boxAt(x, y, width, height);
    pen.fillStyle = inkOf(color);
    if (radius <= 0 && outline <= 0) return pen.fillRect(left, top, across, down);
    const corner = Math.max(0, radius * camera.zoom), border = borderOf(outline);
    pen.beginPath();
    pen.roundRect(left, top, across, down, corner);
    if (outline > 0 && 2 * border < Math.min(across, down)) {
      const inner = Math.max(0, corner - border);
      pen.roundRect(left + border, top + border, across - 2 * border, down - 2 * border, inner);
    }
    pen.fill("evenodd");
  },

  circle(color, x, y, radius, outline) {
    const outer = Math.max(0, radius * camera.zoom), inner = outer - borderOf(outline);
    pen.fillStyle = inkOf(color);
    pen.beginPath();
    pen.arc(...pointAt(x, y), outer, 0, 2 * Math.PI);
    if (outline > 0 && inner > 0) pen.arc(...pointAt(x, y), inner, 0, 2 * Math.PI);
    pen.fill("evenodd");
  },

  line(color, start, end, width) {
    const [x1, y1] = pointAt(...start), [x2, y2] = pointAt(...end);
    Object.assign(pen, { strokeStyle: inkOf(color), lineWidth: Math.max(1, width * camera.zoom), lineCap: "round" });
    pen.beginPath();
    pen.moveTo(x1, y1);
    pen.lineTo(x2 + 0.001, y2); // a line with no length is still a dot
    pen.stroke();
  },

  polygon(color, points) {
    pen.fillStyle = inkOf(color);
    pen.beginPath();
    for (const point of points) pen.lineTo(...pointAt(...point));
    pen.fill();
  },

  text(color, x, y, size, bold, align, lines) {
    const [left, middle] = pointAt(x, y).map(Math.round);
    Object.assign(pen, { fillStyle: inkOf(color), font: fontOf(size, bold), textAlign: align });
    lines.forEach((line, number) => {
      pen.fillText(line, left, middle + Math.round(size * (CAPITAL_HEIGHT / 2 + number * LINE_HEIGHT)));
    });
  },

  caret(color, x, y, [left, bottom, right, top]) {
    const [start, middle] = pointAt(x, y).map(Math.round);
    pen.fillStyle = inkOf(color);
    pen.fillRect(start + left, middle - top, right - left, top - bottom);
  },

  image(path, part, x, y, angle, [width, height, anchor], [flip, opacity, smooth]) {
    const bitmap = bitmapOf(path), left = x - anchor * width, bottom = y - anchor * height;
    if (!bitmap) return;
    const box = boxAt(left, bottom, width, height), mirrored = flip !== width < 0;
    pen.globalAlpha = opacity / 255;
    pen.imageSmoothingEnabled = smooth || box[2] < part[2];
    if (angle || mirrored || height < 0) {
      const across = Math.abs(width) * camera.zoom, down = Math.abs(height) * camera.zoom;
      pen.translate(...pointAt(left + width / 2, bottom + height / 2));
      pen.rotate((-angle * Math.PI) / 180);
      pen.scale(mirrored ? -1 : 1, height < 0 ? -1 : 1);
      pen.drawImage(bitmap, ...part, -across / 2, -down / 2, across, down);
      pen.resetTransform();
    } else {
      pen.drawImage(bitmap, ...part, ...box);
    }
    pen.globalAlpha = 1;
  },
};

function paint(strokes) {
  pen.restore();
  pen.fillStyle = facts.background;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.save();
  for (const [name, ...details] of strokes) STROKES[name](...details);
}
