// The list of the open project's files, with the buttons that add, rename and delete one.

let fileList;

function startFileList() {
  fileList = element("div", { id: "file-list", role: "listbox", ariaLabel: () => _("Files"), onkeydown: moveInFileList });
  const button = (label, action) => element("button", { onclick: () => attempt(action) }, label);
  const forProject = [button(() => _("New file"), askForNewFile), button(() => _("Add files…"), chooseFilesToAdd)];
  const forFile = [button(() => _("Rename"), askToRenameFile), button(() => _("Delete"), askToDeleteFile)];
  const buttons = element("div", { id: "file-buttons" }, ...forProject, ...forFile);
  document.querySelector("#files").prepend(fileList, buttons);
  workshop.addEventListener("files", listFiles);
  workshop.addEventListener("show", () => {
    markShownFile();
    for (const control of forProject) control.disabled = !project;
    for (const control of forFile) control.disabled = !shownFile;
  });
}

function listFiles() {
  const option = (path) => element("div", { role: "option", title: path, onclick: () => showFile(path) }, path);
  const hadFocus = fileList.contains(document.activeElement);
  fileList.replaceChildren(...sortedPaths().map(option));
  markShownFile(hadFocus);
}

// Tab stops once in the list, at the shown file.
function markShownFile(takesFocus = fileList.contains(document.activeElement)) {
  for (const option of fileList.children) {
    const isShown = option.title === shownFile;
    option.ariaSelected = isShown;
    option.tabIndex = isShown ? 0 : -1;
    if (isShown) option.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (isShown && takesFocus) option.focus();
  }
}

function moveInFileList(event) {
  const paths = sortedPaths();
  const at = paths.indexOf(shownFile);
  const [before, after] = [paths[at - 1], paths[at + 1]];
  const steps = { ArrowUp: before, ArrowLeft: before, ArrowDown: after, ArrowRight: after };
  const next = { ...steps, Home: paths[0], End: paths.at(-1) }[event.key];
  const action = next ? () => showFile(next) : { Enter: focusEditor, F2: askToRenameFile, Delete: askToDeleteFile }[event.key];
  if (!action) return;
  event.preventDefault();
  attempt(action);
}

// Says why a file cannot go, if no code is in the paths that are left. Such a zip would not open.
function lastCodeProblem(path, pathsLeft) {
  return endingOf(path) === "py" && !hasPythonFile(pathsLeft) ? _("A project needs at least one Python file.") : "";
}

// Asks for a free path for a file, which is new if `oldPath` is "". It keeps its ending unless given one.
async function askForPath(question, oldPath, yesLabel) {
  const ending = oldPath ? endingOf(oldPath) : "py";
  const lacksEnding = (typed) => ending && /(^|\/)[^./]+$/.test(typed);
  const completed = (typed) => (lacksEnding(typed) ? `${typed}.${ending}` : typed.replace(/\.py$/i, ".py"));
  const problemOf = (typed) => {
    const path = completed(typed);
    const others = sortedPaths().filter((other) => other !== oldPath);
    const kind = kindOfFile(path);
    const holdsText = isText(project?.files.get(oldPath) ?? "");
    const suits = holdsText ? !MEDIA_KINDS.includes(kind) : kind === kindOfFile(oldPath) && endingOf(path) !== "py";
    if (!suits) return _("This ending is that of another kind of file.");
    return pathProblem(path, others) || lastCodeProblem(oldPath, [...others, path]);
  };
  const typed = await askText(question, oldPath, yesLabel, problemOf);
  return typed && completed(typed);
}

async function askForNewFile() {
  refuseIfTooLarge(project.files.size + 1, 0);
  const path = await askForPath(_("Name of the new file, such as enemies.py"), "", _("Create"));
  if (!path) return;
  setFile(path, "");
  showFile(path);
  focusEditor();
}

async function askToRenameFile() {
  const path = shownFile;
  const newPath = await askForPath(_("New name for “{name}”", { name: path }), path, _("Rename"));
  if (newPath && newPath !== path && project?.files.has(path)) moveFile(path, newPath);
}

async function askToDeleteFile() {
  const path = shownFile;
  const problem = lastCodeProblem(path, sortedPaths().filter((other) => other !== path));
  if (problem) throw new Refusal(problem);
  const question = _("Delete the file “{name}”? This cannot be undone.", { name: path });
  if (await ask(question, _("Delete"))) removeFile(path);
}
