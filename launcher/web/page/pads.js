// Gamepads, as keys such as "Pad1:a". A browser shows one only once a button has been pressed.

const PAD_BUTTONS = [ // in the order of the standard mapping
  "a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger",
  "back", "start", "leftstick", "rightstick", "dpup", "dpdown", "dpleft", "dpright",
];
const pads = new Map(); // by the browser's index
let polling;

function setButton(pad, button, value) {
  const names = [`${pad.name}:${button}`], isDown = pad.down.has(button);
  if (!isDown && value >= facts.pad.pushed) {
    pad.down.add(button);
    wakeSpeaker();
    openDialog() ? openDialog().close() : send("KeyDown", { names });
  } else if (isDown && value <= facts.pad.let_go) {
    pad.down.delete(button);
    send("KeyUp", { names });
  }
}

function readPad(pad, { buttons, axes: [x = 0, y = 0, aimX = 0, aimY = 0] }) {
  const stick = { dpup: -y, dpdown: y, dpleft: -x, dpright: x };
  PAD_BUTTONS.forEach((name, index) => setButton(pad, name, Math.max(buttons[index]?.value ?? 0, stick[name] ?? 0)));
  const aim = Math.hypot(aimX, aimY) > facts.pad.at_rest ? { x: aimX, y: -aimY } : { x: 0, y: 0 };
  if (aim.x !== pad.aim.x || aim.y !== pad.aim.y) send("Aim", (pad.aim = aim));
}

// Any other pad has its buttons and axes in an order of its own.
function isStandard(device) {
  return device.mapping === "standard";
}

function tellOfUnknownPad(device, isPluggedIn) {
  if (!device || isStandard(device)) return;
  front.refuse_pad(device.id, isPluggedIn);
  wake();
}

function pollPads() {
  const present = [...navigator.getGamepads()].filter((device) => device && isStandard(device));
  for (const [index, pad] of pads) {
    if (present.some((device) => device.index === index)) continue;
    readPad(pad, { buttons: [], axes: [] });
    pads.delete(index);
    send("PadChange", { pad: pad.name, plugged_in: false });
  }
  for (const device of present) {
    if (!pads.has(device.index)) {
      let number = 1;
      while ([...pads.values()].some((pad) => pad.name === `Pad${number}`)) number++;
      pads.set(device.index, { name: `Pad${number}`, down: new Set(), aim: { x: 0, y: 0 } });
      send("PadChange", { pad: `Pad${number}`, plugged_in: true });
    }
    readPad(pads.get(device.index), device);
  }
  clearTimeout(polling);
  if (pads.size) polling = setTimeout(pollPads, 8);
}

function listenToPads() {
  if (!navigator.getGamepads) return;
  try {
    for (const device of navigator.getGamepads()) tellOfUnknownPad(device, true);
  } catch {
    return showRemark(words.no_pads); // it throws where the site's policy forbids pads
  }
  addEventListener("gamepadconnected", (event) => tellOfUnknownPad(event.gamepad, true));
  addEventListener("gamepaddisconnected", (event) => tellOfUnknownPad(event.gamepad, false));
  addEventListener("gamepadconnected", pollPads);
  pollPads();
}
