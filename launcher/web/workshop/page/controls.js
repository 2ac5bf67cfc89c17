// Run and Stop, and the line that says where the keys go.

const COMMAND_KEY = /Mac|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";

function gameHasKeys() {
  return document.activeElement?.tagName === "IFRAME";
}

// On a tablet, the keyboard on the screen goes as the editor loses the focus.
function switchKeys() {
  if (gameHasKeys()) focusEditor();
  else showGameAnd(focusGame);
}

function showGameAnd(action) {
  announce("game-wanted"); // the reference may be over it
  action();
}

// Makes what shows above the game: who has the keys, and the button that hands them over.
function keysSign() {
  const sign = element("span", { role: "status" });
  const action = element("span");
  const button = element("button", { onclick: switchKeys, className: "quiet" }, action, " ", element("kbd", {}, "Ctrl+E"));
  button.addEventListener("mousedown", (event) => event.preventDefault()); // it takes no focus
  const show = () => {
    const holder = gameHasKeys() ? "game" : editorView.dom.contains(document.activeElement) ? "editor" : "";
    const sentence = { game: _("Keys go to the game"), editor: _("Keys go to the code"), "": "" }[holder];
    if (sign.textContent !== sentence) sign.textContent = sentence;
    action.textContent = holder === "game" ? _("Back to the code") : _("Go to the game");
    document.body.dataset.keys = holder;
  };
  // As the frame takes the focus, this window only hears that it has lost it.
  for (const kind of ["focus", "blur"]) addEventListener(kind, () => setTimeout(show), true);
  inEachLanguage(show);
  return element("div", { id: "keys-sign" }, sign, button);
}

function onShortcut(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
  const action = { enter: () => showGameAnd(runProject), e: switchKeys, s: () => {} }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault(); // for Ctrl+S too: all is saved already
  event.stopPropagation();
  if (project && !event.repeat && !document.querySelector("dialog:modal")) action();
}

function startControls() {
  const run = element(
    "button",
    { id: "run", className: "primary", onclick: () => showGameAnd(runProject), "aria-keyshortcuts": "Control+Enter" },
    element("span", { "aria-hidden": "true" }, "▶\ufe0e "),
    () => _("Run"),
    element("kbd", { "aria-hidden": "true" }, () => ` ${COMMAND_KEY}+${_("Enter")}`),
  );
  const stop = element("button", { id: "stop", onclick: () => stopGame() }, () => _("Stop"));
  document.getElementById("game-bar").append(run, stop, keysSign());
  addEventListener("keydown", onShortcut, true);
  workshop.addEventListener("leave-game", focusEditor);
}
