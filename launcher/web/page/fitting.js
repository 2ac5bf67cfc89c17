// Wraps, shrinks and places a text, by the same rules as the window's ui/toolkit/text_fitting.py.
// They are here too because only the browser knows how wide its letters are.

const [SMALLEST, LARGEST] = [4, 400]; // a font's size, in pixels
const SHRINK_AT_MOST = 0.65; // beyond this, a text is cut short instead
const LONGEST_LINE = 300; // characters
const CAPITAL_HEIGHT = 0.72; // times the font's size
const LINE_HEIGHT = 1.35;
const MEASURED_SIZE = 1000; // a letter of a plugin's font is measured at this size, then scaled
const ANCHORS = { left: 0, center: 0.5, right: 1 }; // the share of a text that is left of its x
const KEPT_LAYOUTS = 2000; // above this, all are dropped

const ruler = document.createElement("canvas").getContext("2d"); // only measures texts
const layouts = new Map(); // by all that a layout depends on

const fontOf = (size, bold, family) => `${bold ? "bold " : ""}${size}px ${family}`;

// Rounds as Python does: a half goes to the even number.
function rounded(number) {
  return Math.abs(number % 1) === 0.5 ? 2 * Math.round(number / 2) : Math.round(number);
}

function measure(line, size, bold, family) {
  ruler.font = fontOf(size, bold, family);
  return ruler.measureText(line).width;
}

// Gives the font's size in pixels, or 0 if it would be too small to see.
function pixelsOf(size) {
  return size < SMALLEST ? 0 : Math.min(rounded(size), LARGEST);
}

// Breaks a text into lines that fit, between words where that is possible.
function wrap(text, fits) {
  return text.split("\n").flatMap((paragraph) => {
    if (fits(paragraph)) return [paragraph];
    const lines = [];
    let line = "";
    for (const word of paragraph.split(" ")) {
      if (line && fits(`${line} ${word}`)) {
        line += ` ${word}`;
        continue;
      }
      if (line) lines.push(line);
      line = "";
      for (const letter of fits(word) ? [word] : word) { // a long path is cut anywhere
        if (line && !fits(line + letter)) {
          lines.push(line);
          line = "";
        }
        line += letter;
      }
    }
    return [...lines, line];
  });
}

// Keeps as much of a text's two ends as fits.
function cutShort(text, fits) {
  const letters = [...text];
  const shortened = (length) => {
    if (letters.length <= length) return text;
    const tail = Math.floor(length / 2);
    const start = letters.slice(0, length - 1 - tail).join("");
    return `${start.trimEnd()}…${letters.slice(letters.length - tail).join("").trimStart()}`;
  };
  let [fitting, tooLong] = [0, Math.min(letters.length, LONGEST_LINE) + 1];
  while (tooLong - fitting > 1) {
    const length = Math.ceil((fitting + tooLong) / 2);
    if (fits(shortened(length))) fitting = length;
    else tooLong = length;
  }
  return shortened(Math.max(1, fitting));
}

// Gives the font size and the lines with which a text fits a width and `most` lines.
function fitText(text, pixels, width, most, widthOf, least) {
  if (!width) return [pixels, text.split("\n")];
  const smallest = Math.max(1, least, rounded(pixels * SHRINK_AT_MOST));
  let size = pixels;
  const shouldFit = (line) => (widthOf(line, pixels) * size) / pixels <= width;
  const fits = (line) => widthOf(line, size) <= width;
  const hasTooManyLines = () => [shouldFit, fits].some((rule) => wrap(text, rule).length > most);
  while (size > smallest && hasTooManyLines()) size--;
  const lines = wrap(text, fits);
  if (lines.length <= most) return [size, lines];
  const kept = lines.slice(0, Math.floor(most) - 1);
  let rest = text;
  for (const line of kept) rest = rest.slice(rest.indexOf(line) + line.length);
  return [size, [...kept, cutShort(rest.trim().replaceAll("\n", " "), fits)]];
}

// Lays a text out. Gives its size, its widest line, and its pieces with how far each is right of x
// and below y. A piece is a line, or a letter of a plugin's font. All is in pixels.
function newLayout({ text, pixels, least, width, most, align, bold, family, byLetter, isCentred }) {
  const letterWidth = (letter) => rounded(measure(letter, MEASURED_SIZE, false, family));
  const widthOf = (line, size) => {
    if (!byLetter) return measure(line, size, bold, family);
    return ([...line].reduce((sum, letter) => sum + letterWidth(letter), 0) * size) / MEASURED_SIZE;
  };
  const [size, lines] = fitText(text, pixels, width, Math.max(1, most), widthOf, least);
  const first = isCentred ? (1 - lines.length) / 2 : 0;
  const pieces = lines.flatMap((line, row) => {
    const down = rounded(size * (CAPITAL_HEIGHT / 2 + (first + row) * LINE_HEIGHT));
    if (!byLetter) return [[line, 0, down]];
    let x = -widthOf(line, size) * ANCHORS[align];
    return [...line].map((letter) => {
      const piece = [letter, rounded(x), down];
      x += widthOf(letter, size);
      return piece;
    });
  });
  const widest = Math.max(1, ...text.split("\n").map((line) => widthOf(line, size)));
  return { size, widest, pieces };
}

// Most texts are the same from frame to frame, and are laid out only once.
function layoutOf(wanted) {
  const key = Object.values(wanted).join("\0");
  if (!layouts.has(key)) {
    if (layouts.size >= KEPT_LAYOUTS) layouts.clear();
    layouts.set(key, newLayout(wanted));
  }
  return layouts.get(key);
}
