// Goes between the room and the scripts that this page shares with a published one.

const facts = JSON.parse(byId("facts").textContent); // see __init__.py
const { words } = facts;
const NO_PICTURE = { width: 0, height: 0, strokes: [] };
const NO_TRACKS = { voices: [], coming_sounds: [] };
const NO_TOUCH = {
  seats: [], pause: null, running: false, types: false, gestures: {}, held: [], long_presses: [],
};

let picture = NO_PICTURE; // the newest Frame
let wantedTracks = NO_TRACKS;
let filesAddress = "";
let frameIsAsked = false;

// What the shared scripts need

const lastOutput = { touch: NO_TOUCH };
const shownField = null; // only the launcher's own screens have text fields
const front = {
  set_keyboard() {}, // the host names the keys for either layout
  refuse_pad: (_name, isPluggedIn) => isPluggedIn && showRemark(words.unknown_pad),
};

// Gets a file from the host. If the network is down, it waits for that to come back.
async function bytesOf(name, query = "") {
  for (;;) {
    try {
      const response = await fetch(filesAddress + encodeURIComponent(name) + query);
      if (response.ok) return await response.arrayBuffer();
      if (response.status < 500) throw new Error(`${name}: ${response.status}`);
    } catch (error) {
      if (!(error instanceof TypeError)) throw error; // that is how `fetch` tells of no network
    }
    await new Promise((done) => setTimeout(done, RETRY_MS));
  }
}

function cannotDecode() {
  showRemark(words.no_file);
}

// What this browser cannot decode, such as Ogg in an older Safari, the host turns into plain WAV.
async function decodeSound(name) {
  const decode = async (query) => speaker.decodeAudioData(await bytesOf(name, query));
  return decode("").catch(() => decode("?wav")).catch(cannotDecode);
}

// Sends an event of ui/events.py, if the room takes its kind. Tells whether it is a game's key.
function send(kind, fields = {}) {
  const { seats, types } = lastOutput.touch;
  if (kind === "Back") pause();
  if (fields.names?.includes("")) return false; // a key with no name
  if (kind === "KeyDown" && steerCard(fields.names[0])) return true;
  if (kind === "Typing" || kind === "Paste") post("Typing", { text: wellFormed(fields.text) });
  else if (picture.width && facts.events.includes(kind)) post(kind, fields);
  return !types && seats.some(({ keys }) => keys.some(({ key }) => fields.names?.includes(key)));
}

function wake() {
  if (!frameIsAsked) requestAnimationFrame(frame);
  frameIsAsked = true;
}

function repaint() {
  wake();
}

function frame() {
  frameIsAsked = false;
  paint(picture.strokes, [picture.width || 1, picture.height || 1]);
}

function resize() {
  document.body.classList.toggle("touched", hasTouch);
  showTouchKeys(hasTouch ? lastOutput.touch : NO_TOUCH);
  showStatus();
  allowScrolling();
  post("Screen", { ...fitCanvas(), touch: hasTouch });
  frame();
}

// What the room sends

// Plays these sounds, and the tracks. Nothing sounds while the visitor is away or cut off.
function playTracks(sounds = []) {
  const volume = isAdmitted && !document.hidden ? 1 : 0;
  const coming = isAdmitted ? [...facts.cues, ...wantedTracks.coming_sounds] : [];
  playSounds({ ...wantedTracks, coming_sounds: coming, sounds, volume, music_volume: volume });
}

// One function for each kind of message.
const RECEIVERS = {
  Admitted({ token, files }) {
    filesAddress = files;
    [picture, wantedTracks, lastOutput.touch] = [NO_PICTURE, NO_TRACKS, NO_TOUCH];
    goInside(token);
    releaseKeys(); // the room has let go of them, so one that is still held must go down again
    showReminders([]);
    takeFocus();
    playTracks();
    resize();
    if (document.hidden) standBy();
  },

  Refused({ reason }) {
    playTracks();
    followScreen(false);
    showRefusal(reason);
  },

  Beat() {},

  Frame(message) {
    const wasEmpty = !picture.width;
    picture = message;
    if (wasEmpty !== !picture.width) showStatus();
    wake();
  },

  Sounds: ({ sounds }) => playTracks(sounds),

  Tracks(message) {
    wantedTracks = message;
    playTracks();
  },

  Controls({ touch, reminders }) {
    lastOutput.touch = touch;
    showTouchKeys(hasTouch ? touch : NO_TOUCH);
    allowScrolling();
    showReminders(reminders);
    showStatus();
    followScreen(touch.running);
    if (!touch.types && typingField.inputMode !== "none") showKeyboard(false);
  },

  Place(message) {
    if (message.name !== ownSeat.name) keepSeat({ ...ownSeat, name: message.name });
    place = message;
    showStatus();
  },

  Status(message) {
    status = message;
    showStatus();
  },
};

// The start

function pause() {
  if ("pause" in status.commands) post("Command", { name: "pause" });
}

function letGo() {
  releaseKeys();
  cancelFingers();
  post("FocusLost");
}

function standBy() {
  letGo();
  pause();
}

function onVisibilityChange() {
  if (document.hidden) standBy();
  if (isAdmitted) keepSeat(ownSeat); // it is listed for a while from now
  playTracks();
}

// A browser allows sound only after a key or a tap.
function onGesture() {
  const isFirst = !speaker;
  wakeSpeaker();
  if (isFirst) playTracks();
}

for (const gesture of ["keydown", "mousedown", "touchend"]) addEventListener(gesture, onGesture, true);
addEventListener("blur", letGo);
addEventListener("pagehide", standBy);
addEventListener("resize", resize);
document.addEventListener("visibilitychange", onVisibilityChange);
new ResizeObserver(resize).observe(canvas.parentNode);
listenToKeys();
listenToPointer();
listenToFingers();
listenToPhone(standBy);
listenToPads();
listenToCard();
byId("type-here").textContent = words.type_here;
openDoor();
