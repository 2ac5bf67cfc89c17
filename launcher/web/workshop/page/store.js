// Keeps the projects in the browser, as "The workshop's projects" in docs/formats.md describes.
//
// A project changes in a tab's memory, and each change is then stored in IndexedDB. A tab that
// closes or crashes loses what IndexedDB has not finished, but keeps a write to localStorage. So a
// note of the changed texts goes there first, and the next tab to look stores it.

const STORE_NAME = "borne-workshop";
const STORE_FORMAT = 1;
const NOTE_PREFIX = `${STORE_NAME}/note ${STORE_FORMAT} `;

let projectStore; // a promise of the database, while it is open

function randomId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

// IndexedDB

// Turns an IndexedDB request into a promise.
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openProjectStore() {
  const request = indexedDB.open(STORE_NAME);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("projects");
    request.result.createObjectStore("files");
  };
  const database = await answerTo(request);
  database.onclose = () => announce("store-erased");
  database.onversionchange = () => database.close(); // so that a later workshop can upgrade it
  return database;
}

// Calls a function with the two tables, while no other tab can change them.
// All of its writes are stored, or none is.
async function withTables(mode, use) {
  try {
    const database = await (projectStore ??= openProjectStore());
    const transaction = database.transaction(["projects", "files"], mode);
    const end = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const work = use(transaction.objectStore("projects"), transaction.objectStore("files"));
    work.catch(() => transaction.error || transaction.abort());
    const [result] = await Promise.all([work, end]);
    return result;
  } catch (error) {
    if (error?.name !== "QuotaExceededError") projectStore = undefined; // open it again next time
    throw error;
  }
}

// A file's key is [id, path], and IndexedDB sorts an array after every text.
function keysOfProject(id) {
  return IDBKeyRange.bound([id], [id, []]);
}

// Reading

// Tells what a stored heading is worth: "sound", "damaged", or "later" if a later workshop wrote it.
function stateOfHeading(heading) {
  if (heading?.format > STORE_FORMAT) return "later";
  const isSound = heading?.format === STORE_FORMAT && typeof heading.name === "string";
  return isSound && Number.isFinite(heading.changed) ? "sound" : "damaged";
}

// Lists every stored project as {id, name, changed, state}.
function listStoredProjects() {
  return withTables("readonly", async (headings) => {
    const [ids, all] = await Promise.all([headings.getAllKeys(), headings.getAll()].map(answerTo));
    return all.map((heading, index) => ({
      id: ids[index],
      name: typeof heading?.name === "string" ? heading.name : _("No name"),
      changed: Number.isFinite(heading?.changed) ? heading.changed : 0,
      state: stateOfHeading(heading),
    }));
  });
}

// Gives a project's heading and those of its files that can be read, or nothing if it is not stored.
function readStoredProject(id) {
  return withTables("readonly", async (headings, table) => {
    const range = keysOfProject(id);
    const requests = [headings.get(id), table.getAllKeys(range), table.getAll(range)];
    const [heading, keys, contents] = await Promise.all(requests.map(answerTo));
    if (heading === undefined) return undefined;
    const entries = keys.map((key, index) => [String(key[1]), contents[index]]);
    const isReadable = ([, content]) => typeof content === "string" || content instanceof Uint8Array;
    const damagedPaths = entries.filter((entry) => !isReadable(entry)).map(([path]) => path);
    return { heading, files: new Map(entries.filter(isReadable)), damagedPaths };
  });
}

// Writing

// Tells whether a change was made to what is stored, so that storing it overwrites nobody's work.
function followsFrom(change, heading) {
  return stateOfHeading(heading) === "sound" && (heading.writer === change.writer || heading.revision === change.base);
}

// Stores a change, and gives the id and the name under which it now stands.
//
// A change is {id, name, changed, base, writer, count, files, paths}. `files` is the whole project,
// and `paths` are those that differ from the revision `base`. `writer` stands for one tab's work
// since it read that revision, and `count` numbers its changes.
// If another writer has been there since, nothing is overwritten: the change goes into a copy.
function storeChange(change) {
  return withTables("readwrite", async (headings, table) => {
    const { changed, writer, count, files } = change;
    let { id, name } = change;
    let heading = await answerTo(headings.get(id));
    while (heading !== undefined && !followsFrom(change, heading)) {
      id = `${id}+${writer}`;
      name = _("{name} (other version)", { name });
      heading = await answerTo(headings.get(id));
    }
    if (heading?.writer === writer && heading.count > count) return { id, name }; // an old note

    const isWhole = heading === undefined || id !== change.id;
    if (isWhole) table.delete(keysOfProject(id));
    for (const path of isWhole ? files.keys() : change.paths) {
      if (files.has(path)) table.put(files.get(path), [id, path]);
      else table.delete([id, path]);
    }
    const revision = randomId();
    headings.put({ format: STORE_FORMAT, name, changed, revision, writer, count }, id);
    return { id, name, revision };
  });
}

function deleteStoredProject(id) {
  return withTables("readwrite", async (headings, table) => {
    headings.delete(id);
    table.delete(keysOfProject(id));
  });
}

// Notes

const ownNotes = new Map(); // the key of each note that this tab has left, by its writer

// Replaces a writer's note with one of a change's texts. Tells whether the browser has taken it.
// Each note has a new key, so that a tab that removes the last one cannot remove this one.
function leaveNoteOf({ files, paths, ...change }) {
  const texts = paths.map((path) => [path, files.get(path)]).filter(([, text]) => isText(text));
  const key = `${NOTE_PREFIX}${change.writer} ${change.count}`;
  try {
    localStorage.setItem(key, JSON.stringify({ ...change, texts }));
  } catch (error) {
    console.warn(error); // it is full or forbidden, but IndexedDB may still work
    return false;
  }
  if (ownNotes.get(change.writer) !== key) removeNoteOf(change.writer);
  ownNotes.set(change.writer, key);
  return true;
}

function removeNoteOf(writer) {
  if (ownNotes.has(writer)) localStorage.removeItem(ownNotes.get(writer));
  ownNotes.delete(writer);
}

// Lists the notes that other tabs have left, as {key, note}. One that cannot be read is left alone.
function notesOfOtherTabs() {
  const own = [...ownNotes.values()];
  const orNone = (list) => {
    try {
      return list();
    } catch (error) {
      console.warn(error); // localStorage is forbidden, or the note is damaged
      return [];
    }
  };
  const read = (key) => {
    const note = JSON.parse(localStorage.getItem(key));
    return [{ key, note: { ...note, texts: new Map(note.texts) } }];
  };
  const isWanted = (key) => key.startsWith(NOTE_PREFIX) && !own.includes(key);
  return orNone(() => Object.keys(localStorage)).filter(isWanted).flatMap((key) => orNone(() => read(key)));
}
