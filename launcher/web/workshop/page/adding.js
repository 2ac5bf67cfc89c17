// Adds the files that a pupil drops or chooses, where the project's code will look for them.

let dropZone;

function startDropping() {
  dropZone = element("div", { id: "drop-zone", hidden: true }, () => _("Drop pictures, sounds, fonts or maps here, or a project's zip."));
  document.body.append(dropZone);
  // The zone covers the editor and the game's frame, which would each take the drop for themselves.
  const onFiles = (type, react) => {
    const listener = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      react(event);
    };
    addEventListener(type, listener, { capture: true });
  };
  onFiles("dragenter", showDropZone);
  onFiles("dragover", showDropZone);
  onFiles("drop", (event) => {
    dropZone.hidden = true;
    takeFiles([...event.dataTransfer.files]);
  });
  dropZone.ondragleave = dropZone.onpointermove = () => (dropZone.hidden = true);
}

function showDropZone() {
  dropZone.hidden = Boolean(document.querySelector("dialog:modal")); // it could not be reached
}

function chooseFilesToAdd() {
  const accept = Object.values(FILE_KINDS).flat().map((ending) => `.${ending}`).join();
  chooseFiles({ multiple: true, accept }, takeFiles);
}

// A zip opens as a project. So does a .py file, unless a project is in view.
async function takeFiles(chosen) {
  const hasProject = project && !document.querySelector("dialog:modal");
  if (chosen.length === 1 && (!hasProject || endingOf(chosen[0].name) === "zip")) return openProjectFile(chosen[0]);
  if (!hasProject) return tell(_("Open a project first."));
  await attempt(async () => {
    const added = chosen.filter((file) => !project.files.has(placeFor(file.name)));
    refuseIfTooLarge(project.files.size + added.length, chosen.reduce((sum, file) => sum + file.size, 0));
    // Maps come first, since they say where their pictures go.
    const isMap = (file) => kindOfFile(file.name) === "map";
    for (const file of chosen.sort((first, second) => isMap(second) - isMap(first))) {
      const path = await attempt(() => naming(file.name, async () => addFile(file.name, await bytesOf(file))));
      if (path) showFile(path);
    }
  });
}

async function bytesOf(file) {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Refusal(_("It cannot be read. If it is a folder, take the files in it."));
  }
}

// Does something with a file, and names the file if that is refused.
async function naming(name, action) {
  try {
    return await action();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(_("“{name}”: {reason}", { name, reason: error.message })) : error;
  }
}

// Adds a file to the open project, and gives its path, or nothing if the pupil keeps the old one.
async function addFile(name, bytes) {
  if (!kindOfFile(name)) {
    throw new Refusal(_("A game cannot use this kind of file. It takes: {endings}", { endings: Object.values(FILE_KINDS).flat().join(", ") }));
  }
  const wanted = placeFor(name);
  const path = sortedPaths().find((other) => other.toLowerCase() === wanted.toLowerCase()) ?? wanted;
  const content = contentOfFile(path, bytes);
  const isTaken = project.files.has(path);
  const problem = pathProblem(path, sortedPaths().filter((other) => other !== path));
  if (problem) throw new Refusal(problem);
  refuseIfUnfit(project.files, path, content);
  if (isTaken && !(await ask(_("Replace the file “{name}”? This cannot be undone.", { name: path }), _("Replace")))) return undefined;
  return (await bringFile(path, content)) ? path : undefined;
}

// Where files go

// Only a script has folders of its own for pictures, sounds and fonts.
function isScriptProject() {
  return starterOf(project.files).folders.pictures !== "";
}

// Gives the path for a file of this name.
function placeFor(fileName) {
  const name = fileName.normalize();
  const kind = kindOfFile(name);
  const wantedByMap = placeWantedByMap(name);
  if (wantedByMap) return wantedByMap;
  if (!MEDIA_KINDS.includes(kind)) return name.replace(/\.py$/i, ".py");
  return `${folderFor(name)}${assetName(stemOf(name), kind)}.${endingOf(name)}`;
}

// Gives the path at which one of the project's maps or tilesets looks for a file, if one does.
function placeWantedByMap(name) {
  for (const [path, content] of project.files) {
    if (kindOfFile(path) !== "map") continue;
    const text = isText(content) ? content : new TextDecoder().decode(content);
    const named = [...text.matchAll(/\b(?:source|image)"?\s*[=:]\s*"([^"]+)"/g)].map(([, found]) => found.replaceAll("\\/", "/"));
    const wanted = named.find((found) => found.split("/").at(-1) === name && !found.includes(".."));
    if (wanted && !pathProblem(wanted, [])) return path.replace(/[^/]*$/, "") + wanted;
  }
  return undefined;
}

const PYTHON_WORDS = `and as assert async await break class continue def del elif else except finally for from
  global if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/);

// Gives a name that can follow "sounds.": "Fusée 2" becomes "fusee_2", and "1up" "sound_1up".
function assetName(stem, prefix) {
  const plain = stem.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  const name = plain.replace(/[^\p{L}\d]+/gu, "_").replace(/^_|_$/g, "");
  const isUsable = /^\p{L}/u.test(name) && !PYTHON_WORDS.includes(name) && !nameProblem(name);
  return isUsable ? name : `${prefix}_${name}`;
}
