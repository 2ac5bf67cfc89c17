// Paints the strokes that strokes.py lists. Their y points up, and the canvas's down.
// The page that uses this gives it `bytesOf`, `cannotDecode` and `repaint`.

const FAMILY = '"DejaVu Sans", "Segoe UI", "Helvetica Neue", system-ui, sans-serif';
// As in the window's shader, these are added to a box's low and high sides before rounding down.
const LOW_EDGE = 0.47;
const HIGH_EDGE = 0.472;
const LARGEST_CUTOUT = 512 * 512; // in pixels: on a larger part, a blurred edge hardly shows
const SLANT = 0.2; // how far italics lean, for each unit of height
const GRADIENT_HEIGHT = 0.4; // times a text's size: so far above the baseline, a gradient starts
const KEPT_PIXELS = 16_000_000; // 64 MB: above this, all the cutouts are dropped

const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d", { alpha: false });
const bitmaps = new Map(); // by each picture's path; null until it is decoded
const cutouts = new Map(); // by a picture's path and a part of it
let cutoutPixels = 0;
let fontCount = 0;
const families = new Map([["", FAMILY]]); // by each font's path; null until it is loaded
let fitted = { x: 0, y: 0, zoom: 1 }; // the camera that shows the whole frame, as large as it fits
let camera; // that of the last "view" stroke

const inkOf = ([r, g, b, a]) => `rgba(${r},${g},${b},${a / 255})`;
// Converts a point of the camera's world to the canvas's pixels.
const pointAt = (x, y) => [camera.x + x * camera.zoom, canvas.height - camera.y - y * camera.zoom];
// Converts an outline's thickness to whole pixels, and never to none.
const borderOf = (outline) => Math.max(1, Math.round(outline * camera.zoom));

// Loads a plugin's font. It gets a name of its own, since two files may be of the same family.
async function loadFont(path) {
  const name = `borne-font-${++fontCount}`;
  document.fonts.add(await new FontFace(name, await bytesOf(path), { weight: "400" }).load());
  families.set(path, `${name}, ${FAMILY}`); // the usual font gives the letters that it lacks
}

// Returns a font's family, or null while it is being loaded. If that fails, it is the usual one.
function familyOf(path) {
  if (!families.has(path)) {
    families.set(path, null);
    loadFont(path)
      .catch(() => {
        families.set(path, FAMILY);
        cannotDecode(path);
      })
      .then(repaint);
  }
  return families.get(path);
}

// Converts a point of the camera's world to whole pixels, rounded as in the window.
function pixelAt(x, y, edge = 0.5) {
  const right = Math.floor(camera.x + x * camera.zoom + edge);
  const up = Math.floor(camera.y + y * camera.zoom + edge);
  return [right, canvas.height - up];
}

// Converts a box to [left, top, width, height] in whole pixels, so that neighbours leave no seam.
function boxAt(x, y, width, height) {
  const [left, bottom] = pixelAt(Math.min(x, x + width), Math.min(y, y + height), LOW_EDGE);
  const [right, top] = pixelAt(Math.max(x, x + width), Math.max(y, y + height), HIGH_EDGE);
  // However thin a side is, it keeps one pixel.
  const across = width ? Math.max(1, right - left) : 0;
  const down = height ? Math.max(1, bottom - top) : 0;
  return [left, bottom - down, across, down];
}

// Gives a picture's middle, width and height in pixels. Upright sides go on whole pixels.
function placeOf(x, y, width, height, angle) {
  if (angle % 90) {
    const middle = pointAt(x + width / 2, y + height / 2);
    return [middle, Math.abs(width) * camera.zoom, Math.abs(height) * camera.zoom];
  }
  const isOnItsSide = angle % 180 !== 0;
  const swing = (height - width) / 2;
  const [left, top, across, down] = isOnItsSide
    ? boxAt(x - swing, y + swing, height, width)
    : boxAt(x, y, width, height);
  const middle = [left + across / 2, top + down / 2];
  return isOnItsSide ? [middle, down, across] : [middle, across, down];
}

// Makes the canvas fill its room, with one pixel for each of the screen's. Returns its CSS size.
function fitCanvas() {
  const room = canvas.parentNode.getBoundingClientRect();
  const density = devicePixelRatio;
  const width = Math.max(1, Math.floor(room.width * density));
  const height = Math.max(1, Math.floor(room.height * density));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  Object.assign(canvas.style, { width: `${width / density}px`, height: `${height / density}px` });
  return { width: Math.max(1, room.width), height: Math.max(1, room.height) };
}

// Returns a picture, or null while it is being decoded. All is painted again once it is ready.
function bitmapOf(path) {
  if (!bitmaps.has(path)) {
    bitmaps.set(path, null);
    bytesOf(path)
      .then((bytes) => createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" }))
      .then((bitmap) => bitmaps.set(path, bitmap), () => cannotDecode(path))
      .then(repaint);
  }
  return bitmaps.get(path);
}

// Gives what to draw a part from: a picture, then left, top, width and height in it.
// Smoothing would blend in a sprite's neighbours on its sheet, so the sprite is first cut out.
function sourceOf(path, bitmap, part, isSmoothed) {
  const [, , width, height] = part;
  const isWhole = width === bitmap.width && height === bitmap.height;
  if (!isSmoothed || isWhole || width * height > LARGEST_CUTOUT || !part.every(Number.isInteger)) {
    return [bitmap, ...part];
  }
  const key = `${path} ${part}`;
  if (!cutouts.has(key)) {
    if (cutoutPixels > KEPT_PIXELS) {
      cutouts.clear();
      cutoutPixels = 0;
    }
    const cutout = Object.assign(document.createElement("canvas"), { width, height });
    cutout.getContext("2d").drawImage(bitmap, ...part, 0, 0, width, height);
    cutouts.set(key, cutout);
    cutoutPixels += width * height;
  }
  return [cutouts.get(key), 0, 0, width, height];
}

// Paints a layout of fitting.js, in the pen's font, with the TextEffects of shapes.py.
function textWithEffects(color, left, middle, { size, widest, pieces }, effects) {
  const { angle, italic, outline, outline_color: outlineColor, gradient, stretch } = effects;
  const widening = stretch ? (stretch * camera.zoom) / widest : 1;
  const slant = italic ? SLANT : 0;
  const paintEach = (method) => {
    for (const [piece, right, down] of pieces) {
      pen.translate(left, middle);
      pen.rotate((-angle * Math.PI) / 180);
      pen.transform(widening, 0, -slant, 1, right * widening, down);
      pen[method](piece, 0, 0);
      pen.resetTransform();
    }
  };
  if (outline) {
    pen.strokeStyle = inkOf(outlineColor);
    pen.lineWidth = 2 * outline * camera.zoom; // the letters then cover the inner half
    pen.lineJoin = "round";
    paintEach("strokeText");
  }
  if (gradient) {
    pen.fillStyle = pen.createLinearGradient(0, -size * GRADIENT_HEIGHT, 0, 0);
    pen.fillStyle.addColorStop(0, inkOf(color));
    pen.fillStyle.addColorStop(1, inkOf(gradient));
  }
  paintEach("fillText");
}

// Paints a field's caret after so many pixels of its text, or a band behind them if all is selected.
function paintCaret(color, left, middle, width, size, isSelected) {
  const [x, up] = [rounded(width), rounded(size * 0.75)];
  const [from, to] = isSelected ? [-3, x + 3] : [x - 1, x + 1];
  pen.fillStyle = inkOf(color);
  pen.fillRect(left + from, middle - up, to - from, 2 * up);
}

// One function for each kind of stroke, under the name that strokes.py gives it.
const STROKES = {
  // Sets the camera for the strokes that follow, and the box outside which they are not painted.
  view(view, clip) {
    pen.restore(); // this is the only way to drop the last clip
    pen.save();
    camera = fitted; // the clip is in the frame's units
    pen.beginPath();
    pen.rect(...boxAt(clip.x, clip.y, clip.width, clip.height));
    pen.clip();
    const { x, y, zoom } = fitted;
    camera = { x: x + view.x * zoom, y: y + view.y * zoom, zoom: view.zoom * zoom };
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

  text(color, x, y, text, [wantedSize, align, bold, room, most], more) {
    const { font = "", smallest = 0, isCentred = false, effects, caret } = more;
    const [pixels, least] = [pixelsOf(wantedSize * camera.zoom), pixelsOf(smallest * camera.zoom)];
    const [family, byLetter, width] = [familyOf(font), font !== "", room * camera.zoom];
    if (!pixels || !family) return;
    const wanted = { text, pixels, least, width, most, align, bold, family, byLetter, isCentred };
    const layout = layoutOf(wanted);
    const { size, pieces } = layout;
    const [left, middle] = pixelAt(x, y);
    if (caret) {
      const [before, caretColor, isSelected] = caret;
      paintCaret(caretColor, left, middle, measure(before, size, bold, family), size, isSelected);
    }
    pen.fillStyle = inkOf(color);
    pen.font = fontOf(size, bold, family);
    pen.textAlign = byLetter ? "left" : align;
    if (effects) return textWithEffects(color, left, middle, layout, effects);
    for (const [piece, right, down] of pieces) pen.fillText(piece, left + right, middle + down);
  },

  image(path, part, x, y, angle, [width, height, anchor], [flip, opacity, smooth]) {
    const bitmap = bitmapOf(path);
    if (!bitmap) return;
    const corner = [x - anchor * width, y - anchor * height];
    const [middle, across, down] = placeOf(...corner, width, height, angle);
    const mirrored = flip !== (width < 0); // a negative width also mirrors it
    pen.globalAlpha = opacity / 255;
    pen.imageSmoothingEnabled = smooth || across < part[2] || down < part[3]; // or it is shrunk
    const source = sourceOf(path, bitmap, part, pen.imageSmoothingEnabled);
    if (angle || mirrored || height < 0) {
      pen.translate(...middle);
      pen.rotate((-angle * Math.PI) / 180);
      pen.scale(mirrored ? -1 : 1, height < 0 ? -1 : 1);
      pen.drawImage(...source, -across / 2, -down / 2, across, down);
      pen.resetTransform();
    } else {
      pen.drawImage(...source, middle[0] - across / 2, middle[1] - down / 2, across, down);
    }
    pen.globalAlpha = 1;
  },
};

// Paints a frame of this size, in the middle of the canvas.
function paint(strokes, [width, height]) {
  const zoom = Math.min(canvas.width / width, canvas.height / height);
  fitted = { x: (canvas.width - width * zoom) / 2, y: (canvas.height - height * zoom) / 2, zoom };
  pen.restore();
  pen.fillStyle = facts.background;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.save();
  for (const [name, ...details] of strokes) STROKES[name](...details);
}
