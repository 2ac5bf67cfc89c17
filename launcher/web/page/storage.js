// Keeps the home folder in IndexedDB, under a name that tells the page's games or its challenge.
//
// Another tab may have stored its own since we last looked. Inside one transaction, which no other
// tab can enter, we then take its files, have the database make our writes again, and store the result.

const VERSION = "version"; // the key of a number that each store changes
const RETRY_TIME = 3000; // ms
const stamps = new Map(); // of each file, when it was last the same as the stored one
let store, version, isSyncing = false, syncsAgain = false;

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function openDatabase(name, table) {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.result.createObjectStore(table);
  return resultOf(request);
}

async function openStore() {
  store = await openDatabase(facts.store, "files");
}

// Each stored file's content, by its path.
async function readFiles(table) {
  const [paths, contents] = await Promise.all([table.getAllKeys(), table.getAll()].map(resultOf));
  return new Map(paths.map((path, index) => [path, contents[index]]).filter(([path]) => path !== VERSION));
}

function stampsIn(folder, found = new Map()) {
  for (const name of files.readdir(folder).filter((name) => !name.startsWith("."))) {
    const path = `${folder}/${name}`, { mode, size, mtime, ino } = files.stat(path);
    files.isDir(mode) ? stampsIn(path, found) : found.set(path, `${ino} ${size} ${+mtime}`);
  }
  return found;
}

function changedFiles(now = stampsIn(facts.home)) {
  return [...new Set([...now.keys(), ...stamps.keys()])].filter((path) => now.get(path) !== stamps.get(path));
}

function takeFiles(stored) {
  const ours = changedFiles().filter((path) => !(path.endsWith(".sqlite3") && stored.has(path)));
  const theirs = [...new Set([...stored.keys(), ...stamps.keys()])].filter((path) => !ours.includes(path));
  for (const path of theirs) stored.has(path) ? putFile(path, stored.get(path)) : files.unlink(path);
  const now = stampsIn(facts.home);
  for (const path of theirs) now.has(path) ? stamps.set(path, now.get(path)) : stamps.delete(path);
}

function giveFiles(table, appliedNotes) {
  const now = stampsIn(facts.home), changed = changedFiles(now);
  const next = changed.length ? Math.random() : version;
  front?.begin_storing(changed.length > 0);
  for (const path of changed) now.has(path) ? table.put(files.readFile(path), path) : table.delete(path);
  if (changed.length) table.put(next, VERSION);
  table.transaction.commit();
  table.transaction.addEventListener("complete", () => {
    for (const path of changed) now.has(path) ? stamps.set(path, now.get(path)) : stamps.delete(path);
    version = next;
    front?.end_storing();
    if (changed.length) front?.storage_refused(false);
    removeNotes(appliedNotes);
    if (ownNote) leaveNote(); // of what is still not stored, if anything
  });
}

async function exchange(table) {
  const storedVersion = await resultOf(table.get(VERSION)), isBehind = storedVersion !== version;
  if (isBehind) {
    takeFiles(await readFiles(table));
    version = storedVersion;
    front?.catch_up();
  }
  const appliedNotes = front ? applyNotes(front, facts.store) : [];
  if (isBehind || appliedNotes.length) {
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
    exchange(transaction.objectStore("files")).catch(reject);
  });
}

// Says whether it has stored all that there was.
async function sync() {
  if (!store) {
    front?.begin_storing(false); // nowhere, so that the journal does not grow
    front?.end_storing();
    return false;
  }
  if (isSyncing) {
    syncsAgain = true;
    return false;
  }
  isSyncing = true;
  const isStored = await exchangeInOneTransaction().then(() => true, waitAfterRefusal);
  isSyncing = false;
  if (syncsAgain) {
    syncsAgain = false;
    sync();
  }
  return isStored;
}

async function waitAfterRefusal(error) {
  if (error?.name === "PythonError") fail(error); // our fault, and not the browser's
  console.error(error);
  front?.storage_refused(true);
  wake();
  await new Promise((resolve) => setTimeout(resolve, RETRY_TIME));
  return false;
}

function storeChanges() {
  if (changedFiles().length) sync();
}
