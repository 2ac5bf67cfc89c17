// What is shown over the game, in HTML: the licences, a file's text to copy, and a passing remark.

const REMARK_TIME = 8000; // ms
const licences = document.getElementById("licences"), handIn = document.getElementById("hand-in");

function openDialog() {
  return document.querySelector("dialog[open]");
}

function showDialog(dialog) {
  dialog.querySelector(".close").textContent = words.close;
  dialog.showModal();
}

function showRemark(text) {
  const remark = Object.assign(document.getElementById("remark"), { textContent: text, hidden: false });
  setTimeout(() => (remark.hidden = true), REMARK_TIME);
}

// A sandbox may forbid downloads, and then does not say that it has refused one.
function mayBeSandboxed() {
  try {
    document.domain = "not a domain"; // always refused, but for another reason in a sandbox
  } catch (error) {
    if (/sandbox/i.test(error.message)) return true;
  }
  return window.self !== window.top;
}

// Says whether the browser surely allows it. If not, the text is also shown.
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  if (!mayBeSandboxed()) return true;
  handIn.querySelector("h2").textContent = name;
  handIn.querySelector("p").textContent = words.hand_in;
  handIn.querySelector("textarea").value = text;
  document.getElementById("copy").textContent = words.copy;
  showDialog(handIn);
  return false;
}

// In a frame, navigator.clipboard needs a permission, and execCommand does not.
function copyText(event) {
  handIn.querySelector("textarea").select();
  if (document.execCommand("copy")) event.target.textContent = words.copied;
}

function showLicences() {
  lookAway();
  showDialog(licences);
}

function listenToDialogs() {
  const about = document.getElementById("about");
  about.hidden = false;
  about.addEventListener("click", showLicences);
  // A click beside a dialog counts as one on it. A drag that selects some text closes nothing.
  licences.addEventListener("click", () => getSelection().isCollapsed && licences.close());
  document.getElementById("copy").addEventListener("click", copyText);
  for (const dialog of [licences, handIn]) {
    dialog.querySelector(".close").addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", takeFocus);
  }
}
