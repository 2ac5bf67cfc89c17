// Runs and stops the project for the workshop, and tells it of mistakes and of its own keys.

const NEWS_MS = 100;

let newsTimer;

// Tells the workshop of new mistakes, and whether the game still runs.
function sendNews() {
  const news = JSON.parse(countingStalls(() => front.news()));
  clearTimeout(newsTimer);
  if (news.isRunning) newsTimer = setTimeout(sendNews, NEWS_MS);
  if (news.isRunning && news.mistakes.length === 0) return;
  sendHeldBack();
  tell("news", news);
}

// Starts a project's round and paints its first picture. Tells whether it runs.
function startRound(project, match) {
  clearTimeout(newsTimer);
  keysDown.clear();
  placeProject(project);
  front.play(JSON.stringify(match));
  frame();
  return front.is_running();
}

ANSWERS.run = ({ project, match }) => {
  wakeSpeaker();
  const isRunning = startRound(project, match);
  newsTimer = setTimeout(sendNews, isRunning ? NEWS_MS : 0);
  return isRunning;
};

ANSWERS.stop = () => {
  clearTimeout(newsTimer);
  front.stop();
  frame();
};

ANSWERS.rehearse = ({ file, code, match }) => front.rehearse(file, code, JSON.stringify(match));

ANSWERS.language = ({ code }) => {
  front.use_language(code);
  repaint();
};

ANSWERS.focus = () => takeFocus();

// Takes the workshop's keys before the game sees them. With no game, Escape and Tab leave too.
function onWorkshopKey(event) {
  const withCtrl = (event.ctrlKey || event.metaKey) && !event.altKey;
  const isRun = withCtrl && event.key === "Enter";
  const leavesEmptyFrame = ["Escape", "Tab"].includes(event.key) && !front?.is_running();
  const isLeave = (withCtrl && event.key.toLowerCase() === "e") || leavesEmptyFrame;
  if (!(isRun || isLeave) || shownDialog()) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (!event.repeat) tell(isRun ? "run" : "leave");
}

// A file that is dragged here is for the project, and not for the game.
function onDrag(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.type === "dragenter" && event.dataTransfer.types.includes("Files")) tell("drag");
}

addEventListener("keydown", onWorkshopKey, true);
for (const kind of ["dragenter", "dragover", "drop"]) addEventListener(kind, onDrag, true);
addEventListener("focus", () => tell("focus", { hasFocus: true }));
addEventListener("blur", () => tell("focus", { hasFocus: false }));
addEventListener("python-started", () => {
  listenToOutput();
  front.use_checker(python.pyimport("launcher.kit.check.first_look"));
});
