// Starts Pyodide from what this file holds, and then goes between the browser and front.py.
//
// All the scripts of this folder are joined into one, so each can use the others' names.

const STALL_SECONDS = 0.1; // a call to Python that takes longer has stalled the page
const NEXT_FRAME_MS = 20; // a shorter wait is simply the browser's next frame
const WAKE_EARLY_MS = 8; // after a timer, the next frame is still half a frame away on average
const USUAL_START_MS = 3000; // a machine that takes longer to start Pyodide is a slow one
const MOST_SLOWNESS = 5;

let python; // Pyodide
let front; // the Front of front.py, once its first screen is open
let files; // Pyodide's file system, which is in memory
let lastOutput; // an Output of ui/events.py, as front.py gives it
let wakeTimer;
let frameIsAsked = false;
let fullScreen = false;
let stalledSeconds = 0; // the sum of all stalls, which must not count as a round's time

// Starting Python

// Takes a file out of the HTML, where it is gzipped and in base64.
async function unpack(name) {
  const holder = document.getElementById(name);
  const packed = await fetch(`data:;base64,${holder.textContent}`);
  holder.remove();
  const unzipped = packed.body.pipeThrough(new DecompressionStream("gzip"));
  const blob = await new Response(unzipped).blob();
  return new Blob([blob], { type: holder.dataset.type });
}

function putFile(path, data) {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, data);
}

// Moves the loading bar on by one step, and lets the browser show that.
function showProgress() {
  document.querySelector("progress").value++;
  return new Promise((resolve) => setTimeout(resolve, 0));
}

async function startPython() {
  const began = performance.now();
  const [loader, glue, wasm, library] = await Promise.all(facts.runtime.map(unpack));
  // From a file:// address, a browser imports no module but a blob.
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    [loader, glue].map((blob) => import(URL.createObjectURL(blob))),
  );
  await showProgress();

  // Pyodide fetches its WebAssembly by name, so for a moment we answer in the network's place.
  const realFetch = fetch;
  window.fetch = (url, ...options) => {
    if (`${url}`.endsWith(".wasm")) return Promise.resolve(new Response(wasm));
    return realFetch(url, ...options);
  };
  const realInstantiate = WebAssembly.instantiateStreaming;
  const pyodide = await new Promise((resolve, reject) => {
    // If the browser refuses that WebAssembly, Pyodide waits for ever. So we listen in.
    WebAssembly.instantiateStreaming = (...details) => {
      const instance = realInstantiate(...details);
      instance.catch(reject);
      return instance;
    };
    addEventListener("unhandledrejection", (event) => reject(event.reason));
    loadPyodide({
      createPyodideModule,
      indexURL: "blob:/",
      stdLibURL: URL.createObjectURL(library),
      lockFileContents: { info: facts.lock, packages: {} },
      env: { BORNE_HOME: facts.home, BORNE_LANGUAGE: words.language },
    }).then(resolve, reject);
  });
  window.fetch = realFetch;
  WebAssembly.instantiateStreaming = realInstantiate;

  // On a slow machine, the watchdog waits as many times longer before it takes a call for a hang.
  const slowness = (performance.now() - began) / USUAL_START_MS;
  pyodide.setInterruptBuffer(alarmClock(Math.min(Math.max(slowness, 1), MOST_SLOWNESS)));
  return pyodide;
}

// Puts the launcher, the libraries and the plugins in the file system. They come end to end.
async function putPackedFiles(blob) {
  const data = new Uint8Array(await blob.arrayBuffer());
  for (const [name, from, to] of facts.files) {
    putFile(`${facts.root}/${name}`, data.subarray(from, to));
  }
}

// What paint.js needs

async function bytesOf(path) {
  return files.readFile(path);
}

function cannotDecode(path) {
  front.cannot_decode(path);
  wake();
}

// Events and frames

// Makes a call to Python. If it stalls the page, the round's clock skips that time.
function countingStalls(call) {
  const began = performance.now();
  const result = call();
  const seconds = (performance.now() - began) / 1000;
  if (seconds > STALL_SECONDS) stalledSeconds += seconds;
  return result;
}

// Sends one of the events of ui/events.py. Tells whether it was a key that the App has used.
function send(kind, fields = {}) {
  wake();
  return countingStalls(() => front.handle(kind, JSON.stringify(fields)));
}

// Asks the browser for a frame, unless that is done already.
function wake() {
  if (!front || frameIsAsked) return;
  requestAnimationFrame(frame);
  frameIsAsked = true;
}

function repaint() {
  front.repaint();
  wake();
}

// Advances the App to the present time, and does all that its output asks for.
function frame() {
  frameIsAsked = false;
  clearTimeout(wakeTimer);
  const now = performance.now() / 1000 - stalledSeconds;
  const output = countingStalls(() => advanceAndPaint(now));
  lastOutput = output;
  playSounds(output);
  showTouchKeys(output.touch);
  showField(output.touch.field);
  followScreen(output.can_go_back);
  offerLicences(!(hasTouch && output.can_go_back));
  storeChanges();
  if (!output.touch.types && typingField.inputMode !== "none") showKeyboard(false);
  if (output.language !== words.language) useWords(facts.words[output.language]);
  if (output.full_screen !== fullScreen) setFullScreen(output.full_screen);
  if (output.next_time !== null) wakeIn(1000 * (output.next_time - now));
}

function advanceAndPaint(now) {
  const output = JSON.parse(front.advance(now));
  if (output.picture) paint(output.picture, output.size);
  return output;
}

function wakeIn(milliseconds) {
  if (milliseconds < NEXT_FRAME_MS) wake();
  else wakeTimer = setTimeout(wake, milliseconds - WAKE_EARLY_MS);
}

// Changes the language of the texts that are outside the picture.
function useWords(translated) {
  words = translated;
  document.documentElement.lang = words.language;
  document.getElementById("type-here").textContent = words.type_here;
}

async function setFullScreen(wanted) {
  fullScreen = wanted;
  try {
    await (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  } catch {
    followFullScreen(); // the browser has refused, so the option goes back
  }
}

// Sets the App's option to what the browser is really doing.
function followFullScreen() {
  fullScreen = Boolean(document.fullscreenElement);
  front.set_full_screen(fullScreen);
  wake();
}

// Pauses and saves at once, since a hidden page gets no frame, and may never come back.
function pauseAndSave() {
  send("FocusLost");
  releaseKeys();
  cancelFingers();
  send("MayClose");
  frame();
  leaveNote();
}

// Fits the canvas to its room, and paints it at once, since a change of size wipes it.
function resize() {
  allowScrolling();
  const { width, height } = fitCanvas();
  front.resize(width, height, hasTouch);
  frame();
}

// Failures

function sentenceFor(error, lastLine) {
  if (!window.WebAssembly || error instanceof WebAssembly.CompileError) return words.no_wasm;
  return /memory/i.test(lastLine) ? words.no_memory : words.failed;
}

function fail(error) {
  console.error(error);
  const lastLine = `${error}`.trim().split("\n").at(-1); // a traceback ends with its reason
  const sentence = sentenceFor(error, lastLine);
  showFailure(sentence, lastLine);
  dispatchEvent(new CustomEvent("python-failed", { detail: { sentence, detail: lastLine } }));
}

// The start

// Opens the first screen. That depends on the saved rounds, so all that is stored comes first.
async function openFront(Front) {
  const newFront = Front(download);
  for (const path of JSON.parse(newFront.fonts())) {
    await loadFont(path).catch(() => newFront.refuse_font(path));
  }
  let hasTakenOver = false;
  if (store) {
    try {
      await takeOverEarlierStores(newFront);
      hasTakenOver = true;
    } catch (error) {
      console.error(error);
      newFront.cannot_take_over();
    }
  }
  applyNotes(newFront, facts.store);
  newFront.resize(innerWidth, innerHeight, hasTouch); // the menu draws its pictures at once
  newFront.open();
  front = newFront;
  front.storage_refused(!store);
  // Until the visit is noted, each start takes the earlier stores over again.
  sync().then((isStored) => {
    if (isStored && hasTakenOver) noteVisit();
  });
}

function listenToPage() {
  // A browser allows sound only after one of these.
  for (const gesture of ["keydown", "mousedown", "touchend"]) {
    addEventListener(gesture, wakeSpeaker, true);
  }
  // These may mean that the visitor is back from another tab, which may have stored something.
  for (const sign of ["focus", "keydown", "pointerdown"]) {
    addEventListener(sign, (event) => {
      if (!event.repeat) sync();
    }, true);
  }
  addEventListener("blur", pauseAndSave);
  addEventListener("pagehide", pauseAndSave);
  addEventListener("resize", resize);
  addEventListener("error", (event) => {
    if (event.error) fail(event.error);
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) pauseAndSave();
  });
  document.addEventListener("fullscreenchange", followFullScreen);
  new ResizeObserver(resize).observe(canvas.parentNode);
}

async function start() {
  hasBegun = true;
  useWords(words);
  const hasOurStyle = getComputedStyle(document.body).overflow === "hidden";
  if (!hasOurStyle) {
    forbidden = "style-src inline";
    showFailure("", "");
    return;
  }
  await showProgress();

  // These two go on while Python starts.
  const openingStore = openStore().catch(console.error);
  const unpackingFiles = unpack("files");
  python = await startPython();
  performance.mark("Pyodide has started");
  files = python.FS;
  files.mkdirTree(facts.home);
  await putPackedFiles(await unpackingFiles);
  await showProgress();

  await openingStore;
  await sync();
  await showProgress();

  python.pyimport("sys").path.append(facts.root);
  const gc = python.pyimport("gc");
  gc.disable(); // loading leaves little garbage, and looking for it would slow each start
  const [frontModule, frontClass] = facts.front;
  const Front = python.pyimport(frontModule)[frontClass];
  await showProgress();

  await openFront(Front);
  gc.enable();
  document.removeEventListener("securitypolicyviolation", noteViolation);
  forbidden = ""; // if the site has refused something, the game has started without it
  followFullScreen();
  resize();
  document.getElementById("loading").hidden = true;
  performance.mark("Borne has started");

  listenToKeys();
  listenToPointer();
  listenToDrops();
  listenToFields();
  listenToFingers();
  listenToPhone(pauseAndSave);
  listenToPads();
  listenToDialogs();
  listenToPage();
  dispatchEvent(new Event("python-started"));
}

start().catch(fail);
