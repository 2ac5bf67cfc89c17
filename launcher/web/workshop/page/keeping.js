// Stores each change of a project, follows what other tabs store, and says so when nothing is kept.
//
// A tab shows what another one stores, as it comes. If both change a project before either has seen
// the other's change, the later one goes on in a copy: see storeChange.

const STORE_RETRY_MS = 3000;

const unstoredProjects = new Set(); // also those that are no longer open
const otherTabs = new BroadcastChannel("borne-workshop");
let isStoring = false;
let storageWarning;

function startKeeping() {
  storageWarning = element("div", { id: "storage-warning", role: "alert", hidden: true });
  document.body.prepend(storageWarning);
  otherTabs.onmessage = () => followOtherTabs().catch(warnOfStorage);
  addEventListener("focus", () => storeNotes(warnOfStorage).then(followOtherTabs).catch(warnOfStorage));
  addEventListener("beforeunload", (event) => {
    const isAtRisk = (work) => !storageWarning.hidden || !work.isNoted;
    if ([...unstoredProjects].some(isAtRisk)) event.preventDefault();
  });
  workshop.addEventListener("store-erased", () => {
    projectStore = undefined;
    if (project) keepChange(project, ...project.files.keys());
    tell(_("The browser has erased what it kept. Only the open project is left: download it."));
  });
  // Firefox would ask the pupil for leave. Other browsers decide alone.
  if (!navigator.userAgent.includes("Firefox")) navigator.storage?.persist?.().catch(console.warn);
}

// Tries a write, so that a browser that keeps nothing is known before the first line is typed.
async function checkStorage() {
  try {
    await withTables("readwrite", async (_headings, table) => {
      await answerTo(table.put("", "trial"));
      table.delete("trial");
    });
    return true;
  } catch (error) {
    warnOfStorage(error);
    return false;
  }
}

function warnOfStorage(error) {
  console.error(error);
  if (!storageWarning.hidden) return;
  const text = () => error?.name === "QuotaExceededError"
    ? _("The browser's storage is full, so your changes are not kept. Download your project before you leave.")
    : _("This browser is not keeping your work. Download your project before you leave.");
  const onclick = () => (project ? downloadProject(project) : showProjectList());
  storageWarning.replaceChildren(element("span", {}, text), element("button", { onclick }, () => _("Download")));
  storageWarning.hidden = false;
}

// Storing

// Gives what a project needs in order to be stored, once it has been read at a revision.
function bookkeepingFrom(revision) {
  return { base: revision, revision, writer: randomId(), count: 0, changedPaths: new Set() };
}

function changeOf({ id, name, changed, base, writer, count, files, changedPaths }) {
  return { id, name, changed, base, writer, count, files: new Map(files), paths: [...changedPaths] };
}

// Keeps a project whose name or files have just changed.
function keepChange(work, ...paths) {
  work.count += 1;
  work.changed = Date.now();
  for (const path of paths) work.changedPaths.add(path);
  const hasOnlyTexts = [...work.changedPaths].every((path) => isText(work.files.get(path)));
  work.isNoted = leaveNoteOf(changeOf(work)) && hasOnlyTexts;
  unstoredProjects.add(work);
  storeProjects();
}

// Stores every project that has changed, and tries again for as long as the browser refuses.
async function storeProjects() {
  if (isStoring) return;
  isStoring = true;
  while (unstoredProjects.size > 0) {
    const results = await Promise.allSettled([...unstoredProjects].map(storeProject));
    const refusal = results.find((result) => result.status === "rejected");
    if (refusal) warnOfStorage(refusal.reason);
    else storageWarning.hidden = true;
    announce("store-tried");
    if (refusal) await new Promise((resolve) => setTimeout(resolve, STORE_RETRY_MS));
  }
  isStoring = false;
}

// Waits until a crash would lose nothing of a project, or until the bar says that it is not kept.
// A note holds only texts, so a picture has to wait for IndexedDB.
async function untilKept(work) {
  while (unstoredProjects.has(work) && !work.isNoted && storageWarning.hidden) {
    await new Promise((resolve) => workshop.addEventListener("store-tried", resolve, { once: true }));
  }
}

async function storeProject(work) {
  const change = changeOf(work);
  const { id, name, revision } = await storeChange(change);
  work.revision = revision;
  if (work.count === change.count) {
    work.changedPaths.clear();
    unstoredProjects.delete(work);
    removeNoteOf(work.writer);
  }
  otherTabs.postMessage("stored");
  if (id === work.id) return;
  Object.assign(work, { id, name });
  showProjectName();
  tell(_("This project was also changed in another tab. Both versions are kept: this one is now “{name}”.", { name }));
}

// Notes

// Stores what other tabs have noted. `onRefusal` gets the error if the browser refuses one.
async function storeNotes(onRefusal) {
  for (const { key, note } of notesOfOtherTabs()) {
    const stored = await readStoredProject(note.id);
    const files = new Map([...(stored?.files ?? []), ...note.texts]);
    const change = { ...note, files, paths: [...note.texts.keys()] };
    try {
      await storeChange(change);
      localStorage.removeItem(key);
    } catch (error) {
      onRefusal(error, { key, change, heading: stored?.heading });
    }
  }
}

// Makes a note that cannot be stored this tab's own work, so that a reload still shows the last key.
function takeOverNote(error, { key, change, heading }) {
  warnOfStorage(error);
  const { id, name, files, paths } = change;
  const base = followsFrom(change, heading) ? heading.revision : change.base;
  const work = { id, name, files, ...bookkeepingFrom(base) };
  keepChange(work, ...paths);
  if (work.isNoted) localStorage.removeItem(key);
}

// Following

// Makes the open project what is stored, unless this tab has changes of its own to store first.
async function followOtherTabs() {
  const work = project;
  if (!work || unstoredProjects.has(work)) return;
  const { count, writer } = work;
  const stored = await readStoredProject(work.id);
  if (work !== project || work.count !== count) return;
  if (work.writer !== writer) return followOtherTabs(); // an earlier call has followed meanwhile
  if (!stored) {
    showProject(undefined);
    await tell(_("“{name}” was deleted in another tab.", { name: work.name }));
    showProjectList();
  } else if (stateOfHeading(stored.heading) === "sound" && stored.heading.revision !== work.revision) {
    const { name, changed, revision } = stored.heading;
    Object.assign(work, { name, changed }, bookkeepingFrom(revision));
    replaceFiles(stored.files);
  }
}
