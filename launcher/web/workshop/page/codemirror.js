// Loads CodeMirror from what this file holds.

const cm = {}; // all that its packages export

// From a file:// address, a browser imports no module but a blob. So each package becomes one,
// and its imports are made to name the blobs of the packages before it.
async function loadCodeMirror() {
  const modules = JSON.parse(await (await unpack("codemirror")).text());
  const addresses = new Map();
  for (const [name, code] of Object.entries(modules)) {
    const linked = code.replace(
      /^((?:import|export) .* from )["'](.+)["']/gm,
      (whole, start, other) => `${start}"${addresses.get(other)}"`,
    );
    addresses.set(name, URL.createObjectURL(new Blob([linked], { type: "text/javascript" })));
  }
  Object.assign(cm, ...(await Promise.all([...addresses.values()].map((blob) => import(blob)))));
}

// CodeMirror's own texts, in the pupil's language.
function editorPhrases() {
  return cm.EditorState.phrases.of({
    "Completions": _("Suggestions"),
    "Control character": _("Control character"),
    "Selection deleted": _("Selection deleted"),
    "Go to line": _("Go to line"),
    "go": _("Go"),
    "Find": _("Find"),
    "next": _("Next match"),
    "previous": _("Previous match"),
    "all": _("Select all"),
    "match case": _("Match case"),
    "regexp": _("Pattern"),
    "by word": _("Whole word"),
    "Replace": _("Replace with"),
    "replace": _("Replace"),
    "replace all": _("Replace all"),
    "close": _("Close"),
    "current match": _("current match"),
    "on line": _("on line"),
    "replaced $ matches": _("$ matches replaced"),
    "replaced match on line $": _("match replaced on line $"),
  });
}
