// The editor. Each file has a state of its own, with its text, its cursor and what can be undone.

const INDENT = "    ";
const REFUSED_SPACE = /(?<![#"'].*)[\u00a0\u202f]/; // by Python, except in a comment or a string
const fileStates = new Map(); // by path, for the files of the open project that have been shown
let editorView;
let editedFile; // the path of the file that is in the editor, if any
let editorWords; // the part of a state that changes with the language
let afterEnter; // the text and the cursor, as the last Enter left them
let fromElsewhere; // marks a change that the project has already

function focusEditor() {
  if (editedFile) editorView.focus();
  else document.getElementById("run").focus();
}

// Puts a line of code on the cursor's line if that is blank, and else under it.
function insertLine(text) {
  if (!editedFile) return;
  const { state } = editorView;
  const line = state.doc.lineAt(state.selection.main.head);
  const indent = line.text.match(/^\s*/)[0] + (line.text.trimEnd().endsWith(":") ? INDENT : "");
  const insert = line.text.trim() ? `\n${indent}${text}` : text;
  editorView.dispatch({
    changes: { from: line.to, insert },
    selection: { anchor: line.to + insert.length },
    scrollIntoView: true,
  });
  editorView.focus();
}

function codeColours() {
  const { tags } = cm;
  const style = cm.HighlightStyle.define([
    { tag: [tags.keyword, tags.bool, tags.null], color: "var(--accent)" },
    { tag: [tags.string, tags.escape], color: "var(--good)" },
    { tag: tags.number, color: "#f7a8d8" },
    { tag: tags.comment, color: "var(--dim)", fontStyle: "italic" },
    { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "#8ecbff" },
    { tag: [tags.className, tags.meta], color: "#c9b1ff" },
  ]);
  return cm.syntaxHighlighting(style);
}

function typeText(view, text) {
  view.dispatch(view.state.replaceSelection(text), { scrollIntoView: true, userEvent: "input" });
  return true; // the key is used
}

// Tab types four spaces, or indents the chosen lines. Escape and then Tab leaves the editor.
function typeTab(view) {
  if (takeSuggestion(view)) return true;
  if (!view.state.selection.main.empty) return cm.indentMore(view);
  return typeText(view, INDENT);
}

// Enter keeps the line's indentation, and adds a level after a colon. It does nothing cleverer, and
// nothing closes a bracket or moves a line: what a lesson says to type is what is typed.
function typeEnter(view) {
  const { state } = view;
  const { from } = state.selection.main;
  const before = state.sliceDoc(state.doc.lineAt(from).from, from);
  const opensBlock = editedFile.endsWith(".py") && /^[^#]*:\s*(#.*)?$/.test(withoutStrings(before));
  typeText(view, `\n${before.match(/^[ \t]*/)[0]}${opensBlock ? INDENT : ""}`);
  afterEnter = { doc: view.state.doc, cursor: view.state.selection.main.head };
  return true;
}

// A pupil who copies a listing types its spaces too. Right after Enter, they replace the editor's.
function typeOwnIndentation(view, from, to, text) {
  const { doc } = view.state;
  if (text !== " " || doc !== afterEnter?.doc || from !== afterEnter.cursor) return false;
  const start = doc.lineAt(from).from;
  view.dispatch({ changes: { from: start, to, insert: text }, selection: { anchor: start + 1 }, userEvent: "input" });
  return true;
}

// Puts a 0 in place of each string that is closed.
function withoutStrings(code) {
  return code.replace(/"[^"]*"|'[^']*'/g, "0");
}

function wordsOfEditor(path) {
  const label = _("The text of {file}. To leave it, press Escape and then Tab.", { file: path });
  return [editorPhrases(), cm.EditorView.contentAttributes.of({ "aria-label": label })];
}

function newFileState(path) {
  const forPython = [cm.pythonLanguage, codeColours(), cm.bracketMatching(), completion()];
  return cm.EditorState.create({
    doc: project.files.get(path),
    extensions: [
      // Even an Escape that closes the suggestions lets the next Tab out.
      cm.Prec.highest(cm.keymap.of([{ key: "Escape", run: (view) => view.setTabFocusMode(5000) }])),
      path.endsWith(".py") ? forPython : [],
      cm.EditorView.darkTheme.of(true),
      cm.EditorView.lineWrapping,
      cm.EditorView.inputHandler.of(typeOwnIndentation),
      cm.lineNumbers(),
      cm.highlightActiveLine(),
      cm.highlightActiveLineGutter(),
      cm.highlightSpecialChars({ addSpecialChars: REFUSED_SPACE }),
      cm.history(),
      cm.search({ top: true }),
      cm.indentUnit.of(INDENT),
      cm.keymap.of([
        { key: "Enter", run: typeEnter, shift: typeEnter },
        { key: "Tab", run: typeTab, shift: cm.indentLess },
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
        ...cm.searchKeymap,
      ]),
      editorWords.of(wordsOfEditor(path)),
      markedLines,
      cm.EditorState.changeFilter.of((transaction) => allowsChange(path, transaction)),
      cm.EditorView.updateListener.of((update) => handOverChange(path, update)),
    ],
  });
}

function isTyped(transaction) {
  return transaction.docChanged && !transaction.annotation(fromElsewhere);
}

// Tells whether the project can take a change. If not, the pupil is told why, and the text stays.
function allowsChange(path, transaction) {
  try {
    if (isTyped(transaction)) refuseIfUnfit(project.files, path, transaction.newDoc.toString());
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    queueMicrotask(() => tell(error.message)); // once the editor has finished with the key
    return false;
  }
}

// Hands each change to the project, which stores it.
function handOverChange(path, update) {
  if (!update.transactions.some(isTyped)) return;
  setFile(path, update.state.doc.toString());
  announce("typed");
}

// Puts the project's shown file in the editor, as the pupil left it.
function editShownFile() {
  const path = isText(project?.files.get(shownFile)) ? shownFile : undefined;
  if (path !== editedFile) {
    if (project?.files.has(editedFile)) fileStates.set(editedFile, editorView.state);
    editedFile = path;
    editorView.setState(path ? (fileStates.get(path) ?? newFileState(path)) : cm.EditorState.create());
    editorView.dispatch({ scrollIntoView: true });
    translateEditor();
  }
  followProjectText();
}

// Takes in a text that has changed elsewhere, as in another tab. The pupil can undo that.
function followProjectText() {
  const stored = project?.files.get(editedFile);
  if (!isText(stored)) return;
  const [old, text] = [editorView.state.doc.toString(), editorView.state.toText(stored).toString()];
  if (old === text) return;
  let from = 0; // what comes before the first difference stays, and the cursor with it
  while (old[from] === text[from]) from++;
  editorView.dispatch({
    changes: { from, to: old.length, insert: text.slice(from) },
    annotations: [fromElsewhere.of(true), cm.isolateHistory.of("full")],
  });
}

function translateEditor() {
  if (editedFile) editorView.dispatch({ effects: editorWords.reconfigure(wordsOfEditor(editedFile)) });
}

// Another file may take the name of one that has gone. Undoing must not bring the old text into it.
function forgetGoneFiles() {
  for (const path of fileStates.keys()) {
    if (!project?.files.has(path)) fileStates.delete(path);
  }
}

function forgetFileStates() {
  fileStates.clear();
  editedFile = undefined;
  editorView.setState(cm.EditorState.create());
}

async function startEditor() {
  await loadCodeMirror();
  editorWords = new cm.Compartment();
  fromElsewhere = cm.Annotation.define();
  editorView = new cm.EditorView({ parent: document.getElementById("editor") });
  document.getElementById("code-side").append(editingKeys());
  // A keyboard that comes up on the screen must not hide the cursor.
  addEventListener("resize", () => editorView.hasFocus && editorView.dispatch({ scrollIntoView: true }));
  workshop.addEventListener("project", forgetFileStates);
  workshop.addEventListener("files", forgetGoneFiles);
  workshop.addEventListener("show", editShownFile);
  workshop.addEventListener("text", followProjectText);
  workshop.addEventListener("language", translateEditor);
}
