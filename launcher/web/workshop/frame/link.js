// The frame's end of the link to the workshop, whose end is page/frame-link.js.
//
// The scripts of this folder are joined to those of a published page, this one first.

const WRITES_AT_ONCE = 200; // in each period; beyond them, only the end of what is printed is sent
const PERIOD_MS = 100;
const LONGEST_WRITE = 4000; // in characters

const ANSWERS = {}; // a function for each kind of question that the workshop may ask
let port; // unlike the window's own postMessage, it sends at once, even if Python then hangs
let failure; // why the page has stopped, if it has
let periodStart = 0;
let writesInPeriod = 0;
let heldBack = ""; // the end of a flood

const hasStarted = new Promise((resolve) => addEventListener("python-started", resolve));

function tell(kind, fields = {}) {
  port?.postMessage({ kind, ...fields });
}

async function answer({ data: { number, kind, fields } }) {
  await hasStarted;
  try {
    tell("answer", { number, value: await ANSWERS[kind](fields) });
  } catch (error) {
    fail(error);
  }
}

function shortenedOutput(text) {
  return text.length > LONGEST_WRITE ? `…${text.slice(-LONGEST_WRITE)}` : text;
}

function sendHeldBack() {
  if (heldBack) tell("print", { text: heldBack });
  heldBack = "";
}

// Sends what Python prints as it comes, unless that is more than anybody could read.
function sendOutput(text) {
  if (!text) return;
  if (performance.now() - periodStart > PERIOD_MS) {
    periodStart = performance.now();
    writesInPeriod = 0;
    sendHeldBack();
  }
  if (++writesInPeriod <= WRITES_AT_ONCE) return tell("print", { text: shortenedOutput(text) });
  if (!heldBack) setTimeout(sendHeldBack, PERIOD_MS);
  heldBack = shortenedOutput(heldBack + text);
}

function listenToOutput() {
  const decoder = new TextDecoder();
  const write = (bytes) => {
    sendOutput(decoder.decode(bytes, { stream: true }));
    return bytes.length;
  };
  python.setStdout({ write });
  python.setStderr({ write });
}

ANSWERS.ping = () => true;

addEventListener("message", (event) => {
  if (event.source !== parent || port) return;
  [port] = event.ports;
  port.onmessage = answer;
  if (failure) tell("failed", failure);
});
addEventListener("python-failed", (event) => {
  sendHeldBack();
  failure = event.detail;
  tell("failed", failure);
});
