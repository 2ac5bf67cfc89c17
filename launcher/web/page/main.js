// Starts Pyodide from what this file holds, and then goes between the browser and front.py.

const STALL = 0.1; // seconds
let front, files, timer, frameIsAsked = false, fullScreen = false;
let stalled = 0; // seconds that Python has kept the page waiting. They are not the round's.

async function unpack(name) {
  const holder = document.getElementById(name), packed = await fetch(`data:;base64,${holder.textContent}`);
  holder.remove();
  const blob = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).blob();
  return new Blob([blob], { type: holder.dataset.type });
}

function putFile(path, data) {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, data);
}

// From file://, a browser imports no module but a blob.
async function startPython() {
  const [loader, glue, wasm, library] = await Promise.all(facts.runtime.map(unpack));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    [loader, glue].map((blob) => import(URL.createObjectURL(blob))),
  );
  await progress();
  const realFetch = fetch, realInstantiate = WebAssembly.instantiateStreaming;
  window.fetch = (url, ...more) => (`${url}`.endsWith(".wasm") ? Promise.resolve(new Response(wasm)) : realFetch(url, ...more));
  // Pyodide asks for its wasm by name, and waits for ever if that is refused: we must hear of it.
  const python = await new Promise((resolve, reject) => {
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
  return python;
}

function progress() {
  document.querySelector("progress").value++;
  return new Promise((resolve) => setTimeout(resolve, 0));
}

function timed(call) {
  const began = performance.now(), result = call(), seconds = (performance.now() - began) / 1000;
  if (seconds > STALL) stalled += seconds;
  return result;
}

function send(kind, fields = {}) {
  wake();
  return timed(() => front.handle(kind, JSON.stringify(fields)));
}

function wake() {
  if (front && !frameIsAsked) requestAnimationFrame(frame);
  frameIsAsked = Boolean(front);
}

function repaint() {
  front.repaint();
  wake();
}

function frame() {
  frameIsAsked = false;
  clearTimeout(timer);
  const now = performance.now() / 1000 - stalled;
  const output = timed(() => {
    const output = JSON.parse(front.advance(now, canvas.width, canvas.height));
    if (output.picture) paint(output.picture);
    return output;
  });
  play(output);
  showTouchKeys(output.touch);
  storeChanges();
  if (!output.has_text_field && !output.touch?.types && field.inputMode !== "none") showKeyboard(false);
  if (output.language !== words.language) say(facts.words[output.language]);
  if (output.full_screen !== fullScreen) setFullScreen(output.full_screen);
  if (output.next_time === null) return;
  const delay = 1000 * (output.next_time - now);
  delay < 20 ? wake() : (timer = setTimeout(wake, delay - 8));
}

function say(translated) {
  words = translated;
  document.documentElement.lang = words.language;
  document.getElementById("turn").textContent = words.turn;
}

async function setFullScreen(wanted) {
  fullScreen = wanted;
  try {
    await (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  } catch {
    followFullScreen(); // it is refused: the option goes back
  }
}

function followFullScreen() {
  front.set_full_screen((fullScreen = Boolean(document.fullscreenElement)));
  wake();
}

// A hidden page gets no frame, and may never come back.
function lookAway() {
  send("FocusLost");
  releaseKeys();
  send("MayClose");
  frame();
  leaveNote();
}

// Changing the canvas's size wipes it.
function resize() {
  fitCanvas(facts.size[0] / facts.size[1]);
  front.repaint();
  frame();
}

function sentenceFor(error) {
  if (!window.WebAssembly || error instanceof WebAssembly.CompileError) return words.no_wasm;
  return /memory/i.test(`${error}`.trim().split("\n").at(-1)) ? words.no_memory : words.failed;
}

function fail(error) {
  console.error(error);
  showFailure(sentenceFor(error), `${error}`.trim().split("\n").at(-1));
}

// All that is stored must be in place before the first screen, which depends on the saved rounds.
async function openFront(Front) {
  const opening = Front(measure, download);
  const hasTakenOver = store && (await takeOverEarlierStores(opening).then(() => true, console.error));
  if (store && !hasTakenOver) opening.cannot_take_over();
  applyNotes(opening, facts.store);
  opening.open();
  front = opening;
  front.storage_refused(!store);
  sync().then((isStored) => isStored && hasTakenOver && noteVisit()); // or the next start takes over again
}

async function start() {
  hasBegun = true;
  say(words);
  if (getComputedStyle(document.body).overflow !== "hidden") { // style.css was refused
    forbidden = "style-src inline";
    return showFailure("", "");
  }
  await progress();
  const opening = openStore().catch(console.error), own = unpack("files");
  const python = await startPython();
  performance.mark("Pyodide has started");
  files = python.FS;
  files.mkdirTree(facts.home);
  const data = new Uint8Array(await (await own).arrayBuffer());
  for (const [name, from, to] of facts.files) putFile(`${facts.root}/${name}`, data.subarray(from, to));
  await progress();
  await opening;
  await sync();
  await progress();
  python.pyimport("sys").path.append(facts.root);
  const { Front } = python.pyimport("launcher.web.front");
  await progress();
  await openFront(Front);
  document.removeEventListener("securitypolicyviolation", noteViolation);
  forbidden = ""; // whatever it was, the game does without
  followFullScreen();
  resize();
  document.getElementById("loading").hidden = true;
  performance.mark("Borne has started");

  for (const listen of [listenToKeys, listenToPointer, listenToTouch, listenToPads, listenToDialogs]) listen();
  for (const gesture of ["keydown", "mousedown", "touchend"]) addEventListener(gesture, wakeSpeaker, true);
  for (const sign of ["focus", "keydown", "pointerdown"]) addEventListener(sign, (event) => event.repeat || sync(), true);
  addEventListener("blur", lookAway);
  addEventListener("pagehide", lookAway);
  addEventListener("resize", resize);
  addEventListener("error", (event) => event.error && fail(event.error));
  document.addEventListener("visibilitychange", () => document.hidden && lookAway());
  document.addEventListener("fullscreenchange", followFullScreen);
  new ResizeObserver(resize).observe(canvas.parentNode);
}

start().catch(fail);
