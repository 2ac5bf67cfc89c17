// Keeps the home folder in IndexedDB, apart for each page.
//
// Another tab may have stored its own since we last looked. Inside one transaction, which no other
// tab can enter, we then take its files, have the database make our writes again, and store the result.

const VERSION = "version"; // the key of a number that each store changes
const stamps = new Map(); // of each file, when it was last the same as the stored one
let store, version, isSyncing = false, syncsAgain = false;

function openStore() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(`borne ${location.pathname.replace(/index\.html?$/, "")} ${facts.id}`);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    request.onsuccess = () => resolve((store = request.result));
    request.onerror = () => reject(request.error);
  });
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

function giveFiles(table) {
  const now = stampsIn(facts.home), changed = changedFiles(now), writes = front?.writes();
  const next = changed.length ? Math.random() : version;
  for (const path of changed) now.has(path) ? table.put(files.readFile(path), path) : table.delete(path);
  if (changed.length) table.put(next, VERSION);
  table.transaction.commit();
  table.transaction.addEventListener("complete", () => {
    for (const path of changed) now.has(path) ? stamps.set(path, now.get(path)) : stamps.delete(path);
    version = next;
    front?.stored(writes);
    if (changed.length) front?.storage_refused(false);
  });
}

function exchange(resolve, reject) {
  const transaction = store.transaction("files", "readwrite"), table = transaction.objectStore("files");
  transaction.onabort = () => reject(transaction.error);
  transaction.oncomplete = resolve;
  table.get(VERSION).onsuccess = ({ target: { result: stored } }) => {
    if (stored === version) return giveFiles(table);
    const paths = table.getAllKeys();
    table.getAll().onsuccess = ({ target: { result: contents } }) => {
      takeFiles(new Map(paths.result.map((path, index) => [path, contents[index]]).filter(([path]) => path !== VERSION)));
      version = stored;
      front?.catch_up();
      wake();
      giveFiles(table);
    };
  };
}

async function sync() {
  if (!store) return front?.stored(front.writes());
  if (isSyncing) return (syncsAgain = true);
  isSyncing = true;
  try {
    await new Promise(exchange);
  } catch (error) {
    console.error(error);
    front?.storage_refused(true);
    wake();
    await new Promise((resolve) => setTimeout(resolve, 3000));
  }
  isSyncing = false;
  if (syncsAgain) {
    syncsAgain = false;
    sync();
  }
}

function storeChanges() {
  if (changedFiles().length) sync();
}
