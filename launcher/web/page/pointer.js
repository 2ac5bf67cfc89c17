// Sends what the mouse does, and files that are dropped.

const MOUSE_BUTTONS = ["left", "middle", "right"]; // by the browser's number for each
const SCROLL_STEP = 60; // in pixels

let scrolled = 0; // the pixels that do not yet make a whole step

// Returns where an event is on the frame that was last painted, whose y points up.
function positionOf(event) {
  const box = canvas.getBoundingClientRect();
  const x = ((event.clientX - box.left) / box.width) * canvas.width;
  const y = ((box.bottom - event.clientY) / box.height) * canvas.height;
  return { x: (x - fitted.x) / fitted.zoom, y: (y - fitted.y) / fitted.zoom };
}

function sendMove(event) {
  send("MouseMove", positionOf(event));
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

function listenToPointer() {
  const main = document.querySelector("main");
  main.addEventListener("contextmenu", (event) => event.preventDefault());
  main.addEventListener("mousedown", onMouseDown);
  addEventListener("mouseup", onMouseUp);
  addEventListener("mousemove", sendMove);
  main.addEventListener("mouseleave", () => send("MouseLeave"));
  main.addEventListener("wheel", onWheel, { passive: true });
}

function listenToDrops() {
  addEventListener("dragover", (event) => event.preventDefault()); // this allows a drop
  addEventListener("drop", onDrop);
}
