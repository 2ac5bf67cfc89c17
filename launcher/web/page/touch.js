// On a touch screen, shows a round's controls as buttons. Each one holds down a key.

// \ufe0e asks for the plain sign, where a phone would show a coloured emoji.
const ARROWS = { Up: "▲", Down: "▼", Left: "◀\ufe0e", Right: "▶\ufe0e" };
const MOST_LARGE_BUTTONS = 10;
const SMALL_BUTTONS_IN_A_CROSS = 12; // so many would fit in the room that it takes
const leftSide = document.getElementById("left");
const rightSide = document.getElementById("right");
const sides = [leftSide, rightSide];

let hasTouch = matchMedia("(pointer: coarse)").matches;
let shownSeats = "[]"; // as JSON, which is easy to compare

// Makes a button that is down for as long as a finger is on it.
function newButton(label, onPress = () => {}, onRelease = () => {}) {
  const button = document.createElement("button");
  button.textContent = label;
  button.tabIndex = -1;
  button.addEventListener("pointerdown", (event) => {
    button.releasePointerCapture(event.pointerId); // so that a thumb can slide to the next one
  });
  button.addEventListener("pointerenter", (event) => {
    if (event.pointerType === "mouse") return;
    button.classList.add("down");
    onPress();
  });
  button.addEventListener("pointerleave", () => {
    if (button.classList.contains("down")) onRelease();
    button.classList.remove("down");
  });
  return button;
}

function newKeyButton({ label, key, arrow }) {
  const names = [key];
  const onPress = () => send("KeyDown", { names });
  const onRelease = () => send("KeyUp", { names });
  const button = newButton(ARROWS[arrow] ?? label, onPress, onRelease);
  button.setAttribute("aria-label", label);
  button.style.gridArea = arrow;
  return button;
}

// Makes the button that opens the phone's keyboard, for a game that takes text.
function newKeyboardButton() {
  const button = newButton("⌨");
  button.addEventListener("touchend", () => showKeyboard(true));
  return button;
}

function addGroup(side, className, buttons, color) {
  if (buttons.length === 0) return;
  const group = document.createElement("div");
  group.className = className;
  if (color) group.style.setProperty("--seat", color);
  group.append(...buttons);
  side.append(group);
}

// Removes all the buttons, after letting go of those that are held.
function removeButtons() {
  for (const side of sides) {
    for (const button of side.querySelectorAll(".down")) {
      button.dispatchEvent(new Event("pointerleave"));
    }
    side.replaceChildren();
  }
}

// Shows the buttons for a Touch of ui/events.py, or none if there is no round on screen.
function showTouchKeys(touch) {
  const seats = touch.pause ? [...touch.seats] : [];
  if (touch.pause) seats[0] = { ...seats[0], keys: [...(seats[0]?.keys ?? []), touch.pause] };
  for (const side of sides) side.classList.toggle("idle", !touch?.running);
  if (JSON.stringify(seats) === shownSeats) return;
  shownSeats = JSON.stringify(seats);
  removeButtons();
  for (const [number, { keys, color }] of seats.entries()) {
    const cross = keys.filter((key) => key.arrow).map(newKeyButton);
    const actions = keys.filter((key) => !key.arrow).map(newKeyButton);
    if (touch.types && number === 0) actions.push(newKeyboardButton());
    // Several players have a side each. One player alone has the cross left, and the rest right.
    const ownSide = sides[number % 2];
    addGroup(ownSide, "cross", cross, color);
    if (actions.length <= MOST_LARGE_BUTTONS) {
      addGroup(seats.length > 1 ? ownSide : rightSide, "actions", actions, color);
    } else if (seats.length > 1) {
      addGroup(ownSide, "actions small", actions, color);
    } else { // small buttons, shared out so that both sides are about as high
      const taken = cross.length > 0 ? SMALL_BUTTONS_IN_A_CROSS : 0;
      const onTheLeft = Math.max(0, Math.floor((actions.length - taken) / 2));
      addGroup(leftSide, "actions small", actions.slice(0, onTheLeft), color);
      addGroup(rightSide, "actions small", actions.slice(onTheLeft), color);
    }
  }
}

function listenToTouch() {
  addEventListener("touchstart", () => (hasTouch = true), { passive: true });
}
