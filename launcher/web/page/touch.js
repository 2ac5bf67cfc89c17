// On a touch screen, shows a round's controls as buttons. Each one holds down a key.

// \ufe0e asks for the plain sign, where a phone would show a coloured emoji.
const ARROWS = { Up: "▲", Down: "▼", Left: "◀\ufe0e", Right: "▶\ufe0e" };
const MOST_ON_ONE_SIDE = 8; // a lone player's buttons; if there are more, both sides get some
const BUTTONS_IN_A_CROSS = 6; // so many would fit in the room that it takes
const MOST_IN_A_COLUMN = 6; // on a phone that lies sideways
const SHORT_LABEL = 3; // so many characters fit a square button
const STRAY_TAP_MS = 500;
const sides = [document.getElementById("left"), document.getElementById("right")];

let shownButtons = ""; // as JSON, which is easy to compare
let buttonsWentAt = -Infinity;

// Tells whether a round has just ended, so that a thumb may still be aiming at its buttons.
function haveButtonsJustGone() {
  return performance.now() - buttonsWentAt < STRAY_TAP_MS;
}

// Keeps the browser from adding a mouse click to a touch.
function preventClick(event) {
  if (event.cancelable) event.preventDefault();
}

// Makes a button whose key is down for as long as a finger is on it.
function newButton({ label, key, arrow }) {
  const button = document.createElement("button");
  button.textContent = ARROWS[arrow] ?? label;
  button.className = arrow || (label.length <= SHORT_LABEL ? "short" : "");
  button.tabIndex = -1;
  button.setAttribute("aria-label", label);
  button.addEventListener("pointerdown", (event) => {
    button.releasePointerCapture(event.pointerId); // so that a thumb can slide to the next one
  });
  button.addEventListener("pointerenter", (event) => {
    if (event.pointerType === "mouse" || fingers.has(event.pointerId)) return;
    button.classList.add("down");
    forgetTypedText();
    send("KeyDown", { names: [key] });
  });
  button.addEventListener("pointerleave", () => {
    if (button.classList.contains("down")) send("KeyUp", { names: [key] });
    button.classList.remove("down");
  });
  button.addEventListener("touchend", preventClick); // by then, it may have left the page
  return button;
}

// Makes the Pause button. Unlike the others, it ignores a thumb that slides onto it.
function newPauseButton({ label, key }) {
  const button = document.createElement("button");
  Object.assign(button, { textContent: label, className: "pause", tabIndex: -1 });
  button.addEventListener("pointerdown", () => tapKey(key));
  button.addEventListener("touchend", preventClick);
  return button;
}

// `tallest` is the most rows that the group may have beside the picture.
function addGroup(side, className, buttons, color, tallest = MOST_IN_A_COLUMN) {
  if (buttons.length === 0) return;
  const group = document.createElement("div");
  group.className = `group ${className}`;
  group.style.setProperty("--across", Math.ceil(buttons.length / tallest));
  if (color) group.style.setProperty("--seat", color);
  group.append(...buttons);
  side.append(group);
}

// Removes all the buttons, after letting go of those that are held.
function removeButtons() {
  for (const button of document.querySelectorAll(".keys .down")) {
    button.dispatchEvent(new Event("pointerleave"));
  }
  for (const group of document.querySelectorAll(".keys .group")) group.remove();
}

const crossOf = (keys) => keys.filter((key) => key.arrow).map(newButton);
const actionsOf = (keys) => keys.filter((key) => !key.arrow).map(newButton);

// One player alone has the cross on the left, and the rest on the right.
function addLonePlayer(keys, pauseButton) {
  const [cross, actions] = [crossOf(keys), [...actionsOf(keys), pauseButton]];
  const taken = cross.length > 0 ? BUTTONS_IN_A_CROSS : 0;
  const onTheLeft = actions.length > MOST_ON_ONE_SIDE ? Math.floor((actions.length - taken) / 2) : 0;
  addGroup(sides[0], "cross", cross);
  addGroup(sides[0], "actions", actions.slice(0, onTheLeft), "", MOST_IN_A_COLUMN - taken / 3);
  addGroup(sides[1], "actions", actions.slice(onTheLeft));
}

// Several players have a side each. Pause comes with the last one's buttons.
function addPlayers(seats, pauseButton) {
  for (const [number, { keys, color }] of seats.entries()) {
    const actions = [...actionsOf(keys), ...(number === seats.length - 1 ? [pauseButton] : [])];
    addGroup(sides[number % 2], "actions", actions, color, MOST_IN_A_COLUMN / 2);
    addGroup(sides[number % 2], "cross", crossOf(keys), color);
  }
}

// Lets a finger scroll a side that has more buttons than room.
function allowScrolling() {
  for (const side of sides) side.classList.toggle("scrolls", side.scrollHeight > side.clientHeight);
}

// Shows the buttons for a Touch of ui/events.py, or none if there is no round on screen.
function showTouchKeys({ seats, pause, running, types }) {
  const { classList } = document.querySelector("main");
  if (!pause && classList.contains("running")) buttonsWentAt = performance.now();
  classList.toggle("running", running);
  classList.toggle("types", types);
  classList.toggle("shared", seats.length > 1);
  const wanted = JSON.stringify([seats, pause]);
  if (wanted === shownButtons) return;
  shownButtons = wanted;
  removeButtons();
  if (seats.length > 1) addPlayers(seats, newPauseButton(pause));
  else if (pause) addLonePlayer(seats[0]?.keys ?? [], newPauseButton(pause));
}
