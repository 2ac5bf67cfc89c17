// Sends a gamepad's buttons as keys such as "Pad1:a".
// A browser shows a pad only once one of its buttons has been pressed.

const PAD_BUTTONS = [ // in the order of the browsers' standard mapping
  "a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger",
  "back", "start", "leftstick", "rightstick", "dpup", "dpdown", "dpleft", "dpright",
];
const POLL_MS = 8; // a browser sends no event for a button, so we must keep looking

// A `device` is the browser's Gamepad. A `pad` is our own { name, down, aim } for one.
const pads = new Map(); // by the device's index
let pollTimer;

// Notes how far a button is pushed, from 0 to 1, and sends an event if it goes down or up.
function setButton(pad, button, value) {
  const names = [`${pad.name}:${button}`];
  const isDown = pad.down.has(button);
  if (!isDown && value >= facts.pad.pushed) {
    pad.down.add(button);
    wakeSpeaker();
    if (shownDialog()) shownDialog().close();
    else send("KeyDown", { names });
  } else if (isDown && value <= facts.pad.let_go) {
    pad.down.delete(button);
    send("KeyUp", { names });
  }
}

// The left stick acts as the cross, and the right one aims. A browser's y points down.
function readPad(pad, { buttons, axes }) {
  const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = axes;
  const byStick = { dpup: -leftY, dpdown: leftY, dpleft: -leftX, dpright: leftX };
  for (const [index, name] of PAD_BUTTONS.entries()) {
    setButton(pad, name, Math.max(buttons[index]?.value ?? 0, byStick[name] ?? 0));
  }
  const isAiming = Math.hypot(rightX, rightY) > facts.pad.at_rest;
  const aim = isAiming ? { x: rightX, y: -rightY } : { x: 0, y: 0 };
  if (aim.x !== pad.aim.x || aim.y !== pad.aim.y) {
    pad.aim = aim;
    send("Aim", { ...aim, pad: pad.name });
  }
}

// Tells whether we know a device's buttons. Any other has them in an order of its own.
function isStandard(device) {
  return device.mapping === "standard";
}

function tellOfUnknownPad(device, isPluggedIn) {
  if (!device || isStandard(device)) return;
  front.refuse_pad(device.id, isPluggedIn);
  wake();
}

// Adds a pad, under the lowest number that is free.
function addPad(index) {
  const takenNames = [...pads.values()].map((pad) => pad.name);
  let number = 1;
  while (takenNames.includes(`Pad${number}`)) number++;
  const name = `Pad${number}`;
  pads.set(index, { name, down: new Set(), aim: { x: 0, y: 0 } });
  send("PadChange", { pad: name, plugged_in: true });
}

function removePad(index) {
  const pad = pads.get(index);
  readPad(pad, { buttons: [], axes: [] }); // this lets go of all that it held
  pads.delete(index);
  send("PadChange", { pad: pad.name, plugged_in: false });
}

// Reads each pad, again and again for as long as there is one.
function pollPads() {
  const devices = [...navigator.getGamepads()].filter((device) => device && isStandard(device));
  for (const index of pads.keys()) {
    if (!devices.some((device) => device.index === index)) removePad(index);
  }
  for (const device of devices) {
    if (!pads.has(device.index)) addPad(device.index);
    readPad(pads.get(device.index), device);
  }
  clearTimeout(pollTimer);
  if (pads.size > 0) pollTimer = setTimeout(pollPads, POLL_MS);
}

function listenToPads() {
  if (!navigator.getGamepads) return;
  try {
    for (const device of navigator.getGamepads()) tellOfUnknownPad(device, true);
  } catch { // getGamepads throws where the site's policy forbids pads
    showRemark(words.no_pads);
    return;
  }
  addEventListener("gamepadconnected", (event) => tellOfUnknownPad(event.gamepad, true));
  addEventListener("gamepaddisconnected", (event) => tellOfUnknownPad(event.gamepad, false));
  addEventListener("gamepadconnected", pollPads);
  pollPads();
}
