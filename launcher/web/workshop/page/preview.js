// Shows a picture, a sound or a font in the editor's place, with the line of code that uses it.

let previewPane;
let previewAddress; // of the shown file's bytes

function startPreview() {
  previewPane = element("section", { id: "preview", hidden: true });
  document.querySelector("#editor").after(previewPane);
  for (const kind of ["show", "language"]) workshop.addEventListener(kind, showPreview);
}

function showPreview() {
  const content = project?.files.get(shownFile);
  document.querySelector("#editor").hidden = !isText(content);
  previewPane.hidden = isText(content);
  previewPane.replaceChildren();
  URL.revokeObjectURL(previewAddress);
  if (!project) {
    previewPane.append(element("p", {}, _("No project is open.")), element("button", { onclick: showProjectList }, _("Projects")));
  } else if (content instanceof Uint8Array) {
    previewAddress = URL.createObjectURL(new Blob([content]));
    previewPane.append(element("h2", {}, shownFile), ...previewOf(content), ...usageOf(shownFile));
  }
}

function previewOf(bytes) {
  const caption = element("p", {}, _("{size} KB", { size: Math.ceil(bytes.length / 1024) }));
  const onerror = () => {
    caption.className = "problem";
    caption.textContent = _("The browser cannot read this file. It may be damaged, or have the wrong ending.");
  };
  const onload = ({ target }) => {
    caption.textContent = _("{width} × {height} pixels", { width: target.naturalWidth, height: target.naturalHeight });
  };
  const kind = kindOfFile(shownFile);
  if (kind === "picture") return [element("img", { src: previewAddress, alt: shownFile, onload, onerror }), caption];
  if (kind === "sound") return [element("audio", { src: previewAddress, controls: true, onerror }), caption];
  return [caption];
}

function usageOf(path) {
  const line = lineThatUses(path);
  return line ? [element("p", {}, _("To use it, write:")), element("pre", {}, line)] : [];
}

// Gives Python code that uses a file of the open project, or "" if there is none to offer.
function lineThatUses(path) {
  const [quotedPath, quotedStem] = [path, stemOf(path)].map((text) => JSON.stringify(text));
  if (!isScriptProject()) {
    return {
      picture: `canvas.image(${quotedPath}, 100, 100)`,
      sound: `sounds={${quotedStem}: ${quotedPath}},  # Game(…)\nself.context.play(${quotedStem})`,
      font: `canvas.text("Borne", 100, 100, font=${quotedPath})`,
    }[kindOfFile(path)] ?? "";
  }
  const name = assetName(stemOf(path), "sound");
  const lines = new Map([
    ["picture in images", `${assetName(stemOf(path), "actor")} = Actor(${quotedStem}, (100, 100))`],
    ["sound in sounds", name === stemOf(path) ? `sounds.${name}.play()` : `sounds.load(${quotedStem}).play()`],
    ["sound in music", `music.play(${quotedStem})`],
    ["font in fonts", `screen.draw.text("Borne", (100, 100), fontname=${quotedStem})`],
  ]);
  return lines.get(`${kindOfFile(path)} in ${path.split("/").slice(0, -1).join("/")}`) ?? "";
}
