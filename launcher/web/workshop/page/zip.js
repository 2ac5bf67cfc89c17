// Reads and writes zips, as PKWARE's APPNOTE.TXT describes them. The browser does the compression.
//
// A zip holds each file after a header, then a directory of all the headers, then an end record
// that says where the directory is. Numbers have 2 or 4 bytes, the lowest first.

const [ZIP_FILE, ZIP_DIRECTORY, ZIP_END] = [0x04034b50, 0x02014b50, 0x06054b50]; // start each part
const [ZIP_STORED, ZIP_DEFLATED] = [0, 8]; // methods
const [ZIP_ENCRYPTED, ZIP_UTF_8] = [0x1, 0x800]; // flags
const ZIP_VERSION = 20;
const ZIP_64 = 0xffffffff; // stands in place of a number that is written elsewhere, in 8 bytes
// Windows names the files of a zip in code page 850, or in 437, which has the same small accents.
const CODE_PAGE_850 =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐" +
  "└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u00ad±‗¾¶§÷¸°¨·¹³²■\u00a0";

// The checksum of each byte, from which that of a file is made.
const CRC_TABLE = Uint32Array.from({ length: 256 }, (_unused, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit += 1) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

function crc32(bytes) {
  let crc = -1;
  for (let at = 0; at < bytes.length; at += 1) crc = CRC_TABLE[(crc ^ bytes[at]) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}

// Writing

const twoBytes = (number) => [number & 0xff, (number >>> 8) & 0xff];
const fourBytes = (number) => [...twoBytes(number), ...twoBytes(number >>> 16)];

// Gives a time as MS-DOS wrote it.
function zipTime(now) {
  const time = (now.getHours() << 11) | (now.getMinutes() << 5) | (now.getSeconds() >> 1);
  const day = (Math.max(now.getFullYear() - 1980, 0) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  return [...twoBytes(time), ...twoBytes(day)];
}

// Gives a Blob of the zip of some files, which map each path to a string or to bytes.
async function writeZip(files) {
  const [parts, directory] = [[], []];
  let offset = 0;
  for (const [path, content] of [...files]) {
    const name = new TextEncoder().encode(path);
    const bytes = isText(content) ? new TextEncoder().encode(content) : content;
    const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("deflate-raw"));
    const packed = await new Response(stream).arrayBuffer();
    const header = [
      ...[ZIP_VERSION, ZIP_UTF_8, ZIP_DEFLATED].flatMap(twoBytes),
      ...zipTime(new Date()),
      ...[crc32(bytes), packed.byteLength, bytes.length].flatMap(fourBytes),
      ...[name.length, 0].flatMap(twoBytes),
    ];
    const start = Uint8Array.of(...fourBytes(ZIP_FILE), ...header, ...name);
    const unused = Array(10).fill(0); // a comment's length, a disk's number, and attributes
    directory.push(...fourBytes(ZIP_DIRECTORY), ...twoBytes(ZIP_VERSION), ...header, ...unused, ...fourBytes(offset), ...name);
    parts.push(start, packed);
    offset += start.length + packed.byteLength;
  }
  const count = twoBytes(parts.length / 2);
  const end = [...[ZIP_END, 0].flatMap(fourBytes), ...count, ...count, ...[directory.length, offset].flatMap(fourBytes), 0, 0];
  return new Blob([...parts, Uint8Array.from(directory), Uint8Array.from(end)], { type: "application/zip" });
}

// Reading

function zipDamage() {
  return new Refusal(_("The zip is damaged or cut short."));
}

function unusualZip() {
  return new Refusal(_("This kind of zip cannot be read. Unpack it, and zip it again."));
}

// Reads the number that is written in `length` bytes.
function numberAt(bytes, at, length) {
  if (at < 0 || at + length > bytes.length) throw zipDamage();
  return bytes.subarray(at, at + length).reduceRight((number, byte) => number * 256 + byte, 0);
}

// Lists what a zip's directory says of each file and folder, without unpacking any.
function listZip(bytes) {
  let end = bytes.length - 22;
  const earliest = end - 0xffff; // a comment may follow the end record
  while (end >= Math.max(earliest, 0) && numberAt(bytes, end, 4) !== ZIP_END) end -= 1;
  if (end < Math.max(earliest, 0)) {
    throw bytes[0] === 0x50 && bytes[1] === 0x4b ? zipDamage() : new Refusal(_("It is not a zip."));
  }
  const entries = [];
  let at = numberAt(bytes, end + 16, 4);
  if (at === ZIP_64) throw unusualZip();
  const directoryEnd = at + numberAt(bytes, end + 12, 4);
  while (at < directoryEnd) {
    const field = (offset, length) => numberAt(bytes, at + offset, length);
    if (field(0, 4) !== ZIP_DIRECTORY) throw zipDamage();
    const name = bytes.subarray(at + 46, at + 46 + field(28, 2));
    const [flags, method, crc] = [field(8, 2), field(10, 2), field(16, 4)];
    const [packedSize, size, offset] = [field(20, 4), field(24, 4), field(42, 4)];
    if (flags & ZIP_ENCRYPTED) throw new Refusal(_("The zip needs a password."));
    if ([packedSize, size, offset].includes(ZIP_64)) {
      throw unusualZip();
    }
    entries.push({ path: pathInZip(name), name, method, crc, packedSize, size, offset });
    at += 46 + name.length + field(30, 2) + field(32, 2);
  }
  if (entries.length !== numberAt(bytes, end + 10, 2)) throw zipDamage();
  return entries;
}

// macOS writes UTF-8 without saying so, and each accent apart from its letter.
function pathInZip(name) {
  const letterOf = (byte) => (byte < 128 ? String.fromCharCode(byte) : CODE_PAGE_850[byte - 128]);
  const text = decodeAs("utf-8", name) ?? Array.from(name, letterOf).join("");
  return text.normalize().replaceAll("\\", "/").replace(/^(\.\/)+(?=.)/, "");
}

// Gives the bytes of one of listZip's entries, which are never more than its `size`.
async function unpackEntry(bytes, { name, method, crc, packedSize, size, offset }) {
  if (![ZIP_STORED, ZIP_DEFLATED].includes(method)) {
    throw unusualZip();
  }
  const nameEnd = offset + 30 + numberAt(bytes, offset + 26, 2);
  const isItsHeader = numberAt(bytes, offset, 4) === ZIP_FILE && bytes.subarray(offset + 30, nameEnd).join() === name.join();
  if (!isItsHeader) throw zipDamage();
  const start = nameEnd + numberAt(bytes, offset + 28, 2);
  const packed = bytes.slice(start, start + packedSize);
  const content = method === ZIP_STORED ? packed : await inflate(packed, size);
  if (content.length !== size || crc32(content) !== crc) throw zipDamage();
  return content;
}

// Unpacks a little at a time, to stop as soon as there is more than the directory has promised.
async function inflate(packed, size) {
  const STEP = 16 * 1024;
  let taken = 0;
  const pull = (source) => (taken < packed.length ? source.enqueue(packed.subarray(taken, (taken += STEP))) : source.close());
  const reader = new ReadableStream({ pull }).pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const content = new Uint8Array(size);
  let filled = 0;
  while (true) {
    const { done, value } = await reader.read().catch(() => Promise.reject(zipDamage()));
    if (done) return content.subarray(0, filled);
    if (filled + value.length > size) {
      await reader.cancel();
      throw new Refusal(_("The zip holds more than it says."));
    }
    content.set(value, filled);
    filled += value.length;
  }
}
