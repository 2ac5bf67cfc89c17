// Downloads a project as a zip, and opens a zip or a .py file as a new project. Nothing is run.

// The zip has the project's name, which `check` and `tournament` show as the pupil's.
function downloadProject({ name, files }) {
  return attempt(async () => offerDownload(`${usableProjectName(name)}.zip`, await writeZip(files)));
}

function chooseProjectFile() {
  chooseFiles({ accept: ".zip,.py" }, ([file]) => openProjectFile(file));
}

function openProjectFile(file) {
  const open = async () => createProject(stemOf(file.name), await filesOfProjectFile(file));
  return attempt(() => naming(file.name, open));
}

async function filesOfProjectFile(file) {
  const ending = endingOf(file.name);
  if (!["zip", "py"].includes(ending)) throw new Refusal(_("Only a zip or a .py file opens as a project."));
  refuseIfTooLarge(1, file.size - MEGABYTE); // a zip also holds its files' names
  const bytes = await bytesOf(file);
  if (ending === "zip") return filesOfZip(bytes);
  const path = `${stemOf(file.name).normalize()}.py`;
  return new Map([[pathProblem(path, []) ? "main.py" : path, contentOfFile(path, bytes)]]);
}

async function filesOfZip(bytes) {
  const all = listZip(bytes);
  const escaping = all.find(({ path }) => /^\/|^\w:|(^|\/)\.\.(\/|$)/.test(path));
  if (escaping) throw new Refusal(_("The path “{path}” leads out of the zip.", { path: escaping.path }));
  const entries = all.filter(({ path }) => !path.endsWith("/") && !path.split("/").some(isClutter));
  refuseIfTooLarge(entries.length, entries.reduce((sum, entry) => sum + entry.size, 0));
  if (!hasPythonFile(entries.map(({ path }) => path))) throw new Refusal(_("It holds no Python file."));

  const wrapper = sharedFolder(entries.map(({ path }) => path));
  const files = new Map();
  for (const entry of entries) {
    const path = entry.path.slice(wrapper.length).replace(/\.py$/i, ".py");
    await naming(path, async () => {
      const problem = pathProblem(path, [...files.keys()]);
      if (problem) throw new Refusal(problem);
      files.set(path, contentOfFile(path, await unpackEntry(bytes, entry)));
    });
  }
  refuseIfTooLarge(files.size, sizeOfFiles(files)); // a text may have grown, now that it is in UTF-8
  return files;
}

// Gives the folders that wrap every path, such as "rendu/jeu/", or "".
function sharedFolder(paths) {
  let folder = paths[0].replace(/[^/]*$/, "");
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}
