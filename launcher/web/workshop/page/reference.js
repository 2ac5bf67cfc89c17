// The reference, which opens over the game so that the code stays in sight, and the licences.

// Gives the open project's page of reference, which packing.py has rendered.
function referencePage() {
  const { kind } = project ? starterOf(project.files) : facts.starters[0];
  const page = element("article", { innerHTML: facts.references[kind][language] });
  // The other pages are not in this file: a table of links to them goes, as does any lone link.
  for (const link of page.querySelectorAll("td:first-child a")) link.closest("table").remove();
  for (const link of page.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  // Nor is there a terminal here.
  for (const paragraph of page.querySelectorAll("p")) {
    if (paragraph.textContent.includes("python main.py")) paragraph.remove();
  }
  // The tables come before a long example.
  page.append(...page.querySelectorAll("pre"));
  return page;
}

function startReference() {
  const panel = document.getElementById("reference");
  const button = element("button", { "aria-controls": "reference", "aria-expanded": "false" }, () => _("Reference"));
  const close = element("button", {}, () => _("Close"));
  const fill = () => panel.replaceChildren(close, referencePage());
  const show = (isShown) => {
    const hadFocus = panel.contains(document.activeElement);
    panel.hidden = !isShown;
    button.setAttribute("aria-expanded", isShown);
    for (const covered of ["game", "output"]) document.getElementById(covered).inert = isShown;
    if (isShown) panel.focus();
    else if (hadFocus) focusEditor();
  };
  button.onclick = () => show(panel.hidden);
  close.onclick = () => show(false);
  panel.onkeydown = (event) => event.key === "Escape" && show(false);
  inEachLanguage(() => panel.setAttribute("aria-label", _("Reference")));
  inEachLanguage(fill);
  workshop.addEventListener("project", fill);
  workshop.addEventListener("game-wanted", () => show(false));
  document.getElementById("toolbar").append(button);
}

function startLicences() {
  const dialog = document.getElementById("licences");
  const close = element("button", { onclick: () => dialog.close() }, () => _("Close"));
  dialog.querySelector("header").append(close);
  const properties = { className: "quiet", "aria-label": "Licences", onclick: () => dialog.showModal() };
  document.getElementById("about").append(element("button", properties, "©"));
}
