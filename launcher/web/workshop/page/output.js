// What the game has to say: its mistakes, which also mark their lines, and what it prints.

const MOST_PRINTED = 20000; // characters: the oldest go
const MOST_MISTAKES = 10;
const mistakeList = element("div", { id: "mistakes", role: "alert" });
const printedText = element("pre", { id: "printed" });
let markedLines; // the part of a file's state that holds its marks
let isEditedSinceRun = false; // if so, lines may have moved, and the cursor is the pupil's
let addMark, clearMarks; // the effects that change it

// Each mark follows its line as others are typed, and goes when the line itself is edited.
function defineMarks() {
  [addMark, clearMarks] = [cm.StateEffect.define(), cm.StateEffect.define()];
  markedLines = cm.StateField.define({
    create: () => cm.Decoration.none,
    provide: (field) => cm.EditorView.decorations.from(field),
    update(marks, { changes, effects, startState }) {
      const isUntouched = (start) => !changes.touchesRange(start, startState.doc.lineAt(start).to);
      marks = marks.update({ filter: isUntouched }).map(changes);
      for (const effect of effects) {
        if (effect.is(clearMarks)) marks = cm.Decoration.none;
        if (effect.is(addMark)) marks = marks.update({ add: [effect.value] });
      }
      return marks;
    },
  });
}

// Opens a file, with the cursor at the end of one of its lines. Gives that line.
function goToLine(file, number) {
  showFile(file);
  const { doc } = editorView.state;
  const line = doc.line(Math.min(Math.max(number, 1), doc.lines));
  editorView.dispatch({
    selection: { anchor: line.to },
    effects: cm.EditorView.scrollIntoView(line.from, { y: "nearest", yMargin: 80 }),
  });
  return line;
}

function markLine(file, number, kind) {
  const line = goToLine(file, number);
  const mark = cm.Decoration.line({ class: kind }).range(line.from);
  editorView.dispatch({ effects: addMark.of(mark) });
}

function showMistake({ file, line, message, isWarning }) {
  if (isWarning && mistakeList.children.length >= MOST_MISTAKES) return;
  const kind = isWarning ? "warning" : "mistake";
  const box = element("div", { className: kind }, element("p", {}, message));
  const hasPlace = () => Number.isInteger(line) && typeof project?.files.get(file) === "string";
  if (hasPlace()) {
    const onclick = () => hasPlace() && goToLine(file, line) && focusEditor();
    box.prepend(element("button", { onclick }, _("{file}, line {line}", { file, line })));
    if (!isEditedSinceRun) markLine(file, line, kind);
  }
  // A warning lets the game go on. The keys stay with it: they must not type in the code.
  if (isWarning) mistakeList.append(box);
  else mistakeList.prepend(box);
  document.getElementById("output").scrollTop = 0;
}

function showPrinted(text) {
  const output = document.getElementById("output");
  const isAtEnd = output.scrollHeight - output.scrollTop - output.clientHeight < 30;
  printedText.textContent = (printedText.textContent + text).slice(-MOST_PRINTED);
  if (isAtEnd && !mistakeList.querySelector(".mistake")) output.scrollTop = output.scrollHeight;
}

function clearOutput() {
  isEditedSinceRun = false;
  mistakeList.replaceChildren();
  printedText.textContent = "";
  const effects = clearMarks.of();
  for (const [path, state] of fileStates) fileStates.set(path, state.update({ effects }).state);
  editorView.dispatch({ effects });
}

function startOutput() {
  defineMarks();
  const output = document.getElementById("output");
  const hint = () => _("Mistakes show here, and so does what print() writes.");
  output.append(mistakeList, printedText, element("p", { id: "output-hint", className: "dim" }, hint));
  inEachLanguage(() => output.setAttribute("aria-label", _("Mistakes and printed text")));
  workshop.addEventListener("mistake", (event) => showMistake(event.detail));
  workshop.addEventListener("print", (event) => showPrinted(event.detail.text));
  workshop.addEventListener("typed", () => (isEditedSinceRun = true));
  workshop.addEventListener("project", clearOutput);
  workshop.addEventListener("game-state", (event) => {
    if (event.detail.state === "starting") clearOutput();
  });
}
