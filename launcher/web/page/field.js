// On a touch screen, lays a real text field over the one that is drawn.
// The phone's keyboard edits it in any way it likes, and the App is given the whole text each time.

const REAL_FIELDS = { // by the `kind` of a Field of ui/events.py
  line: document.getElementById("line"),
  lines: document.getElementById("lines"),
};

let shownField = null;
let isComposing = false; // the keyboard is putting a word together, and must not be disturbed

// Shows the real field for a Field, or none.
function showField(field) {
  const wanted = field && REAL_FIELDS[field.kind];
  const isNew = wanted !== shownField;
  if (isNew && shownField) {
    shownField.hidden = true;
    takeFocus();
  }
  shownField = wanted;
  if (!field) return;
  if (isNew) isComposing = false;
  if (!isComposing && shownField.value !== field.text) shownField.value = field.text;
  placeOver(shownField, field.box);
  if (!isNew) return;
  shownField.hidden = false;
  shownField.focus({ preventScroll: true });
  if (field.kind === "line") shownField.select();
}

// Puts an element over a box of the App's canvas.
function placeOver(element, { x, y, width, height }) {
  const picture = canvas.getBoundingClientRect();
  const zoom = picture.width / lastOutput.size[0];
  Object.assign(element.style, {
    left: `${picture.left + x * zoom}px`,
    top: `${picture.bottom - (y + height) * zoom}px`,
    width: `${width * zoom}px`,
    height: `${height * zoom}px`,
  });
}

function sendWholeText({ target }) {
  if (target !== shownField) return;
  send("SelectAll");
  send("Paste", { text: target.value });
}

function onFieldKey(event) {
  const accepts = event.key === "Enter" && event.target === REAL_FIELDS.line;
  if (!accepts && event.key !== "Escape") return;
  event.preventDefault();
  if (!event.repeat && !event.isComposing) tapKey(event.key);
}

function listenToFields() {
  for (const field of Object.values(REAL_FIELDS)) {
    field.addEventListener("input", sendWholeText);
    field.addEventListener("keydown", onFieldKey);
    field.addEventListener("compositionstart", () => (isComposing = true));
    field.addEventListener("compositionend", () => (isComposing = false));
  }
}
