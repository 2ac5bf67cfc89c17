// The mouse, a finger on the picture, and dropped files.

const MOUSE_BUTTONS = ["left", "middle", "right"];
const SCROLL_STEP = 60; // pixels
const LONG_PRESS = 450; // ms: on a button of the game, it stands for the right click
let scrolled = 0, pressing;

function placeOf(event) {
  const box = canvas.getBoundingClientRect(), [width, height] = facts.size;
  return { x: ((event.clientX - box.left) / box.width) * width, y: ((box.bottom - event.clientY) / box.height) * height };
}

function click(place, button) {
  send("MouseDown", { ...place, button });
  send("MouseUp", { button });
}

function onFingerDown(event) {
  const place = placeOf(event);
  if (!front.has_right_click(place.x, place.y)) return send("MouseDown", { ...place, button: "left" });
  const timer = setTimeout(() => {
    pressing = null;
    click(place, "right");
  }, LONG_PRESS);
  pressing = { place, timer };
}

function onFingerUp() {
  clearTimeout(pressing?.timer);
  pressing ? click(pressing.place, "left") : send("MouseUp", { button: "left" });
  pressing = null;
  send("MouseLeave");
}

async function onDrop(event) {
  event.preventDefault();
  for (const dropped of [...event.dataTransfer.files]) {
    const file = `/tmp/${dropped.name}`; // a byte over the limit is enough to have it refused
    files.writeFile(file, new Uint8Array(await dropped.slice(0, facts.largest_file + 1).arrayBuffer()));
    send("Drop", { file });
    files.unlink(file);
  }
}

function listenToPointer() {
  const main = document.querySelector("main");
  const ofFinger = (act) => (event) => event.pointerType !== "mouse" && event.isPrimary && act(event);
  canvas.addEventListener("pointerdown", ofFinger(onFingerDown));
  canvas.addEventListener("pointerup", ofFinger(onFingerUp));
  canvas.addEventListener("pointercancel", ofFinger(onFingerUp));
  canvas.addEventListener("pointermove", ofFinger((event) => send("MouseMove", placeOf(event))));
  canvas.addEventListener("touchend", () => {
    takeFocus();
    showKeyboard(front.has_text_field());
  });
  main.addEventListener("touchend", (event) => event.cancelable && event.preventDefault()); // or a click follows
  main.addEventListener("contextmenu", (event) => event.preventDefault());
  main.addEventListener("mousedown", (event) => {
    event.preventDefault(); // the hidden field keeps the focus
    takeFocus();
    if (event.button < 3) send("MouseDown", { ...placeOf(event), button: MOUSE_BUTTONS[event.button] });
  });
  addEventListener("mouseup", (event) => event.button < 3 && send("MouseUp", { button: MOUSE_BUTTONS[event.button] }));
  addEventListener("mousemove", (event) => send("MouseMove", placeOf(event)));
  main.addEventListener("mouseleave", () => send("MouseLeave"));
  main.addEventListener("wheel", (event) => {
    scrolled += event.deltaMode ? Math.sign(event.deltaY) * SCROLL_STEP : event.deltaY;
    if (Math.abs(scrolled) < SCROLL_STEP) return;
    send("Scroll", { direction: Math.sign(scrolled) });
    scrolled = 0;
  }, { passive: true });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", onDrop);
}
