// A row of buttons under the editor, for what a tablet's keyboard lacks or hides.

const TYPED_SIGNS = '():="_[]';

function editingKey(face, name, command) {
  return element("button", {
    "aria-label": name,
    tabIndex: -1, // a real keyboard has these keys
    onmousedown: (event) => event.preventDefault(), // the editor keeps the focus, and its keyboard
    onclick: () => {
      editorView.focus();
      command(editorView);
    },
  }, face);
}

function editingKeys() {
  return element("div", { id: "editing-keys" },
    editingKey("↶", () => _("Undo"), cm.undo),
    editingKey("↷", () => _("Redo"), cm.redo),
    editingKey("⇤", () => _("Indent less"), cm.indentLess),
    editingKey("⇥", () => _("Indent more"), cm.indentMore),
    ...[...TYPED_SIGNS].map((sign) => editingKey(sign, sign, (view) => typeText(view, sign))),
  );
}
