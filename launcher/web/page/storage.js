// Keeps the home folder in the browser's IndexedDB, in a store named for the page's games.
//
// Another tab may have stored its own files since we last looked. Inside one transaction, which no
// other tab can enter, we then take its files, make our database writes again, and store the result.

const VERSION_KEY = "version"; // under it is a random number, which changes with the stored files
const RETRY_MS = 3000;

let store; // the IndexedDB database, unless the browser refuses it
let knownVersion; // the version that our files come from
let isSyncing = false;
let mustSyncAgain = false;
// A stamp is a text that changes whenever its file does. These are from when each file was stored.
const storedStamps = new Map();

// IndexedDB

// Turns an IndexedDB request into a promise.
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

// Opens a database that has one table, and makes it if it is missing.
function openDatabase(name, table) {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.result.createObjectStore(table);
  return resultOf(request);
}

async function openStore() {
  store = await openDatabase(facts.store, "files");
}

// Returns the content of each stored file, by its path.
async function readFiles(table) {
  const [paths, contents] = await Promise.all([table.getAllKeys(), table.getAll()].map(resultOf));
  const stored = new Map(paths.map((path, index) => [path, contents[index]]));
  stored.delete(VERSION_KEY);
  return stored;
}

// What has changed

// Returns the present stamp of each file under a folder, by its path.
function stampsIn(folder, stamps = new Map()) {
  for (const name of files.readdir(folder)) {
    if (name.startsWith(".")) continue;
    const path = `${folder}/${name}`;
    const { mode, size, mtime, ino } = files.stat(path);
    if (files.isDir(mode)) stampsIn(path, stamps);
    else stamps.set(path, `${ino} ${size} ${Number(mtime)}`);
  }
  return stamps;
}

function keysOfBoth(first, second) {
  return [...new Set([...first.keys(), ...second.keys()])];
}

// Lists the files that were made, changed or deleted since they were last stored.
function changedFiles(stamps = stampsIn(facts.home)) {
  const hasChanged = (path) => stamps.get(path) !== storedStamps.get(path);
  return keysOfBoth(stamps, storedStamps).filter(hasChanged);
}

function markAsStored(paths, stamps) {
  for (const path of paths) {
    if (stamps.has(path)) storedStamps.set(path, stamps.get(path));
    else storedStamps.delete(path);
  }
}

// Syncing

// Takes the stored files in place of ours, but keeps those that we have changed.
// A stored database is always taken, since our writes can be made again on it.
function takeFiles(stored) {
  const isStoredDatabase = (path) => path.endsWith(".sqlite3") && stored.has(path);
  const kept = changedFiles().filter((path) => !isStoredDatabase(path));
  const taken = keysOfBoth(stored, storedStamps).filter((path) => !kept.includes(path));
  for (const path of taken) {
    if (stored.has(path)) putFile(path, stored.get(path));
    else files.unlink(path);
  }
  markAsStored(taken, stampsIn(facts.home));
}

// Stores our changes. Nothing counts as stored until the transaction is complete.
function giveFiles(table, appliedNotes) {
  const stamps = stampsIn(facts.home);
  const changed = changedFiles(stamps);
  const hasChanges = changed.length > 0;
  const nextVersion = hasChanges ? Math.random() : knownVersion;
  front?.begin_storing(hasChanges);
  for (const path of changed) {
    if (stamps.has(path)) table.put(files.readFile(path), path);
    else table.delete(path);
  }
  if (hasChanges) table.put(nextVersion, VERSION_KEY);
  table.transaction.commit();
  table.transaction.addEventListener("complete", () => {
    markAsStored(changed, stamps);
    knownVersion = nextVersion;
    front?.end_storing();
    if (hasChanges) front?.storage_refused(false);
    removeNotes(appliedNotes);
    if (ownNoteKey) leaveNote(); // the new one holds only what is still not stored, if anything
  });
}

// Takes what other tabs have stored or noted, and then gives what we have changed.
async function exchangeFiles(table) {
  const storedVersion = await resultOf(table.get(VERSION_KEY));
  const isBehind = storedVersion !== knownVersion;
  if (isBehind) {
    takeFiles(await readFiles(table));
    knownVersion = storedVersion;
    front?.catch_up();
  }
  const appliedNotes = front ? applyNotes(front, facts.store) : [];
  if (isBehind || appliedNotes.length > 0) {
    front?.refresh();
    wake();
  }
  giveFiles(table, appliedNotes);
}

function exchangeInOneTransaction() {
  const transaction = store.transaction("files", "readwrite");
  return new Promise((resolve, reject) => {
    transaction.onabort = () => reject(transaction.error);
    transaction.oncomplete = resolve;
    exchangeFiles(transaction.objectStore("files")).catch(reject);
  });
}

// Makes our files and the stored ones agree. Tells whether this call has stored all that there was.
async function sync() {
  if (!store) {
    // There is nowhere to store. We act as if we had, so that the journal does not keep growing.
    front?.begin_storing(false);
    front?.end_storing();
    return false;
  }
  if (isSyncing) {
    mustSyncAgain = true;
    return false;
  }
  isSyncing = true;
  const isStored = await exchangeInOneTransaction().then(() => true, waitAfterRefusal);
  isSyncing = false;
  if (mustSyncAgain) {
    mustSyncAgain = false;
    sync();
  }
  return isStored;
}

// Tells the visitor that nothing is stored, and holds the next try back for a while.
async function waitAfterRefusal(error) {
  if (error?.name === "PythonError") fail(error); // this is our fault, and not the browser's
  console.error(error);
  front?.storage_refused(true);
  wake();
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  return false;
}

function storeChanges() {
  if (changedFiles().length > 0) sync();
}

// Notes
//
// A tab that closes loses what IndexedDB has not finished storing, but keeps a write to localStorage.
// So it leaves a note there (see journal.py), which the next tab to look applies and stores.

let ownNoteKey; // the key of this tab's note, if it has left one

// Calls a function with localStorage. A browser that refuses that throws as soon as it is named.
function withLocalStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    console.error(error);
  }
}

// Replaces this tab's note with one of all that is not stored now.
// Each note has a new key, so that a tab that removes the last one cannot remove this one.
function leaveNote() {
  const changed = store ? changedFiles() : [];
  const text = changed.length > 0 ? front.note(JSON.stringify(changed)) : "";
  withLocalStorage((notes) => {
    const key = text ? `${facts.store}/note ${Date.now()} ${Math.random()}` : "";
    if (key) notes.setItem(key, text);
    if (ownNoteKey) notes.removeItem(ownNoteKey);
    ownNoteKey = key;
  });
}

// Gives a Front the notes that other tabs have left for a store, oldest first. Returns their keys.
function applyNotes(receiver, storeName) {
  const isWanted = (key) => key.startsWith(`${storeName}/note `) && key !== ownNoteKey;
  const readNotes = (notes) => Object.keys(notes).filter(isWanted).sort().map((key) => [key, notes[key]]);
  const found = withLocalStorage(readNotes) ?? [];
  for (const [, text] of found) {
    if (text) receiver.apply_note(text);
  }
  return found.map(([key]) => key);
}

function removeNotes(keys) {
  for (const key of keys) withLocalStorage((notes) => notes.removeItem(key));
}
