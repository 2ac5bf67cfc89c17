// Runs and stops the open project in the frame, and replaces the frame when it is dead or used.

const STOP_MS = 1500; // a frame that takes longer to stop its game is replaced
const PRINT_MS = 100;
const PING_MS = 1000;
const MOST_SILENT_PINGS = 30; // by then, even a slow machine's watchdog has stopped all that it can

const gamePlace = document.getElementById("game");
const gameNote = element("p", { id: "game-note", role: "status" });
let gameLink; // the FrameLink of the present frame
let pythonIsReady = false;
let gameState = "loading"; // then "waiting" for Python, "starting", "running" or "stopped"
let gameHasFailed = false; // whether a mistake has ended the last run
let whyNoPython = ""; // if it cannot start in this browser
let runNumber = 0; // it goes up at each Run and Stop, so that an earlier Run gives way
let silentPings = 0;
let unshownPrints = "";

// What is shown

function noteOnGame() {
  if (whyNoPython) return whyNoPython;
  if (gameState === "waiting") return _("Python is starting. Your game will run in a moment…");
  if (gameState === "starting" || gameState === "running") return "";
  return gameHasFailed ? _("Stopped by a mistake") : _("Press Run, or Ctrl-Enter, to play.");
}

function showGameState() {
  gamePlace.dataset.state = gameState;
  gamePlace.classList.toggle("failed", gameHasFailed && gameState !== "waiting");
  gameNote.textContent = noteOnGame();
  gameLink.frame.title = _("The game");
}

function setGameState(state) {
  gameState = state;
  showGameState();
  announce("game-state", { state });
}

function gameIsOn() {
  return gameState === "starting" || gameState === "running";
}

// The frame sends each piece that Python writes. They are shown together, a few times a second.
function gatherPrinted(text) {
  if (!unshownPrints) setTimeout(announcePrinted, PRINT_MS);
  unshownPrints += text;
}

function announcePrinted() {
  if (unshownPrints) announce("print", { text: unshownPrints });
  unshownPrints = "";
}

function announceGameMistake(mistake) {
  announcePrinted();
  gameHasFailed ||= !mistake.isWarning;
  announce("mistake", mistake);
}

// The frame

// Lets a task end quietly if its frame is replaced meanwhile.
function unlessFrameClosed(error) {
  if (!(error instanceof FrameClosed)) throw error;
}

// A pupil's code runs in the frame, so it is only believed about a key while it has the keys.
function onFrameMessage(message) {
  switch (message.kind) {
    case "print":
      return gatherPrinted(message.text);
    case "news":
      if (!gameIsOn()) return;
      message.mistakes.forEach(announceGameMistake);
      return message.isRunning || setGameState("stopped");
    case "focus":
      return gamePlace.classList.toggle("has-keys", message.hasFocus);
    case "run":
      return gameHasKeys() && runProject();
    case "leave":
      return gameHasKeys() && announce("leave-game");
    case "drag":
      return showDropZone();
    case "failed":
      if (pythonIsReady) return giveUpOnFrame(_("Python itself has stopped: {reason}", { reason: message.detail }));
      return doWithoutPython([message.sentence, message.detail].join("\n\n"));
  }
}

function openFrame() {
  if (gameHasKeys()) announce("leave-game");
  gameLink?.close();
  gamePlace.classList.remove("has-keys");
  gameLink = new FrameLink(gamePlace, onFrameMessage, Boolean(gameLink));
  gameLink.frame.title = _("The game");
  pythonIsReady = false;
  whyNoPython = "";
  silentPings = 0;
  prepareFrame(gameLink).catch(unlessFrameClosed);
}

// Waits for Python. While nobody wants it, has it import and decode all that a run will need.
async function prepareFrame(link) {
  await link.ask("language", { code: language });
  pythonIsReady = true;
  const ownKind = project && starterOf(project.files);
  for (const starter of new Set([ownKind, ...facts.starters].filter(Boolean))) {
    if (gameState === "waiting" || gameIsOn() || link.projectId) break;
    const [[file, code]] = filesFrom(starter, "rehearsal", language);
    await link.ask("rehearse", { file, code, match: matchOf(starter) });
  }
  if (project) await link.sendFiles(project.files);
  if (gameState === "loading") setGameState("stopped");
}

// Says why Python does not start. The next Run tries again.
function doWithoutPython(reason) {
  whyNoPython = reason;
  gameLink.close();
  setGameState("stopped");
}

function giveUpOnFrame(message) {
  if (gameIsOn()) announceGameMistake({ file: "", line: null, message, isWarning: false });
  openFrame();
  if (gameState !== "waiting") setGameState("loading");
}

// Pings are counted, not seconds, so that a machine that sleeps is not taken for a game that hangs.
function pingFrame() {
  const isStartingPython = gameLink.hasLoaded && !pythonIsReady; // that may take any time
  if (whyNoPython || isStartingPython) return;
  if (++silentPings <= MOST_SILENT_PINGS) {
    gameLink.ask("ping").then(() => (silentPings = 0), unlessFrameClosed);
  } else if (!gameLink.hasLoaded) { // another tab may keep a stuck process alive
    doWithoutPython(_("Python does not start. Close the workshop's other tabs, then press Run again."));
  } else {
    giveUpOnFrame(_("It is stuck, and was stopped. Look for a loop or a calculation that is too long."));
  }
}

// Ends the game that is on. If its Python is too busy to answer, another one is started.
async function endRound() {
  const link = gameLink;
  const timer = setTimeout(() => link === gameLink && openFrame(), STOP_MS);
  await link.ask("stop").catch(unlessFrameClosed);
  clearTimeout(timer);
}

let roundHasEnded = Promise.resolve();

function endRoundIfOn() {
  if (gameIsOn()) roundHasEnded = endRound();
}

function matchOf({ game, mode, rivals }) {
  return { game, mode: mode || null, rivals };
}

// What the other parts call

// Asks the frame a question, once it has the project's files. See ANSWERS in frame/.
async function askFrame(kind, fields = {}) {
  const { id, name, files } = project;
  await roundHasEnded;
  if (project?.id !== id) throw new FrameClosed(); // another project has been opened meanwhile
  const link = gameLink;
  link.projectId = id;
  await link.sendFiles(files);
  return link.ask(kind, { project: { id, name }, ...fields });
}

async function runProject() {
  if (!project) return;
  const number = ++runNumber;
  endRoundIfOn();
  await roundHasEnded;
  if (number !== runNumber) return;
  if (whyNoPython) openFrame();
  gameHasFailed = false;
  try {
    if (!pythonIsReady) {
      setGameState("waiting");
      await gameLink.ask("ping");
      if (number !== runNumber) return;
    }
    unshownPrints = "";
    setGameState("starting");
    await gameLink.sendFiles(project.files);
    if (number !== runNumber) return; // Stop has come while its pictures were being decoded
    const isRunning = await askFrame("run", { match: matchOf(starterOf(project.files)) });
    if (number !== runNumber) return;
    if (!isRunning) return announce("leave-game");
    setGameState("running");
    focusGame();
  } catch (error) {
    unlessFrameClosed(error);
  }
}

function stopGame() {
  runNumber++;
  const showsLastPicture = gameHasFailed && pythonIsReady;
  if (gameIsOn() || showsLastPicture) roundHasEnded = endRound();
  gameHasFailed = false;
  setGameState(pythonIsReady ? "stopped" : "loading");
  if (gameHasKeys()) announce("leave-game");
}

// Code that has run may stay in the frame's Python. It must not see, or change, another project.
function followProject() {
  stopGame();
  if (project && gameLink.projectId && gameLink.projectId !== project.id) {
    openFrame();
    setGameState("loading");
  }
}

function focusGame() {
  gameLink.frame.focus();
  gameLink.ask("focus").catch(unlessFrameClosed);
}

function startGame() {
  gamePlace.append(gameNote);
  openFrame();
  inEachLanguage(showGameState);
  workshop.addEventListener("language", () => {
    gameLink.ask("language", { code: language }).catch(unlessFrameClosed);
  });
  workshop.addEventListener("project", followProject);
  workshop.addEventListener("files", () => {
    if (project && pythonIsReady) gameLink.sendFiles(project.files).catch(unlessFrameClosed);
  });
  setInterval(pingFrame, PING_MS);
}
