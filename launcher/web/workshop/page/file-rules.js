// What a project may hold: the names of its files, their kinds, their sizes and their encodings.

const MEGABYTE = 1024 * 1024;
const PROJECT_RULES = facts.project_rules; // see project_rules.py

const FILE_KINDS = {
  picture: ["png", "jpg", "jpeg", "gif", "bmp", "webp"],
  sound: ["wav", "ogg", "mp3"],
  font: ["ttf", "otf"],
  map: ["tmx", "tmj", "tsx", "tsj"],
  text: ["py", "txt", "md", "csv", "json", "toml", "po"],
};
const MEDIA_KINDS = ["picture", "sound", "font"];
const FORBIDDEN_SIGNS = new RegExp(PROJECT_RULES.forbidden_sign, "g");

function endingOf(path) {
  return /\.([^./]+)$/.exec(path)?.[1].toLowerCase() ?? "";
}

function stemOf(path) {
  return path.split("/").at(-1).replace(/\.[^.]+$/, "");
}

function kindOfFile(path) {
  return Object.keys(FILE_KINDS).find((kind) => FILE_KINDS[kind].includes(endingOf(path)));
}

// The launcher leaves these out of a hand-in too.
function isClutter(name) {
  return name.startsWith(".") || PROJECT_RULES.clutter.includes(name.toLowerCase());
}

// Says that an amount is over one of the limits, or gives "".
function limitProblem(limit, amount) {
  const [most, message] = PROJECT_RULES.limits[limit];
  return amount > most ? _(message, { most }) : "";
}

// Names

// Says why a file or a folder cannot have a name on every system, or gives "".
function nameProblem(name) {
  for (const [pattern, message] of PROJECT_RULES.bad_names) {
    const found = new RegExp(pattern, "i").exec(name);
    if (found) return _(message, { name, sign: found[0] });
  }
  return "";
}

// A project's name is also that of its zip.
function projectNameProblem(name) {
  return limitProblem("project_name_length", name.length) || nameProblem(name);
}

function usableProjectName(name) {
  const [longest] = PROJECT_RULES.limits.project_name_length;
  const short = [...name.normalize().replace(FORBIDDEN_SIGNS, " ")].slice(0, longest);
  const trimmed = short.join("").replace(/^[. ]+|[. ]+$/g, "");
  return nameProblem(trimmed) ? `${_("Project")} ${trimmed}`.trim() : trimmed;
}

// Says why a path cannot be added to others, or gives "".
function pathProblem(path, others) {
  const names = path.split("/");
  const tooLong = limitProblem("path_length", path.length) || limitProblem("path_depth", names.length);
  const problem = tooLong || names.map(nameProblem).find(Boolean);
  if (problem) return problem;
  const rival = others.find((other) => pathsClash(names, other.split("/")));
  return rival ? _(PROJECT_RULES.name_taken, { path: rival }) : "";
}

// Tells whether two paths cannot both exist on Windows or macOS, which ignore letter case.
function pathsClash(names, otherNames) {
  const index = names.findIndex((name, at) => name !== otherNames[at]);
  if (index < 0 || index === otherNames.length) return true; // a file would also be a folder
  return names[index].toLowerCase() === otherNames[index].toLowerCase();
}

// Sizes

// Counts the bytes that a file has once it is downloaded.
function sizeOf(content) {
  return (isText(content) ? new TextEncoder().encode(content) : content).length;
}

function editorSizeProblem(content) {
  return limitProblem("text_megabytes", sizeOf(content) / MEGABYTE);
}

function sizeOfFiles(files) {
  return [...files.values()].reduce((sum, content) => sum + sizeOf(content), 0);
}

function refuseIfTooLarge(fileCount, byteCount) {
  const problem = limitProblem("files", fileCount) || limitProblem("megabytes", byteCount / MEGABYTE);
  if (problem) throw new Refusal(problem);
}

// Says why the editor cannot hold a text, or gives "".
function textProblem(text) {
  return editorSizeProblem(text) || (text.includes("\0") ? _(PROJECT_RULES.not_a_text) : "");
}

// Refuses to put something in a project's file if its zip could then not be opened.
function refuseIfUnfit(files, path, content) {
  const problem = isText(content) && textProblem(content);
  if (problem) throw new Refusal(problem);
  const after = new Map(files).set(path, content);
  refuseIfTooLarge(after.size, sizeOfFiles(after));
}

function hasPythonFile(paths) {
  return paths.some((path) => endingOf(path) === "py");
}

// Encodings

// Gives what a project holds for a file's bytes: a string if the editor can show it, else the bytes.
function contentOfFile(path, bytes) {
  if (endingOf(path) === "py") return sourceOf(bytes);
  if (editorSizeProblem(bytes) || !["text", "map"].includes(kindOfFile(path))) return bytes;
  const text = decodeText(bytes);
  // XML may name its own encoding, which would no longer be true of the text.
  return textProblem(text) || /^<\?xml[^>]*encoding=.(?!utf-8)/i.test(text) ? bytes : text;
}

// Reads a Python file. It will be saved in UTF-8, so a comment that names an encoding must say so.
function sourceOf(bytes) {
  const declaration = /^((?:[ \t]*(?:#.*)?\r?\n)?[ \t]*#.*?coding[:=][ \t]*)([-\w.]+)/;
  const [, , declared] = declaration.exec(new TextDecoder().decode(bytes.subarray(0, 500))) ?? [];
  const inUtf8 = (all, start, name) => (/^utf-?8$/i.test(name) ? all : `${start}utf-8`);
  const text = decodeText(bytes, declared).replace(declaration, inUtf8);
  const problem = textProblem(text);
  if (problem) throw new Refusal(problem);
  return text;
}

// Reads UTF-16 after its mark, else UTF-8, else an older encoding. Every line then ends in "\n".
function decodeText(bytes, olderEncoding = "windows-1252") {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  const label = olderEncoding.replace(/^latin[-_]/i, "latin").replace("_", "-");
  const text = decodeAs(marked ?? "utf-8", bytes) ?? decodeAs(label, bytes);
  if (text === undefined) throw new Refusal(_("It cannot be read as {encoding}: save it in UTF-8.", { encoding: olderEncoding }));
  return text.replace(/\r\n?/g, "\n");
}

// Gives undefined if the bytes are not in that encoding, or if the browser does not know it.
function decodeAs(encoding, bytes) {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
