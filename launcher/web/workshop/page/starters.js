// The kinds of project: how one is made, and how its kind is known again. See starters.py.

const LONGEST_PYTHON_NAME = 30;

// Returns the starter whose signs the Python files show most. A zip holds nothing else to tell by.
function starterOf(files) {
  const texts = [...files].filter(([path]) => endingOf(path) === "py").map(([, text]) => text);
  const code = texts.join("\n").replace(/^[ \t]*#.*/gm, "");
  const signsShown = (starter) => starter.signs.filter((sign) => code.includes(sign)).length;
  return facts.starters.reduce((best, next) => (signsShown(next) > signsShown(best) ? next : best));
}

// Returns the folder where the open project keeps such a file, as in "images/", or "".
function folderFor(fileName) {
  const { folders } = starterOf(project.files);
  if (endingOf(fileName) === "mp3" && folders.music) return folders.music;
  return { picture: folders.pictures, sound: folders.sounds, font: folders.fonts }[kindOfFile(fileName)] ?? "";
}

// Makes a name that Python and Borne accept: "Léa - Fusée" gives "lea_fusee".
function pythonName(projectName) {
  const plain = projectName.toLowerCase().replace(/œ/g, "oe").normalize("NFKD").replace(/\p{M}/gu, "");
  const name = (plain.match(/[a-z0-9]+/g) ?? []).join("_");
  const isFree = /^[a-z]/.test(name) && !name.startsWith("test_") && !facts.taken_names.includes(name);
  return (isFree ? name : `my_${name || "project"}`).slice(0, LONGEST_PYTHON_NAME).replace(/_$/, "");
}

// Fills in a template as Python's string.Template does: $name, ${name}, and $$ for a dollar.
function filledIn(template, values) {
  return template.replace(/\$(?:\$|(\w+)|\{(\w+)\})/g, (_all, bare, braced) => values[bare ?? braced] ?? "$");
}

// Returns the files of a new project. Its title stands between quotes in the code.
function filesFrom(starter, projectName, language) {
  const values = { name: pythonName(projectName), title: JSON.stringify(projectName).slice(1, -1) };
  return new Map([[filledIn(starter.file, values), filledIn(starter.words[language].code, values)]]);
}
