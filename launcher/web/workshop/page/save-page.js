// "Save as a page": downloads the open project as a page that plays by itself.

const RUNTIME_MARK = "<!--Pyodide-->"; // packing/page.py puts one on each side of Pyodide's files
const SAVING_MS = 120_000; // a frame that takes longer to make the page is replaced

const savePageButton = element("button", { onclick: () => isSavingPage || attempt(savePage) });
let isSavingPage = false;

function showSavePageButton() {
  savePageButton.textContent = isSavingPage ? _("Making the page…") : _("Save as a page");
  savePageButton.disabled = !project;
  savePageButton.ariaDisabled = isSavingPage; // unlike `disabled`, this leaves it the focus
}

// The frame makes all of the page but Pyodide, which is copied from the frame's own page.
function withPyodide(html) {
  const [before, , after] = html.split(RUNTIME_MARK);
  const [, pyodide] = framePage().split(RUNTIME_MARK);
  return new Blob([before, pyodide, after], { type: "text/html" });
}

async function askForPage() {
  if (whyNoPython) throw new Refusal(whyNoPython);
  isSavingPage = true;
  showSavePageButton();
  stopGame();
  await roundHasEnded;
  const link = gameLink;
  const timer = setTimeout(() => link === gameLink && openFrame(), SAVING_MS);
  try {
    return await askFrame("page", { match: matchOf(starterOf(project.files)) });
  } catch (error) {
    unlessFrameClosed(error);
    throw new Refusal(whyNoPython || _("No page is saved: Python has stopped. Run the game to see why."));
  } finally {
    clearTimeout(timer);
    isSavingPage = false;
    showSavePageButton();
  }
}

async function savePage() {
  const { id, name } = project;
  const { mistakes, problem, html, leftOut } = await askForPage();
  if (project?.id === id) for (const mistake of mistakes) announce("mistake", mistake);
  const [first] = mistakes;
  if (first || problem) {
    const place = first?.line ? _("{file}, line {line}", first) : first?.file;
    const reason = problem || [place, first.message].filter(Boolean).join(" — ");
    throw new Refusal(_("No page is saved, since the game has a mistake: {reason}", { reason }));
  }
  offerDownload(`${name}.html`, withPyodide(html));
  if (leftOut.length > 0) {
    const files = leftOut.join(", ");
    await tell(_("The page is saved without these files, which may be personal: {files}", { files }));
  }
}

function startSavePage() {
  inEachLanguage(showSavePageButton);
  workshop.addEventListener("project", showSavePageButton);
  document.getElementById("toolbar").append(savePageButton);
}
