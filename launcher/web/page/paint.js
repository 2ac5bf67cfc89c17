// Paints the strokes that strokes.py lists. Their y points up, and the canvas's down.

const FAMILY = '"DejaVu Sans", "Segoe UI", "Helvetica Neue", system-ui, sans-serif';
// These two are times the font's size, and are the same as in the window.
const CAPITAL_HEIGHT = 0.72;
const LINE_HEIGHT = 1.35;

const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d", { alpha: false });
const ruler = document.createElement("canvas").getContext("2d"); // only measures texts
const bitmaps = new Map(); // by each picture's path; null until it is decoded
let camera; // that of the last "view" stroke

const fontOf = (size, bold) => `${bold ? "bold " : ""}${size}px ${FAMILY}`;
const inkOf = ([r, g, b, a]) => `rgba(${r},${g},${b},${a / 255})`;
// Converts a point of the camera's world to the canvas's pixels.
const pointAt = (x, y) => [camera.x + x * camera.zoom, canvas.height - camera.y - y * camera.zoom];
// Converts an outline's thickness to whole pixels, and never to none.
const borderOf = (outline) => Math.max(1, Math.round(outline * camera.zoom));

function measure(text, size, bold) {
  ruler.font = fontOf(size, bold);
  return ruler.measureText(text).width;
}

// Converts a box to [left, top, width, height] in whole pixels, so that neighbours leave no seam.
function boxAt(x, y, width, height) {
  const [x1, y1] = pointAt(x, y).map(Math.round);
  const [x2, y2] = pointAt(x + width, y + height).map(Math.round);
  // However thin a side is, it keeps one pixel.
  const sideOf = (pixels, units) => Math.max(Math.abs(pixels), units ? 1 : 0);
  return [Math.min(x1, x2), Math.min(y1, y2), sideOf(x2 - x1, width), sideOf(y2 - y1, height)];
}

// Makes the canvas as large as its room allows, with one pixel for each of the screen's.
function fitCanvas(proportion) {
  const room = canvas.parentNode.getBoundingClientRect();
  const density = devicePixelRatio;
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

// Returns a picture, or null while it is being decoded. All is painted again once it is ready.
function bitmapOf(path) {
  if (!bitmaps.has(path)) {
    bitmaps.set(path, null);
    createImageBitmap(new Blob([files.readFile(path)]), { colorSpaceConversion: "none" })
      .then((bitmap) => bitmaps.set(path, bitmap), () => front.cannot_decode(path))
      .then(repaint);
  }
  return bitmaps.get(path);
}

// One function for each kind of stroke, under the name that strokes.py gives it.
const STROKES = {
  // Sets the camera for the strokes that follow, and the box outside which they are not painted.
  view(view, clip) {
    pen.restore(); // this is the only way to drop the last clip
    pen.save();
    camera = { x: 0, y: 0, zoom: 1 }; // the clip is in pixels already
    pen.beginPath();
    pen.rect(...boxAt(clip.x, clip.y, clip.width, clip.height));
    pen.clip();
    camera = view;
  },

  rect(color, x, y, width, height, radius, outline) {
    const [left, top, across, down] = boxAt(x, y, width, height);
    pen.fillStyle = inkOf(color);
    if (radius <= 0 && outline <= 0) return pen.fillRect(left, top, across, down);
    const corner = Math.max(0, radius * camera.zoom);
    const border = borderOf(outline);
    pen.beginPath();
    pen.roundRect(left, top, across, down, corner);
    if (outline > 0 && 2 * border < Math.min(across, down)) {
      const inner = Math.max(0, corner - border);
      pen.roundRect(left + border, top + border, across - 2 * border, down - 2 * border, inner);
    }
    pen.fill("evenodd"); // an inner shape makes a hole
  },

  circle(color, x, y, radius, outline) {
    const outer = Math.max(0, radius * camera.zoom);
    const inner = outer - borderOf(outline);
    pen.fillStyle = inkOf(color);
    pen.beginPath();
    pen.arc(...pointAt(x, y), outer, 0, 2 * Math.PI);
    if (outline > 0 && inner > 0) pen.arc(...pointAt(x, y), inner, 0, 2 * Math.PI);
    pen.fill("evenodd");
  },

  line(color, start, end, width) {
    const [x1, y1] = pointAt(...start);
    const [x2, y2] = pointAt(...end);
    pen.strokeStyle = inkOf(color);
    pen.lineWidth = Math.max(1, width * camera.zoom);
    pen.lineCap = "round";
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
    pen.fillStyle = inkOf(color);
    pen.font = fontOf(size, bold);
    pen.textAlign = align;
    lines.forEach((line, number) => {
      const baseline = middle + Math.round(size * (CAPITAL_HEIGHT / 2 + number * LINE_HEIGHT));
      pen.fillText(line, left, baseline);
    });
  },

  caret(color, x, y, [left, bottom, right, top]) {
    const [start, middle] = pointAt(x, y).map(Math.round);
    pen.fillStyle = inkOf(color);
    pen.fillRect(start + left, middle - top, right - left, top - bottom);
  },

  image(path, part, x, y, angle, [width, height, anchor], [flip, opacity, smooth]) {
    const bitmap = bitmapOf(path);
    if (!bitmap) return;
    const left = x - anchor * width;
    const bottom = y - anchor * height;
    const box = boxAt(left, bottom, width, height);
    const mirrored = flip !== (width < 0); // a negative width also mirrors it
    const isShrunk = box[2] < part[2]; // these are the two widths
    pen.globalAlpha = opacity / 255;
    pen.imageSmoothingEnabled = smooth || isShrunk;
    if (angle || mirrored || height < 0) {
      const across = Math.abs(width) * camera.zoom;
      const down = Math.abs(height) * camera.zoom;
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
