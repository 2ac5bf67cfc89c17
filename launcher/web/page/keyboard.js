// Sends keys, by Borne's names for them, and typed text.
// Text comes through a field, since accents and a phone's keyboard work only there. That field is
// hidden, except on a touch screen in a game that takes text.

const SIGNS = {
  ",": "Comma", ".": "Period", ";": "Semicolon", ":": "Colon", "!": "Exclamation", "/": "Slash",
  "\\": "Backslash", "-": "Minus", "+": "Plus", "=": "Equal", "'": "Apostrophe", '"': "DoubleQuote",
  "`": "Grave", "[": "BracketLeft", "]": "BracketRight", "(": "ParenLeft", ")": "ParenRight",
  "&": "Ampersand", _: "Underscore", "*": "Asterisk", $: "Dollar", "<": "Less", " ": "Space",
};
const AZERTY_LETTERS = { KeyQ: "a", KeyW: "z", KeyA: "q", KeyZ: "w" }; // by their place on QWERTY
const KEPT_BY_THE_BROWSER = ["F11", "F12"];
const WOULD_LEAVE_OR_EDIT_THE_FIELD = /^(Tab|Backspace|Delete|Enter|Arrow|Page|Home|End)/;
const COMPOSING_KEY_CODE = 229; // what a browser reports while a keyboard is putting a text together
const PADDING = "  "; // always in the field, so that a phone's Backspace has something to erase

const typingField = document.getElementById("typing");
const keysDown = new Map(); // by each key's code: the names that it went down with, and isUsed
let lastFieldText = PADDING;

// Returns a key's names. In a browser's event, `key` is its label and `code` its place on QWERTY.
// The label comes first, as in the window: AZERTY's & is also 1.
function namesOf({ key, code }) {
  const modifier = /^(Shift|Control|Alt)(L|R)/.exec(code);
  if (modifier) {
    const [, name, side] = modifier;
    return [side + name.replace("Control", "Ctrl")];
  }
  if (code === "NumpadEnter") return ["Enter", "NumEnter"];
  if (code.startsWith("Numpad")) {
    const name = key.startsWith("Arrow") ? key.replace("Arrow", "") : code.replace("Numpad", "");
    return [`Num${name}`];
  }
  const label = SIGNS[key] ?? (/^[a-z\d]$/i.test(key) ? key.toUpperCase() : "");
  const qwertyDigit = /^Digit(.)$/.exec(code)?.[1];
  const qwertyLetter = label ? "" : /^Key(.)$/.exec(code)?.[1]; // for another alphabet
  const names = [...new Set([label, qwertyDigit, qwertyLetter].filter(Boolean))];
  if (names.length > 0) return names;
  return [key.length > 1 ? key.replace("Arrow", "") : ""]; // such as "Enter" or "ArrowLeft"
}

// Tells the App the keyboard's layout, if this is one of the four keys whose letters AZERTY swaps.
function noteLayout({ key, code }) {
  if (!(code in AZERTY_LETTERS) || key?.length !== 1) return;
  front.set_keyboard(key.toLowerCase() === AZERTY_LETTERS[code] ? "azerty" : "qwerty");
  wake();
}

// Only Chromium answers, and not inside another site's page. Elsewhere, the keys tell as they come.
function askForLayout() {
  const note = (labels) => noteLayout({ code: "KeyW", key: labels.get("KeyW") });
  navigator.keyboard?.getLayoutMap().then(note, () => {});
}

function tapKey(name) {
  send("KeyDown", { names: [name] });
  send("KeyUp", { names: [name] });
}

function releaseKeys() {
  for (const { names } of keysDown.values()) send("KeyUp", { names });
  keysDown.clear();
}

// Tells whether this is a short cut such as Ctrl-R. It is not if Ctrl is one of the game's keys.
function isShortCut({ key, ctrlKey, altKey, metaKey }) {
  if (metaKey) return true;
  const gameUsesCtrl = ["ControlLeft", "ControlRight"].some((code) => keysDown.get(code)?.isUsed);
  const isAltGr = ctrlKey && altKey; // this is how Windows sends it
  return ctrlKey && !isAltGr && !gameUsesCtrl && key !== "Control";
}

function isForTheBrowser({ key, keyCode, repeat, target }) {
  if (shownDialog() || shownField || target.matches(".field")) return true;
  if (KEPT_BY_THE_BROWSER.includes(key)) return true;
  if (keyCode === COMPOSING_KEY_CODE) return true;
  if (key === "F5") return !lastOutput.uses_f5; // it reloads, unless the game uses it
  return key === "Escape" && repeat; // it is still down from closing a dialog
}

function takeFocus() {
  (shownField ?? typingField).focus({ preventScroll: true });
}

function onKeyDown(event) {
  if (isForTheBrowser(event)) return;
  if (document.activeElement !== typingField) takeFocus();
  if (isShortCut(event)) {
    if (event.key.toLowerCase() === "a" && lastOutput.has_text_field) send("SelectAll");
    return;
  }
  if (!keysDown.has(event.code)) { // else it is only repeating
    noteLayout(event);
    const names = namesOf(event);
    const isUsed = send("KeyDown", { names });
    keysDown.set(event.code, { names, isUsed });
  }
  const { isUsed } = keysDown.get(event.code);
  if (isUsed || WOULD_LEAVE_OR_EDIT_THE_FIELD.test(event.key)) event.preventDefault();
}

function onKeyUp(event) {
  if (event.key === "Meta") releaseKeys(); // macOS tells of no release while Cmd is down
  const down = keysDown.get(event.code);
  if (!down) return;
  keysDown.delete(event.code);
  send("KeyUp", { names: down.names });
}

// Sends what has changed in the field. A phone's keyboard rewrites its word as it goes, so we erase
// back to the first difference, and type again from there.
function onInput(event) {
  if (event.isComposing && typingField.inputMode === "none") return; // only a dead key, so far
  const before = [...lastFieldText];
  const now = [...typingField.value];
  let same = 0;
  while (same < before.length && before[same] === now[same]) same++;
  for (let index = same; index < before.length; index++) tapKey("Backspace");
  for (const character of now.slice(same)) {
    if (character === "\n") tapKey("Enter");
    else send("Typing", { text: character });
  }
  lastFieldText = typingField.value;
  typingField.classList.add("filled");
  if (!event.isComposing) forgetTypedText();
}

// Empties the field, whose text the game has by now. The word may be a secret.
function forgetTypedText() {
  typingField.value = lastFieldText = PADDING;
  typingField.classList.remove("filled");
}

function keepCaretAtTheEnd() {
  const end = typingField.value.length;
  typingField.setSelectionRange(end, end);
}

function onPaste(event) {
  if (shownField) return;
  event.preventDefault();
  if (!shownDialog()) send("Paste", { text: event.clipboardData.getData("text") });
}

// Shows or hides a phone's keyboard, for a game. A phone agrees to show it only during a tap.
function showKeyboard(wanted) {
  const mode = wanted ? "text" : "none";
  // The phone looks at the mode when the field takes the focus, so that must happen anew.
  if (typingField.inputMode !== mode || wanted) typingField.blur();
  typingField.inputMode = mode;
  takeFocus();
}

function listenToKeys() {
  forgetTypedText();
  typingField.hidden = false;
  if (!isInAFrame() || document.hasFocus()) takeFocus(); // inside another page, we wait for a click
  askForLayout();
  addEventListener("focus", askForLayout);
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", onKeyUp);
  addEventListener("paste", onPaste);
  typingField.addEventListener("input", onInput);
  typingField.addEventListener("compositionend", onInput);
  typingField.addEventListener("select", keepCaretAtTheEnd);
  typingField.parentNode.addEventListener("touchend", () => showKeyboard(true));
}
