// Tells what each finger on the picture, or beside it, means. The last output's Touch decides.
//
// Each finger is followed by itself, so one that rests on the screen holds up no other.

const TAP_PIXELS = 16; // a finger that goes further is not tapping
const SCROLL_PIXELS = 40;
const LONG_PRESS_MS = 450;
const STEPS_ACROSS = 15; // a gesture's step is this share of the screen's shorter side
const STEP_PIXELS = [24, 40]; // but at least and at most this
const FLICK_MS = 120; // the end of a stroke, over which its speed is measured
const FLICK_SPEED = 0.6; // in pixels a millisecond

const fingers = new Map(); // by pointerId
let mouseHolder; // the finger that holds the mouse's button down

function isInside({ x, y }, box) {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

// Returns the main direction from one pointer event to another, how far that goes, and how far aside.
function strokeBetween(from, to) {
  const [dx, dy] = [to.clientX - from.clientX, to.clientY - from.clientY];
  const [across, down] = [Math.abs(dx), Math.abs(dy)];
  if (across > down) return { direction: dx < 0 ? "left" : "right", length: across, aside: down };
  return { direction: dy < 0 ? "up" : "down", length: down, aside: across };
}

function sendClick(event, button) {
  send("MouseDown", { ...positionOf(event), button });
  send("MouseUp", { button });
  send("MouseLeave");
}

// A plain finger: a tap clicks as it lifts, and a swipe scrolls once. The others build on it.
class Finger {
  hasMoved = false;
  hasScrolled = false;
  isOvertaken = false; // another finger has landed since

  constructor(landing) {
    this.landing = landing;
  }

  isLong(event) {
    return event.timeStamp - this.landing.timeStamp >= LONG_PRESS_MS;
  }

  move(event) {
    this.hasMoved ||= strokeBetween(this.landing, event).length > TAP_PIXELS;
    this.slide(event);
  }

  slide(event) {
    const { direction, length } = strokeBetween(this.landing, event);
    if (this.hasScrolled || length < SCROLL_PIXELS) return;
    this.hasScrolled = true;
    send("Scroll", { direction: ["up", "left"].includes(direction) ? 1 : -1 });
  }

  lift(event) {
    const wasResting = this.isOvertaken && this.isLong(event);
    if (!this.hasMoved && !wasResting) this.tap(event);
  }

  tap() {
    sendClick(this.landing, "left");
  }

  // Lets go of what it holds.
  end() {}

  // The system has taken the touch for itself, so it is no tap and no flick.
  cancel() {
    this.end();
  }
}

// A finger on something that has a right click, for which a long press stands.
class PressingFinger extends Finger {
  hasClicked = false;
  timer = setTimeout(() => {
    this.hasClicked = !this.hasMoved;
    if (this.hasClicked) sendClick(this.landing, "right");
  }, LONG_PRESS_MS);

  tap() {
    if (!this.hasClicked) super.tap();
  }

  end() {
    clearTimeout(this.timer);
  }
}

// A finger that is the mouse, with its button down, until it lifts or another takes over.
class HoldingFinger extends Finger {
  latest = this.landing;

  constructor(landing) {
    super(landing);
    mouseHolder?.cancel();
    mouseHolder = this;
    send("MouseDown", { ...positionOf(landing), button: "left" });
  }

  slide(event) {
    this.latest = event;
    if (mouseHolder === this) sendMove(event);
  }

  tap() {}

  end() {
    if (mouseHolder !== this) return;
    mouseHolder = null;
    send("MouseUp", { button: "left" });
    send("MouseLeave");
  }

  // Lets go where it landed, as a pause does, so that the drag moves nothing. The pointer stays.
  cancel() {
    if (mouseHolder !== this) return;
    sendMove(this.landing);
    this.end();
    sendMove(this.latest);
    send("MouseLeave");
  }
}

// A finger beside a game's picture. It moves the pointer from where that is, as on a trackpad.
class SteeringFinger extends Finger {
  constructor(landing, { picture, pointer: [x, y] }) {
    super(landing);
    Object.assign(this, { picture, pointer: { x, y }, last: positionOf(landing) });
  }

  slide(event) {
    const { picture, pointer, last } = this;
    const now = positionOf(event);
    pointer.x = clamp(pointer.x + now.x - last.x, picture.x, picture.x + picture.width);
    pointer.y = clamp(pointer.y + now.y - last.y, picture.y, picture.y + picture.height);
    this.last = now;
    send("MouseMove", pointer);
  }
}

// A finger that makes a game's gestures, each of which presses a key. See contract/keys.py.
class GesturingFinger extends Finger {
  step = clamp(Math.min(innerWidth, innerHeight) / STEPS_ACROSS, ...STEP_PIXELS);
  anchor = this.landing; // where the next step is measured from
  trail = [this.landing]; // its latest events
  swipedKey; // down until the finger lifts or turns

  // Gives a gesture's key. A round that has paused or ended meanwhile has none.
  keyOf(gesture) {
    return lastOutput.touch.gestures[gesture];
  }

  slide(event) {
    this.trail = [...this.recentTrail(event), event];
    const { direction, length, aside } = strokeBetween(this.anchor, event);
    const steps = Math.floor(length / this.step);
    if (steps === 0) return;
    const [dragKey, swipeKey] = [this.keyOf(`drag ${direction}`), this.keyOf(`swipe ${direction}`)];
    for (let count = 0; dragKey && count < steps; count++) tapKey(dragKey);
    const isClearTurn = !this.swipedKey || length > 2 * aside; // a thumb's swipe is a curve
    if (swipeKey && swipeKey !== this.swipedKey && isClearTurn) {
      this.end();
      this.swipedKey = swipeKey;
      send("KeyDown", { names: [swipeKey] });
    }
    // What is left over counts for the next step, but a drift to the side does not.
    const axis = ["left", "right"].includes(direction) ? "clientX" : "clientY";
    const leftOver = (event[axis] - this.anchor[axis]) % this.step;
    this.anchor = { clientX: event.clientX, clientY: event.clientY };
    this.anchor[axis] -= leftOver;
  }

  recentTrail(event) {
    return this.trail.filter(({ timeStamp }) => event.timeStamp - timeStamp <= FLICK_MS);
  }

  lift(event) {
    const [from = event] = this.recentTrail(event);
    const { direction, length } = strokeBetween(from, event);
    const isQuick = length >= FLICK_SPEED * (event.timeStamp - from.timeStamp);
    const key = this.keyOf(`flick ${direction}`);
    if (key && isQuick && length >= this.step) tapKey(key);
    else super.lift(event);
  }

  tap(event) {
    const half = this.landing.clientX < innerWidth / 2 ? "left" : "right";
    const key = this.keyOf(`tap ${half}`) ?? this.keyOf("tap");
    if (!key) super.tap();
    else if (!this.isLong(event)) tapKey(key);
  }

  end() {
    if (this.swipedKey) send("KeyUp", { names: [this.swipedKey] });
  }
}

function newFinger(landing) {
  const { held, long_presses: longPresses, gestures, trackpad } = lastOutput.touch;
  const position = positionOf(landing);
  const isUnder = (box) => isInside(position, box);
  if (longPresses.some(isUnder)) return new PressingFinger(landing);
  if (held.some(isUnder)) return new HoldingFinger(landing);
  if (Object.keys(gestures).length > 0) return new GesturingFinger(landing);
  return trackpad ? new SteeringFinger(landing, trackpad) : new Finger(landing);
}

function onFingerDown(event) {
  const isOnAControl = event.target.closest("button, label");
  if (event.pointerType === "mouse" || isOnAControl || haveButtonsJustGone()) return;
  for (const finger of fingers.values()) finger.isOvertaken = true;
  fingers.set(event.pointerId, newFinger(event));
}

function onFingerGone(event) {
  const finger = fingers.get(event.pointerId);
  if (!finger) return;
  fingers.delete(event.pointerId);
  if (event.type === "pointercancel") return finger.cancel();
  finger.lift(event);
  finger.end();
  if (!lastOutput.touch.field) showKeyboard(false);
  frame(); // a phone opens its keyboard for a new field only during the tap
}

// Drops the fingers that are down, as if the system had cancelled them.
function cancelFingers() {
  for (const finger of fingers.values()) finger.cancel();
  fingers.clear();
}

function listenToFingers() {
  const main = document.querySelector("main");
  main.addEventListener("pointerdown", onFingerDown);
  main.addEventListener("touchend", preventClick);
  addEventListener("pointermove", (event) => fingers.get(event.pointerId)?.move(event));
  addEventListener("pointerup", onFingerGone);
  addEventListener("pointercancel", onFingerGone);
}
