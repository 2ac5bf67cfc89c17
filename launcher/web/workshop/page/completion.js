// Suggests names as the pupil types. Nothing is taken unasked: Tab or a click takes a suggestion,
// and Enter does only once an arrow key has chosen one. names.py finds the names.

// Gives a line of help. The reference has one in the pupil's language for the commonest names.
function helpFor(owner, name, docstring) {
  const dotted = owner && owner !== "*" ? `${owner}.${name}` : name;
  for (const row of document.querySelectorAll("#reference tbody tr")) {
    const [code, meaning] = [...row.cells].map((cell) => cell.textContent);
    const subject = code.match(/^(?:def |if |with |\w+ = )?([\w.]+)/)?.[1] ?? "";
    const isItsRow = owner === "*" ? subject.endsWith(`.${name}`) : subject === dotted;
    if (isItsRow) return `${code}\n${meaning}`;
  }
  return docstring;
}

// Names files as the code does: those of a starter's own folder go without it, and without an ending.
function mediaOptions(starter, wantedFolder) {
  const folders = Object.values(starter.folders).filter(Boolean);
  const paths = [...project.files.keys()].filter((path) => [...MEDIA_KINDS, "map"].includes(kindOfFile(path)));
  return paths.filter((path) => path.startsWith(wantedFolder)).map((path) => {
    const folder = folders.find((name) => path.startsWith(name));
    return { label: folder ? path.slice(folder.length).replace(/\.\w+$/, "") : path };
  });
}

// Gives what may follow `owner` and a dot, or with no owner, what may stand alone.
function nameOptions(starter, owner, context) {
  if (owner && `${owner}/` === starter.folders.sounds) return mediaOptions(starter, `${owner}/`);
  const names = facts.suggestions[starter.kind];
  const isModule = context.state.doc.toString().includes(`import ${owner}\n`);
  const key = Object.hasOwn(names, owner) || !owner || isModule ? owner : "*";
  const ours = (names[key] ?? []).map(([label, detail, docstring]) => (
    { label, detail, info: () => helpElement(helpFor(key, label, docstring)) }
  ));
  const pupils = owner ? [] : (cm.localCompletionSource(context)?.options ?? []);
  return [...ours, ...pupils.filter(({ label }) => !ours.some((option) => option.label === label))];
}

function helpElement(text) {
  return text ? element("div", {}, text) : null;
}

// Keeps the options that start with what is typed. Once a name is whole, the list is out of the way.
function matching(options, typed, context) {
  if (!context.explicit && options.some(({ label }) => label === typed)) return null;
  return {
    from: context.pos - typed.length,
    options: options.filter(({ label }) => label.toLowerCase().startsWith(typed.toLowerCase())),
    filter: false,
    getMatch: () => [0, typed.length],
  };
}

function suggest(context) {
  const line = context.state.doc.lineAt(context.pos);
  const before = withoutStrings(line.text.slice(0, context.pos - line.from));
  const starter = starterOf(project.files);
  const [, code, opening, quoted] = before.match(/^([^#"']*)(["'#]?)(.*)$/);
  if (opening === "#") return null;
  if (opening) {
    // A class's first text is likely a picture, as is that of the call that draws a background.
    const call = code.match(/\w+\($/)?.[0];
    if (call && (/^[A-Z]/.test(call) || starter.background_line.includes(`.${call}`))) {
      return matching(mediaOptions(starter, starter.folders.pictures), quoted, context);
    }
    return quoted || context.explicit ? matching(mediaOptions(starter, ""), quoted, context) : null;
  }
  const [, owner = "", typed] = code.match(/(?:([\p{L}\w.]+)\.)?([\p{L}\w]*)$/u);
  const isWanted = owner ? !/^\d/.test(owner) : typed.length >= 2 || context.explicit;
  return isWanted ? matching(nameOptions(starter, owner, context), typed, context) : null;
}

// Takes the chosen suggestion, or else the first. Tells whether there was one.
function takeSuggestion(view) {
  if (cm.selectedCompletionIndex(view.state) === null) cm.moveCompletionSelection(true)(view);
  return cm.acceptCompletion(view);
}

function completion() {
  const list = cm.autocompletion({
    override: [suggest],
    selectOnOpen: false,
    icons: false,
    activateOnTypingDelay: 0,
    interactionDelay: 0,
  });
  // The list must not cover a tablet's editing keys, which are under the editor.
  const tooltipSpace = (view) => (
    { left: 0, top: 0, right: innerWidth, bottom: view.dom.getBoundingClientRect().bottom }
  );
  return [list, cm.tooltips({ tooltipSpace })];
}
