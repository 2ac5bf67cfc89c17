// The frame's part in "Save as a page": it tries the project, and has saving.py pack it.

const JPEG_QUALITY = 0.9;

// Saves a picture again, upright, and without the notes that may tell of its author. Gives base64.
function redrawn(path) {
  const { data, bitmap } = placedFiles.get(path);
  const { width, height } = bitmap;
  const sheet = Object.assign(document.createElement("canvas"), { width, height });
  sheet.getContext("2d").drawImage(bitmap, 0, 0);
  const isJpeg = data[0] === 0xff;
  return sheet.toDataURL(isJpeg ? "image/jpeg" : "image/png", JPEG_QUALITY).split(",")[1];
}

// Gives the project's mistakes if it cannot start, or else a Saved of saving.py.
ANSWERS.page = ({ project, match }) => {
  const saving = python.pyimport("launcher.web.workshop.saving");
  placeProject(project);
  const news = JSON.parse(saving.try_start(front, JSON.stringify(match)));
  const mistakes = news.mistakes.filter((mistake) => !mistake.isWarning);
  front.stop();
  frame();
  if (mistakes.length > 0) return { mistakes };

  // The game may have written to its files, and the page is to start from the project's own.
  saving.delete_files(projectFolder);
  for (const [path, { data }] of placedFiles) putFile(path, data);
  const ownFacts = {
    files: facts.files.map(([name]) => name),
    lock: facts.lock,
    licences: document.querySelector("#licences pre").textContent,
  };
  const saved = saving.page_of(front, projectFolder, JSON.stringify(ownFacts), redrawn);
  return { mistakes, ...JSON.parse(saved) };
};
