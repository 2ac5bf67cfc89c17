// The bar that says whose project is open, and the dialog that lists every project of this browser.

let projectTitle;
let projectDialog;
let pageTitle;

function startProjectBar() {
  pageTitle = document.title;
  projectTitle = element("strong", { id: "project-name" });
  const download = element("button", { onclick: () => downloadProject(project) }, () => _("Download"));
  document.querySelector("#project-bar").prepend(
    projectTitle,
    element("button", { onclick: showProjectList }, () => _("Projects")),
    element("button", { onclick: chooseProjectFile }, () => _("Open…")),
    download,
  );
  projectDialog = element("dialog", { id: "project-list", ariaLabel: () => _("Projects") });
  document.body.append(projectDialog);
  workshop.addEventListener("project", () => {
    showProjectName();
    download.disabled = !project;
    if (project) projectDialog.close();
  });
}

function showProjectName() {
  projectTitle.textContent = projectTitle.title = project?.name ?? "";
  document.title = project ? `${project.name} – ${pageTitle}` : pageTitle;
  if (project) rememberInTab();
}

// The focus starts on "New project", so that a stray key never opens another pupil's.
async function showProjectList() {
  const rows = (await listProjects()).map(projectRow);
  const startNew = () => {
    projectDialog.close();
    announce("new-project");
  };
  const newButton = element("button", { className: "primary", onclick: startNew }, _("New project"));
  projectDialog.replaceChildren(
    element("h2", {}, _("Which project is yours?")),
    element("div", { className: "buttons" },
      newButton,
      element("button", { onclick: chooseProjectFile }, _("Open a zip or a .py file…")),
      element("button", { onclick: () => projectDialog.close() }, _("Close")),
    ),
    element("ul", {}, ...rows),
    element("p", {}, _("Projects stay in this browser, on this computer. Download yours to take it with you.")),
  );
  if (!projectDialog.open) projectDialog.showModal();
  newButton.focus();
}

function projectRow({ id, name, changed, state }) {
  const button = (label, action) => {
    const onclick = () => attempt(() => action(id, name));
    return element("button", { onclick, ariaLabel: _("{action}: {name}", { action: label, name }) }, label);
  };
  const locale = navigator.language.startsWith(language) ? navigator.language : language;
  const when = new Date(changed).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  const remark = { sound: when, damaged: _("Damaged: you can download what is left."), later: _("It needs a newer workshop.") }[state];
  const onclick = () => attempt(() => openProject(id));
  const opener = element("button", { className: "opener", disabled: state !== "sound", onclick },
    element("strong", {}, name),
    element("small", {}, remark),
  );
  const download = button(_("Download"), async () => downloadProject({ name, files: (await loadProject(id)).files }));
  const remove = button(_("Delete"), askToDeleteProject);
  const actions = {
    sound: [button(_("Rename"), askToRenameProject), button(_("Duplicate"), askToDuplicateProject), download, remove],
    damaged: [download, remove],
    later: [],
  };
  return element("li", { ariaCurrent: id === project?.id }, opener, ...actions[state]);
}

// Asks for a name that no project has, except the one with this id.
async function askForProjectName(question, initial, yesLabel, ownId) {
  const taken = (await listProjects()).filter(({ id }) => id !== ownId).map(({ name }) => name.toLowerCase());
  const problemOf = (name) => (taken.includes(name.toLowerCase()) ? _(PROJECT_RULES.name_taken, { path: name }) : projectNameProblem(name));
  return askText(question, initial, yesLabel, problemOf);
}

async function askToRenameProject(id, name) {
  const newName = await askForProjectName(_("New name for “{name}”", { name }), name, _("Rename"), id);
  if (!newName) return;
  const work = await loadProject(id);
  work.name = newName;
  keepChange(work);
  showProjectName();
  await showProjectList();
}

async function askToDuplicateProject(id, name) {
  const newName = await askForProjectName(_("Name of the copy of “{name}”", { name }), `${name} 2`, _("Duplicate"));
  if (newName) await createProject(newName, (await loadProject(id)).files);
}

async function askToDeleteProject(id, name) {
  if (!(await ask(_("Delete the project “{name}”, with all its files? This cannot be undone.", { name }), _("Delete")))) return;
  await deleteProject(id).finally(showProjectList);
}
