// The open project, and the ways to make, open and change one.
//
// Events on `workshop`: "project" (another one is open, or none), "files" (their list has changed),
// "show" (another file is shown), "text" (the file `detail.path` has changed outside the editor).

const TAB_PROJECT_KEY = "borne-workshop/open";
const MAIN_FILES = ["main.py", "__init__.py"];

// {id, name, files}, or undefined. `files` maps each path to a string, or else to a Uint8Array.
let project;
let shownFile; // a path

function isText(content) {
  return typeof content === "string";
}

// A reload reopens the tab's project. A new tab may be another pupil's, so it asks which one to open.
async function startProjects() {
  startKeeping();
  startProjectBar();
  startFileList();
  startPreview();
  startDropping();
  showProject(undefined, { isRemembered: false });
  const isKept = await checkStorage();
  await storeNotes(takeOverNote).catch(warnOfStorage);
  const { id, path } = JSON.parse(withTabMemory((memory) => memory.getItem(TAB_PROJECT_KEY)) ?? "{}");
  const all = await listProjects();
  if (all.some((listed) => listed.id === id && listed.state === "sound")) {
    await openProject(id, path);
    return;
  }
  const offerProjects = () => (all.length > 0 ? showProjectList() : announce("new-project"));
  if (isKept) await offerProjects();
  else tell(_("This browser is not keeping your work. Download your project before you leave.")).then(offerProjects);
}

// Calls a function with sessionStorage. Where that is forbidden, a reload shows the list of projects.
function withTabMemory(use) {
  try {
    return use(sessionStorage);
  } catch (error) {
    console.warn(error);
  }
}

function rememberInTab() {
  const text = JSON.stringify({ id: project?.id, path: shownFile });
  withTabMemory((memory) => memory.setItem(TAB_PROJECT_KEY, text));
}

// Projects

// Lists the projects as {id, name, changed, state}, the last changed first.
async function listProjects() {
  const stored = await listStoredProjects().catch((error) => {
    warnOfStorage(error);
    return [];
  });
  const unstored = [...unstoredProjects].map(({ id, name, changed }) => ({ id, name, changed, state: "sound" }));
  const byId = new Map([...stored, ...unstored].map((listed) => [listed.id, listed]));
  return [...byId.values()].sort((first, second) => second.changed - first.changed);
}

// Gives a project with all its files, from this tab's memory if it is there.
async function loadProject(id) {
  const inMemory = [project, ...unstoredProjects].find((work) => work?.id === id);
  if (inMemory) return inMemory;
  const stored = await readStoredProject(id);
  if (!stored) throw new Refusal(_("This project has been deleted."));
  const { heading, files, damagedPaths } = stored;
  if (damagedPaths.length > 0) {
    tell(_("The browser has damaged these files, which are left out: {paths}", { paths: damagedPaths.join(", ") }));
  }
  return { id, name: heading?.name, changed: heading?.changed, files, ...bookkeepingFrom(heading?.revision) };
}

async function openProject(id, path) {
  showProject(await loadProject(id), { path });
}

function showProject(work, { path, isRemembered = true } = {}) {
  cancelQuestions();
  project = work;
  shownFile = work?.files.has(path) ? path : firstFileToShow();
  if (isRemembered) rememberInTab();
  for (const type of ["project", "files", "show"]) announce(type);
}

// Makes a project and opens it. If its name is taken, it gets a number.
async function createProject(name, files) {
  const taken = (await listProjects()).map((listed) => listed.name.toLowerCase());
  const wanted = usableProjectName(name);
  let free = wanted;
  for (let number = 2; taken.includes(free.toLowerCase()); number += 1) free = `${wanted} ${number}`;
  const work = { id: randomId(), name: free, files: new Map(files), ...bookkeepingFrom(undefined) };
  keepChange(work, ...work.files.keys());
  await untilKept(work);
  showProject(work);
}

async function deleteProject(id) {
  const unstored = [...unstoredProjects].find((work) => work.id === id);
  unstoredProjects.delete(unstored);
  removeNoteOf(unstored?.writer);
  if (project?.id === id) showProject(undefined);
  await deleteStoredProject(id);
  otherTabs.postMessage("deleted");
}

// Files

function firstFileToShow() {
  const paths = sortedPaths();
  return [...MAIN_FILES, ...paths].find((path) => project?.files.has(path));
}

// Lists the open project's paths: code first, and then the rest, folder by folder.
function sortedPaths() {
  const rank = (path) => 2 * path.includes("/") + !path.endsWith(".py");
  const paths = [...(project?.files.keys() ?? [])];
  return paths.sort((first, second) => rank(first) - rank(second) || first.localeCompare(second));
}

function showFile(path) {
  shownFile = path;
  rememberInTab();
  announce("show");
}

// Changes a file of the open project, or adds it.
function setFile(path, content) {
  if (project.files.get(path) === content) return;
  const isNew = !project.files.has(path);
  project.files.set(path, content);
  keepChange(project, path);
  if (isNew) announce("files");
}

// Adds or replaces a file, which shows only once it is kept. Tells whether its project is still open.
async function bringFile(path, content) {
  const work = project;
  work.files.set(path, content);
  keepChange(work, path);
  if (isText(content)) announce("text", { path });
  await untilKept(work);
  announce("files");
  return work === project;
}

function moveFile(path, newPath) {
  project.files.set(newPath, project.files.get(path));
  project.files.delete(path);
  keepChange(project, path, newPath);
  shownFile = newPath;
  announce("files");
  showFile(newPath);
}

function removeFile(path) {
  project.files.delete(path);
  keepChange(project, path);
  if (shownFile === path) shownFile = firstFileToShow();
  announce("files");
  showFile(shownFile);
}

// Takes the files that another tab has stored in place of the open project's.
function replaceFiles(files) {
  const before = project.files;
  project.files = files;
  const wasShown = shownFile;
  if (!files.has(shownFile)) shownFile = firstFileToShow();
  showProjectName();
  if (files.size !== before.size || [...files.keys()].some((path) => !before.has(path))) announce("files");
  for (const [path, content] of files) {
    if (isText(content) && before.has(path) && before.get(path) !== content) announce("text", { path });
  }
  if (shownFile !== wasShown || !isText(files.get(shownFile))) showFile(shownFile);
}
