// On a touch screen, a round's controls as buttons. Each one holds down a key.

const ARROWS = { Up: "▲", Down: "▼", Left: "◀\ufe0e", Right: "▶\ufe0e" };
const sides = [document.getElementById("left"), document.getElementById("right")];
let hasTouch = matchMedia("(pointer: coarse)").matches, shownKeys = "[]";

function newButton(label, press, release) {
  const button = Object.assign(document.createElement("button"), { textContent: label, tabIndex: -1 });
  button.addEventListener("pointerdown", (event) => {
    button.releasePointerCapture(event.pointerId); // so that a thumb can slide to the next one
  });
  button.addEventListener("pointerenter", (event) => {
    if (event.pointerType !== "mouse" && button.classList.toggle("down", true)) press();
  });
  button.addEventListener("pointerleave", () => {
    if (button.classList.contains("down")) release();
    button.classList.remove("down");
  });
  return button;
}

function buttonFor({ label, key, arrow }) {
  const names = [key];
  const button = newButton(ARROWS[arrow] ?? label, () => send("KeyDown", { names }), () => send("KeyUp", { names }));
  button.setAttribute("aria-label", label);
  button.style.gridArea = arrow;
  return button;
}

function groupOf(className, buttons, color) {
  const group = Object.assign(document.createElement("div"), { className });
  if (color) group.style.setProperty("--seat", color);
  group.append(...buttons);
  return buttons.length ? [group] : [];
}

function showTouchKeys(touch) {
  const seats = (hasTouch && touch?.seats) || [];
  for (const side of sides) side.classList.toggle("idle", !touch?.running);
  if (JSON.stringify(seats) === shownKeys) return;
  shownKeys = JSON.stringify(seats);
  for (const side of sides) {
    side.querySelectorAll(".down").forEach((button) => button.dispatchEvent(new Event("pointerleave")));
    side.replaceChildren();
  }
  seats.forEach(({ keys, color }, number) => {
    const cross = keys.filter((key) => key.arrow).map(buttonFor), actions = keys.filter((key) => !key.arrow).map(buttonFor);
    if (touch.types && !number) {
      actions.push(newButton("⌨", () => {}, () => {}));
      actions.at(-1).addEventListener("touchend", () => showKeyboard(true));
    }
    sides[number % 2].append(...groupOf("cross", cross, color));
    sides[seats.length > 1 ? number % 2 : 1].append(...groupOf("actions", actions, color));
  });
}

function listenToTouch() {
  addEventListener("touchstart", () => (hasTouch = true), { passive: true });
}
