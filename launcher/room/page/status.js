// Shows the room's Status: in a bar while the round runs, and otherwise on a card.
// All of it goes in as text, never as HTML.

const STRAY_KEY_MS = 700; // a key that comes so soon after the buttons was meant for the game
const CHOOSING = /^(Enter|Pad\d+:a)$/;
const GOING_BACK = /^(Left|Up|Pad\d+:dp(left|up))$/;
const GOING_ON = /^(Right|Down|Tab|Pad\d+:dp(right|down))$/;

let status = { title: "", text: "", details: [], commands: {} };
let place = { name: "", color: "", is_still: false, is_over: false };
let shownCommands = ""; // as JSON, which is easy to compare
let commandsCameAt = 0;

function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text; // or it would be read out again
}

// Where the card goes: alone, beside a finished round, or over one that stands still.
function cardLayout() {
  if (!picture.width) return "alone";
  return place.is_over ? "beside" : place.is_still ? "over" : "";
}

function showStatus() {
  const layout = cardLayout();
  const { title, text, details, commands } = status;
  document.title = title ? `${title} – Borne` : "Borne";
  setText("you", place.name);
  byId("you").style.setProperty("--seat", place.color);
  Object.assign(byId("card"), { className: layout, hidden: !layout || !(text || details.length) });
  setText("game", title);
  setText("text", layout ? text : "");
  byId("text").classList.toggle("count", /^\d$/.test(text));
  setText("news", layout === "alone" ? "" : (!layout && text) || title);
  setText("figures", layout ? "" : details.join("  ·  "));
  byId("details").replaceChildren(...details.map((detail) => newElement("p", detail)));
  document.body.classList.toggle("pauses", "pause" in commands || "resume" in commands);
  showCommands(layout);
}

function newCommand([name, label]) {
  const button = newElement("button", label);
  button.dataset.key = words.enter;
  button.addEventListener("click", () => {
    if (!haveButtonsJustGone()) post("Command", { name });
    if (!hasTouch) takeFocus();
  });
  return button;
}

// A touch screen has Pause among the game's buttons, and a round that stands still needs none.
function showCommands(isOnCard) {
  const needsPause = !isOnCard && !(hasTouch && lastOutput.touch.pause);
  const commands = Object.entries(status.commands).filter(([name]) => name !== "pause" || needsPause);
  const wanted = JSON.stringify([commands, Boolean(isOnCard)]);
  if (wanted === shownCommands) return;
  [shownCommands, commandsCameAt] = [wanted, performance.now()];
  const buttons = commands.map(newCommand);
  byId("commands").replaceChildren(...(isOnCard ? buttons : []));
  byId("bar-commands").replaceChildren(...(isOnCard ? [] : buttons));
  byId("commands").firstChild?.classList.add("chosen");
}

// Lets a key or a pad choose among the card's buttons. Tells whether the key was for them.
function steerCard(key) {
  const buttons = [...byId("commands").children];
  const chosen = buttons.findIndex((button) => button.classList.contains("chosen"));
  const step = GOING_ON.test(key) - GOING_BACK.test(key);
  if (chosen < 0 || !(step || CHOOSING.test(key))) return false;
  if (place.is_over && performance.now() - commandsCameAt < STRAY_KEY_MS) return true;
  if (!step) buttons[chosen].click();
  buttons[chosen].classList.remove("chosen");
  buttons.at((chosen + step) % buttons.length).classList.add("chosen");
  return true;
}

// Lists the game's keys, for a visitor with a keyboard.
function showReminders(reminders) {
  byId("reminders").replaceChildren(...reminders.map(([label, key]) => {
    const reminder = newElement("span", label === key ? "" : label);
    reminder.prepend(newElement("kbd", key));
    return reminder;
  }));
}

function listenToCard() {
  for (const kind of ["pointerdown", "mousedown", "touchend"]) { // these are not for the game
    byId("commands").addEventListener(kind, (event) => event.stopPropagation());
  }
}
