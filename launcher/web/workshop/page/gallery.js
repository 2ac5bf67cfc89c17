// The pictures that come with the workshop. Picking one copies it into the open project.

const WIDEST_SPRITE = 200; // in pixels: a wider picture is a background

function startGallery() {
  const button = element("button", { onclick: showGallery, disabled: true }, () => _("Pictures"));
  document.getElementById("toolbar").prepend(button);
  workshop.addEventListener("project", () => (button.disabled = !project));
}

function showGallery() {
  const usage = element("div", { className: "usage", role: "status" }, _("Pick a picture: it is copied into your project."));
  const insert = element("button", { disabled: true }, _("Insert this line"));
  const pick = async (picture, image) => {
    const path = await copyPicture(picture);
    if (!path) return;
    image.parentElement.classList.add("taken");
    const [line, drawingLine] = linesForPicture(path, image.naturalWidth > WIDEST_SPRITE);
    usage.replaceChildren(_("{path} is in your project. To use it, write:", { path }), element("pre", {}, line));
    if (drawingLine) usage.append(_("Then, in draw:"), " ", element("code", {}, drawingLine));
    insert.disabled = endingOf(shownFile ?? "") !== "py";
    insert.onclick = () => {
      dialog.close();
      insertLine(line);
    };
  };
  const buttons = facts.gallery.map((picture, index) => {
    const image = element("img", { src: picture.address, alt: "" });
    const isTaken = project.files.has(placeFor(`${picture[language]}.png`));
    const onclick = () => attempt(() => pick(picture, image));
    return element("button", { onclick, tabIndex: index ? -1 : 0, className: isTaken ? "taken" : "" }, image, picture[language]);
  });
  const grid = element("div", { className: "pictures", onkeydown: moveInGrid }, ...buttons);
  // Tab stops on one picture only, and the arrows reach the others.
  grid.addEventListener("focusin", ({ target }) => buttons.forEach((button) => (button.tabIndex = button === target ? 0 : -1)));
  const close = element("button", { className: "primary", onclick: () => dialog.close() }, _("Close"));
  const dialog = element("dialog", { id: "gallery", ariaLabel: _("Pictures"), onclose: () => dialog.remove() },
    element("h2", {}, _("Pictures")),
    grid,
    element("footer", {}, usage, element("div", { className: "buttons" }, insert, close)),
  );
  document.body.append(dialog);
  dialog.showModal();
  buttons[0].focus();
}

// Gives the picture's path in the project, or nothing if the pupil keeps their own of that name.
async function copyPicture(picture) {
  const [name, bytes] = [`${picture[language]}.png`, bytesOfBase64(picture.address.split(",")[1])];
  const isThere = String(project.files.get(placeFor(name))) === String(bytes);
  return isThere ? placeFor(name) : addFile(name, bytes);
}

// Gives the line that uses a picture and, if that one draws nothing yet, the line that does.
function linesForPicture(path, isBackground) {
  const starter = starterOf(project.files);
  const values = { name: stemOf(path) };
  if (isBackground) return [filledIn(starter.background_line, values)];
  return [lineThatUses(path), filledIn(starter.drawing_line, values)];
}
