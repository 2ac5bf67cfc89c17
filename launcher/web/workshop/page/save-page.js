// "Save as a page": downloads the open project as a page that plays by itself.

const RUNTIME_MARK = "<!--Pyodide-->"; // packing/page.py puts one on each side of Pyodide's files
const SAVING_MS = 120_000; // a frame that takes longer to make the page is replaced

let isSavingPage = false;

// The frame makes all of the page but Pyodide, which is copied from the frame's own page.
function withPyodide(html) {
  const [before, , after] = html.split(RUNTIME_MARK);
  const [, pyodide] = framePage().split(RUNTIME_MARK);
  return new Blob([before, pyodide, after], { type: "text/html" });
}

async function askForPage() {
  if (whyNoPython) throw new Refusal(whyNoPython);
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
  const button = element("button", { id: "save-page" });
  const showButton = () => {
    button.textContent = isSavingPage ? _("Making the page…") : _("Save as a page");
    button.disabled = !project;
    button.ariaDisabled = isSavingPage; // unlike `disabled`, this leaves it the focus
  };
  button.onclick = async () => {
    if (isSavingPage) return;
    isSavingPage = true;
    showButton();
    await attempt(savePage);
    isSavingPage = false;
    showButton();
  };
  inEachLanguage(showButton);
  workshop.addEventListener("project", showButton);
  document.getElementById("toolbar").append(button);
}
