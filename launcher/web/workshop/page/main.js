// Starts each part of the workshop.
//
// All the scripts of this folder are joined into one, so each can use the others' names.

async function start() {
  hasBegun = true; // for loading.js, which a published page has too
  startLanguages();
  // The editor listens first.
  await startEditor();
  startOutput();
  startControls();

  // Then the game.
  startGame();

  // Then what adds buttons and dialogs.
  startSavePage();
  startChoice();
  startGallery();
  startReference();
  startLicences();

  // The projects come last, since they tell the others which one is open.
  await startProjects();

  document.getElementById("loading").hidden = true;
  document.body.classList.add("started");
}

start().catch((error) => {
  console.error(error);
  showFailure(words.failed, `${error}`);
});
