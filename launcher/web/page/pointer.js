// Sends what the mouse does, what a finger does on the picture, and files that are dropped.

const MOUSE_BUTTONS = ["left", "middle", "right"]; // by the browser's number for each
const SCROLL_STEP = 60; // in pixels
const LONG_PRESS_MS = 450; // on a button of the game, a long press stands for the right click

let scrolled = 0; // the pixels that do not yet make a whole step
let undecidedPress; // a finger that is down, and may yet turn out to be a left or a right click

// Returns where an event is on the App's canvas, whose y points up.
function positionOf(event) {
  const box = canvas.getBoundingClientRect();
  const [width, height] = lastOutput.size;
  return {
    x: ((event.clientX - box.left) / box.width) * width,
    y: ((box.bottom - event.clientY) / box.height) * height,
  };
}

function sendMove(event) {
  send("MouseMove", positionOf(event));
}

function sendClick(position, button) {
  send("MouseDown", { ...position, button });
  send("MouseUp", { button });
}

function onFingerDown(event) {
  const position = positionOf(event);
  if (lastOutput.touch.long_presses.length === 0) {
    send("MouseDown", { ...position, button: "left" });
    return;
  }
  const timer = setTimeout(() => {
    undecidedPress = null;
    sendClick(position, "right");
  }, LONG_PRESS_MS);
  undecidedPress = { position, timer };
}

function onFingerUp() {
  if (undecidedPress) {
    clearTimeout(undecidedPress.timer);
    sendClick(undecidedPress.position, "left");
    undecidedPress = null;
  } else {
    send("MouseUp", { button: "left" });
  }
  send("MouseLeave");
}

function onMouseDown(event) {
  event.preventDefault(); // so that the hidden field keeps the focus
  takeFocus();
  const button = MOUSE_BUTTONS[event.button];
  if (button) send("MouseDown", { ...positionOf(event), button });
}

function onMouseUp(event) {
  const button = MOUSE_BUTTONS[event.button];
  if (button) send("MouseUp", { button });
}

function onWheel(event) {
  const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL; // else in lines or pages
  scrolled += isInPixels ? event.deltaY : Math.sign(event.deltaY) * SCROLL_STEP;
  if (Math.abs(scrolled) < SCROLL_STEP) return;
  send("Scroll", { direction: Math.sign(scrolled) });
  scrolled = 0;
}

// Copies each dropped file to where Python can read it, for as long as its event takes.
async function onDrop(event) {
  event.preventDefault();
  for (const dropped of [...event.dataTransfer.files]) {
    const file = `/tmp/${dropped.name}`;
    // One byte over the limit is enough to have a huge file refused.
    const data = await dropped.slice(0, facts.largest_file + 1).arrayBuffer();
    files.writeFile(file, new Uint8Array(data));
    send("Drop", { file });
    files.unlink(file);
  }
}

// Listens to a pointer event on the canvas, but only to that of the first finger or of a pen.
function listenToFinger(kind, listener) {
  canvas.addEventListener(kind, (event) => {
    if (event.pointerType !== "mouse" && event.isPrimary) listener(event);
  });
}

function listenToPointer() {
  const main = document.querySelector("main");
  listenToFinger("pointerdown", onFingerDown);
  listenToFinger("pointerup", onFingerUp);
  listenToFinger("pointercancel", onFingerUp);
  listenToFinger("pointermove", sendMove);
  canvas.addEventListener("touchend", () => {
    takeFocus();
    showKeyboard(lastOutput.has_text_field);
  });
  main.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault(); // or the browser would add a mouse click
  });
  main.addEventListener("contextmenu", (event) => event.preventDefault());
  main.addEventListener("mousedown", onMouseDown);
  addEventListener("mouseup", onMouseUp);
  addEventListener("mousemove", sendMove);
  main.addEventListener("mouseleave", () => send("MouseLeave"));
  main.addEventListener("wheel", onWheel, { passive: true });
  addEventListener("dragover", (event) => event.preventDefault()); // this allows a drop
  addEventListener("drop", onDrop);
}
