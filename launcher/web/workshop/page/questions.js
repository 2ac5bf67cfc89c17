// The dialogs that ask or tell the pupil something, and downloads.

// What a pupil asked for cannot be done. Its message says why, in the pupil's language.
class Refusal extends Error {}

// Does something, and tells the pupil if it fails.
async function attempt(action) {
  try {
    return await action();
  } catch (error) {
    if (error instanceof Refusal) return tell(error.message);
    console.error(error);
    return tell(_("The browser could not do this: {reason}", { reason: error?.message }));
  }
}

// Shows a dialog until it is closed. Gives the value of the button that closed it, or "" for Escape.
function showQuestion(text, fields, buttons) {
  const row = element("div", { className: "buttons" }, ...buttons);
  const form = element("form", { method: "dialog" }, element("p", {}, text), ...fields, row);
  const dialog = element("dialog", { className: "question", ariaLabel: text }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

// It does not submit, so that Enter in a field means yes.
function cancelButton(properties) {
  const onclick = (event) => event.target.closest("dialog").close();
  return element("button", { type: "button", onclick, ...properties }, _("Cancel"));
}

async function tell(text) {
  await showQuestion(text, [], [element("button", { autofocus: true }, _("OK"))]);
}

// Answers no to every open question. A yes that was meant for one project must not reach another.
function cancelQuestions() {
  for (const dialog of document.querySelectorAll("dialog.question:has([value=yes])")) dialog.close();
}

// Asks before something is lost. Enter and Escape both mean no.
async function ask(question, yesLabel) {
  // The button may come up under the pointer, in the middle of a double click.
  const ignoreSecondClick = (event) => {
    if (event.detail > 1) event.preventDefault();
  };
  const yes = element("button", { value: "yes", className: "danger", onclick: ignoreSecondClick }, yesLabel);
  return (await showQuestion(question, [], [cancelButton({ autofocus: true }), yes])) === "yes";
}

// Asks for a name, until `problemOf` finds no fault with it. Gives undefined if the pupil cancels.
async function askText(question, initial, yesLabel, problemOf) {
  const field = element("input", { value: initial, ariaLabel: question, autofocus: true, autocomplete: "off" });
  field.spellcheck = false;
  field.autocapitalize = "off";
  const problem = element("p", { className: "problem", role: "alert" });
  const typed = () => field.value.trim().normalize();
  const onclick = (event) => {
    problem.textContent = problemOf(typed());
    if (problem.textContent) {
      event.preventDefault();
      field.focus();
    }
  };
  const yes = element("button", { value: "yes", className: "primary", onclick }, yesLabel);
  const answer = showQuestion(question, [field, problem], [cancelButton(), yes]);
  field.setSelectionRange(initial.lastIndexOf("/") + 1, initial.replace(/\.\w+$/, "").length);
  return (await answer) === "yes" ? typed() : undefined;
}

// Opens the system's choice of files, and gives the chosen ones to a function.
function chooseFiles(properties, take) {
  const input = element("input", { type: "file", hidden: true, ...properties });
  input.oncancel = () => input.remove();
  input.onchange = () => {
    input.remove();
    take([...input.files]);
  };
  document.body.append(input);
  input.click();
}

function offerDownload(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // the browser reads it after the click
}
