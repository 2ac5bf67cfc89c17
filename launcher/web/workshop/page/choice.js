// The screen on which a project starts: a choice of cards, and then the pupil's name.

let choiceDialog;

function startChoice() {
  choiceDialog = element("dialog", { id: "choice", ariaLabel: () => _("New project") });
  document.body.append(choiceDialog);
  workshop.addEventListener("new-project", showChoice);
  workshop.addEventListener("project", () => project && choiceDialog.close());
}

// A choice has what its card shows, a name to suggest, and a function that makes its files.
function teachersChoice({ name, excerpt, zip }) {
  return {
    picture: element("pre", { ariaHidden: "true" }, excerpt),
    title: name,
    sentence: _("Your teacher has prepared these files."),
    name,
    makeFiles: () => filesOfZip(bytesOfBase64(zip)),
  };
}

function startersChoice(starter) {
  const { title, sentence, name } = starter.words[language];
  const picture = starter.picture ? element("img", { src: starter.picture, alt: "" }) : "";
  const makeFiles = (projectName) => filesFrom(starter, projectName, language);
  return { picture, title, sentence, name: name || title, makeFiles };
}

function showChoice() {
  const choices = [...facts.teachers_projects.map(teachersChoice), ...facts.starters.map(startersChoice)];
  const cards = choices.map((choice) =>
    element("button", { onclick: () => askForNames(choice) },
      choice.picture,
      element("strong", {}, choice.title),
      element("span", {}, choice.sentence),
    ),
  );
  const showStored = () => {
    choiceDialog.close();
    showProjectList();
  };
  const switchLanguage = () => {
    setLanguage(otherLanguage());
    showChoice();
  };
  choiceDialog.replaceChildren(
    element("h2", {}, _("What will you make?")),
    element("div", { className: "cards", onkeydown: moveInGrid }, ...cards),
    element("div", { className: "buttons" },
      element("button", { className: "quiet", onclick: switchLanguage }, LANGUAGE_NAMES[otherLanguage()]),
      element("button", { onclick: showStored }, _("Go on with a project")),
      element("button", { onclick: chooseProjectFile }, _("Open a zip or a .py file…")),
      project ? cancelButton() : "",
    ),
  );
  if (!choiceDialog.open) choiceDialog.showModal();
  cards[0].focus();
}

// The project's name starts with the pupil's, since machines are shared and the zip is handed in.
function askForNames(choice) {
  const field = (value) => element("input", { value, autocomplete: "off", spellcheck: false });
  const [firstName, title] = [field(""), field(choice.name)];
  const problem = element("p", { className: "problem", role: "alert" });
  const create = async (event) => {
    event.preventDefault();
    const parts = [firstName.value, title.value].map((text) => text.trim().normalize());
    const name = parts.filter(Boolean).join(" - ");
    problem.textContent = parts[0] ? projectNameProblem(name) : _("Type your first name.");
    if (problem.textContent) return firstName.focus();
    createButton.disabled = true; // a double click must not make two projects
    await attempt(async () => createProject(name, await choice.makeFiles(name)));
    createButton.disabled = false;
    if (!choiceDialog.open) focusEditor();
  };
  const createButton = element("button", { className: "primary", onclick: create }, _("Start"));
  choiceDialog.replaceChildren(
    element("h2", {}, choice.title),
    element("form", { method: "dialog" },
      element("label", {}, _("Your first name"), firstName),
      element("label", {}, _("The name of your project"), title),
      element("p", { className: "remark" }, _("A private window forgets your project when it closes. Download it before you leave.")),
      problem,
      element("div", { className: "buttons" },
        element("button", { type: "button", onclick: showChoice }, _("Back")),
        createButton,
      ),
    ),
  );
  firstName.focus();
}

// Lets the arrow keys go from button to button of a grid.
function moveInGrid(event) {
  const buttons = [...event.currentTarget.children];
  const columns = buttons.filter((button) => button.offsetTop === buttons[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!step) return;
  event.preventDefault();
  buttons[buttons.indexOf(event.target) + step]?.focus();
}

function bytesOfBase64(text) {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
