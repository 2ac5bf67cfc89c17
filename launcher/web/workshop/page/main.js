// Starts each part of the workshop.
//
// All the scripts of this folder are joined into one, so each can use the others' names.

async function start() {
  inEachLanguage(() => (document.documentElement.lang = language));
  // The editor listens first.

  // Then the game.
  startGame();

  // Then what adds buttons and dialogs.

  // The projects come last, since they tell the others which one is open.
  await startProjects();

  document.body.classList.add("started");
}

start();
