// A tab that closes loses what IndexedDB has not finished storing, but keeps a write to localStorage.
// So it leaves a note there (see journal.py), which the next tab to look applies and stores.

let ownNote; // its key

// A browser that refuses localStorage throws as soon as it is named.
function withLocalStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    console.error(error);
  }
}

// Each one has a new key, so that a tab that removes the last one cannot remove this one.
function leaveNote() {
  const changed = store ? changedFiles() : [], earlier = ownNote;
  const text = changed.length ? front.note(JSON.stringify(changed)) : "";
  withLocalStorage((notes) => {
    const key = text && `${facts.store}/note ${Date.now()} ${Math.random()}`;
    if (key) notes.setItem(key, text);
    if (earlier) notes.removeItem(earlier);
    ownNote = key;
  });
}

// Those that other tabs have left, the oldest first. Gives their keys.
function applyNotes(receiver, storeName) {
  const isWanted = (key) => key.startsWith(`${storeName}/note `) && key !== ownNote;
  const found = withLocalStorage((notes) => Object.keys(notes).filter(isWanted).sort().map((key) => [key, notes[key]])) ?? [];
  for (const [, text] of found) if (text) receiver.apply_note(text);
  return found.map(([key]) => key);
}

function removeNotes(keys) {
  for (const key of keys) withLocalStorage((notes) => notes.removeItem(key));
}
