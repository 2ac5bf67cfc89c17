// Keeps the project's files, has the browser decode each content once, and gives them to Python.

// How each kind of file starts. A browser reads more kinds, which the desktop would then refuse.
const PICTURE_START = /^(\x89PNG|\xff\xd8\xff|GIF8|BM|RIFF....WEBP)/s;
const FONT_START = /^(\0\x01\0\0|true|OTTO)/;
const SOUND_START = /^(RIFF....WAVE|OggS|ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb])/s;

const projectFiles = new Map(); // by each path in the project: see decoded
let projectFolder; // where Python has them
let contentCount = 0;

// Reads a picture's size without decoding its pixels, which may be too many.
async function sizeOfPicture(blob) {
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(blob);
  });
  const image = new Image();
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src: reader.result }));
  return [image.naturalWidth, image.naturalHeight];
}

// Returns the lowest and the average opacity of a picture's pixels, from 0 to 255.
function opacityOf(bitmap) {
  const { width, height } = bitmap;
  const sheet = Object.assign(document.createElement("canvas"), { width, height });
  const reader = sheet.getContext("2d", { willReadFrequently: true });
  reader.drawImage(bitmap, 0, 0);
  const { data } = reader.getImageData(0, 0, width, height);
  let lowest = 255;
  let sum = 0;
  for (let index = 3; index < data.length; index += 4) {
    lowest = Math.min(lowest, data[index]);
    sum += data[index];
  }
  return [lowest, Math.floor(sum / (width * height))];
}

// The browser turns a photo upright, as the desktop does.
async function decodePicture(data) {
  const limits = facts.picture_limits;
  if (data.length > limits.bytes) return { picture: "too large" };
  const blob = new Blob([data]);
  const [width, height] = await sizeOfPicture(blob);
  if (width * height > limits.pixels || Math.max(width, height) > limits.side) {
    return { picture: "too large" };
  }
  const bitmap = await createImageBitmap(blob, { colorSpaceConversion: "none" });
  return { bitmap, picture: [bitmap.width, bitmap.height, opacityOf(bitmap)] };
}

async function decodeFont(data, number) {
  const face = await new FontFace(`project-font-${number}`, data, { weight: "400" }).load();
  document.fonts.add(face);
  return { face };
}

// Gives a file's bytes and a new number, with its bitmap and measures or its font, if it is one.
// What the browser refuses has neither, and media.py says so to the line that uses it.
async function decoded(content) {
  const data = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const start = String.fromCharCode(...data.subarray(0, 12));
  const file = { data, number: ++contentCount, isSound: SOUND_START.test(start) };
  const decode = PICTURE_START.test(start) ? decodePicture : FONT_START.test(start) && decodeFont;
  return decode ? { ...file, ...(await decode(data, file.number).catch(() => ({}))) } : file;
}

// Takes the files that have changed, by path. One that is deleted has no content. Nothing is run.
ANSWERS.files = async ({ changes }) => {
  const decodeChange = async ([path, content]) => [path, content === null ? null : await decoded(content)];
  for (const [path, file] of await Promise.all([...changes].map(decodeChange))) {
    if (file) projectFiles.set(path, file);
    else projectFiles.delete(path);
  }
};

let placedFiles = new Map(); // those of the last run, by their whole path

// Drops what paint.js and sound.js hold of the last run. A sound that has not changed stays decoded.
function forgetPlacedFiles(nextFiles) {
  for (const [path, file] of placedFiles) {
    bitmaps.delete(path);
    families.delete(path);
    if (nextFiles.get(path) !== file) buffers.delete(path);
    if (file.face && ![...nextFiles.values()].includes(file)) document.fonts.delete(file.face);
  }
  tracks.forEach(silence);
  tracks.clear();
  cutouts.clear();
  cutoutPixels = 0;
}

// Stops the game, and puts the project's files in a new folder for Python.
function placeProject({ id, name }) {
  front.stop();
  projectFolder = front.new_folder(String(id), name);
  const nextFiles = new Map([...projectFiles].map(([path, file]) => [`${projectFolder}/${path}`, file]));
  forgetPlacedFiles(nextFiles);
  placedFiles = nextFiles;
  const media = {};
  for (const [path, { data, number, picture, bitmap, face, isSound }] of placedFiles) {
    putFile(path, data);
    if (bitmap) bitmaps.set(path, bitmap);
    if (face) families.set(path, `${face.family}, ${FAMILY}`);
    if (!path.endsWith(".py")) media[path] = { number, picture, is_font: Boolean(face), is_sound: isSound };
  }
  for (const path of JSON.parse(front.note_media(JSON.stringify(media)))) {
    buffers.set(path, Promise.resolve(null));
  }
}
