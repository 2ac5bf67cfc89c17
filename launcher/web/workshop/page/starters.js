// The kinds of project: how one is made, and how its kind is known again. See starters.py.

const LONGEST_PYTHON_NAME = 30;

// Returns the starter whose signs the Python files show most. A zip holds nothing else to tell by.
function starterOf(files) {
  const texts = [...files].filter(([path]) => /\.py$/i.test(path)).map(([, text]) => text);
  const code = texts.join("\n").replace(/^\s*#.*/gm, "");
  const signsShown = (starter) => starter.signs.filter((sign) => code.includes(sign)).length;
  return facts.starters.reduce((best, next) => (signsShown(next) > signsShown(best) ? next : best));
}

// Returns the folder where the open project keeps such a file, as in "images/", or "".
function folderFor(fileName) {
  const { folders } = starterOf(project.files);
  if (/\.(png|jpe?g|gif|bmp|webp)$/i.test(fileName)) return folders.pictures;
  if (/\.(wav|ogg|mp3)$/i.test(fileName)) return folders.sounds;
  return /\.(ttf|otf)$/i.test(fileName) ? folders.fonts : "";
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
