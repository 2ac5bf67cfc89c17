// What is shown over the game, in HTML: the licences, a file's text to copy, and a passing remark.

const REMARK_MS = 8000;
const aboutButton = document.getElementById("about");
const licencesDialog = document.getElementById("licences");
const handInDialog = document.getElementById("hand-in");

let remarkTimer;

// Returns the dialog that is open, or null.
function shownDialog() {
  return document.querySelector("dialog[open]");
}

function showDialog(dialog) {
  dialog.querySelector(".close").textContent = words.close;
  dialog.showModal();
}

function showRemark(text) {
  const remark = document.getElementById("remark");
  remark.textContent = text;
  remark.hidden = false;
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(() => (remark.hidden = true), REMARK_MS);
}

// Tells whether this page is shown inside another one.
function isInAFrame() {
  return window.self !== window.top;
}

// Tells whether the page may be in a sandbox, which can refuse a download without saying so.
function mayBeSandboxed() {
  try {
    document.domain = "not a domain"; // always refused, but for another reason in a sandbox
  } catch (error) {
    if (/sandbox/i.test(error.message)) return true;
  }
  return isInAFrame();
}

// Downloads a text as a file, and tells whether the browser surely allows that.
// If it may not, the text is also shown, to be copied.
function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = name;
  link.click();
  if (!mayBeSandboxed()) return true;
  handInDialog.querySelector("h2").textContent = name;
  handInDialog.querySelector("p").textContent = words.hand_in;
  handInDialog.querySelector("textarea").value = text;
  document.getElementById("copy").textContent = words.copy;
  showDialog(handInDialog);
  return false;
}

function copyText(event) {
  handInDialog.querySelector("textarea").select();
  // In a frame, navigator.clipboard needs a permission, and execCommand does not.
  if (document.execCommand("copy")) event.target.textContent = words.copied;
}

// Shows or hides the ©. At a finger's size, it only has room on the first screen.
function offerLicences(isOffered) {
  aboutButton.hidden = !isOffered;
}

function showLicences() {
  pauseAndSave();
  showDialog(licencesDialog);
}

function listenToDialogs() {
  aboutButton.addEventListener("click", showLicences);
  // A click on the licences, or beside them, closes them. A drag that selects some text does not.
  licencesDialog.addEventListener("click", () => {
    if (getSelection().isCollapsed) licencesDialog.close();
  });
  document.getElementById("copy").addEventListener("click", copyText);
  for (const dialog of [licencesDialog, handInDialog]) {
    dialog.querySelector(".close").addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", takeFocus);
  }
}
