// Keys, by Borne's names, and typed text. Text comes through a hidden field, as accents and phones need.

const SIGNS = {
  ",": "Comma", ".": "Period", ";": "Semicolon", ":": "Colon", "!": "Exclamation", "/": "Slash",
  "\\": "Backslash", "-": "Minus", "+": "Plus", "=": "Equal", "'": "Apostrophe", '"': "DoubleQuote",
  "`": "Grave", "[": "BracketLeft", "]": "BracketRight", "(": "ParenLeft", ")": "ParenRight",
  "&": "Ampersand", _: "Underscore", "*": "Asterisk", $: "Dollar", "<": "Less", " ": "Space",
};
const KEPT_BY_THE_BROWSER = ["F11", "F12"];
const WOULD_LEAVE_OR_EDIT = /^(Tab|Backspace|Delete|Enter|Arrow|Page|Home|End)/;
const PADDING = "  "; // in the field, so that a phone's Backspace has something to erase
const field = document.getElementById("typing");
const keysDown = new Map(); // the names that each went down with
let typed = PADDING;

// Its label comes first, as in the window: AZERTY's & is also 1.
function namesOf({ key, code }) {
  const [, side] = /^(?:Shift|Control|Alt)(L|R)/.exec(code) ?? [];
  if (side) return [side + code.replace(/Left|Right/, "").replace("Control", "Ctrl")];
  if (code.startsWith("Numpad") && key !== "Enter") {
    return [`Num${key.startsWith("Arrow") ? key.slice(5) : code.slice(6)}`];
  }
  const label = SIGNS[key] ?? (/^[a-z\d]$/i.test(key) ? key.toUpperCase() : "");
  const place = /^Digit(.)$/.exec(code)?.[1] ?? (label ? "" : /^Key(.)$/.exec(code)?.[1]);
  const names = [...new Set([label, place].filter(Boolean))];
  return names.length ? names : [key.length > 1 ? key.replace("Arrow", "") : ""];
}

function tap(name) {
  send("KeyDown", { names: [name] });
  send("KeyUp", { names: [name] });
}

function releaseKeys() {
  for (const { names } of keysDown.values()) send("KeyUp", { names });
  keysDown.clear();
}

// Ctrl-R reloads, unless Ctrl is one of the game's keys. On Windows, AltGr comes as Ctrl and Alt.
function isShortCut({ key, ctrlKey, altKey, metaKey }) {
  const isTheGames = ["ControlLeft", "ControlRight"].some((code) => keysDown.get(code)?.isUsed);
  return metaKey || (ctrlKey && !altKey && !isTheGames && key !== "Control");
}

// F5 reloads, unless it is one of the game's keys. An Escape that stays down has closed a dialog.
function isNotForBorne({ key, keyCode, repeat }) {
  if (openDialog() || KEPT_BY_THE_BROWSER.includes(key) || keyCode === 229) return true;
  return (key === "F5" && !front.is_for_game(key)) || (key === "Escape" && repeat);
}

function takeFocus() {
  field.focus({ preventScroll: true });
}

function onKeyDown(event) {
  if (isNotForBorne(event)) return;
  if (document.activeElement !== field) takeFocus();
  if (isShortCut(event)) {
    if (event.key.toLowerCase() === "a" && front.has_text_field()) send("SelectAll");
    return;
  }
  if (!keysDown.has(event.code)) {
    const names = namesOf(event);
    keysDown.set(event.code, { names, isUsed: send("KeyDown", { names }) });
  }
  if (keysDown.get(event.code).isUsed || WOULD_LEAVE_OR_EDIT.test(event.key)) event.preventDefault();
}

function onKeyUp(event) {
  if (event.key === "Meta") releaseKeys(); // macOS has told of no release meanwhile
  const down = keysDown.get(event.code);
  if (keysDown.delete(event.code)) send("KeyUp", { names: down.names });
}

// A phone's keyboard rewrites its word as it goes: what has changed is erased, and typed again.
function onInput(event) {
  if (event.isComposing && field.inputMode === "none") return; // a dead key, so far
  const before = [...typed], now = [...field.value];
  let same = 0;
  while (same < before.length && before[same] === now[same]) same++;
  for (const _erased of before.slice(same)) tap("Backspace");
  for (const text of now.slice(same)) text === "\n" ? tap("Enter") : send("Typing", { text });
  if (!event.isComposing) field.value = PADDING;
  typed = field.value;
}

// A phone only agrees to it during a tap.
function showKeyboard(wanted) {
  const mode = wanted ? "text" : "none", hadFocus = document.hasFocus();
  if (field.inputMode !== mode || wanted) field.blur();
  field.inputMode = mode;
  if (wanted || hadFocus) takeFocus();
}

function listenToKeys() {
  field.value = PADDING;
  field.hidden = false;
  if (window.self === window.top || document.hasFocus()) takeFocus(); // a frame waits for a click
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", onKeyUp);
  field.addEventListener("input", onInput);
  field.addEventListener("compositionend", onInput);
  field.addEventListener("select", () => field.setSelectionRange(field.value.length, field.value.length));
  addEventListener("paste", (event) => {
    event.preventDefault();
    if (!openDialog()) send("Paste", { text: event.clipboardData.getData("text") });
  });
}
