// Finds what an earlier edition of this page has stored under another name than facts.store.
//
// That name changes with the page's games, and in release 2.0 it held the page's address. To tell
// which page comes after which, all the pages of a site note their visits in one list.

const ADDRESS = location.pathname.replace(/index\.html?$/, "");
const GAMES_ID_IN_2_0 = "74234e98afe7"; // every page of games had this id; a challenge had its own
let visitDatabase;

// Returns the last visit to each page of this site, the latest first.
async function readVisits() {
  visitDatabase = await openDatabase("borne visits", "visits");
  const table = visitDatabase.transaction("visits").objectStore("visits");
  const visits = await resultOf(table.getAll());
  return visits.sort((first, second) => second.date - first.date);
}

function noteVisit() {
  const visit = { address: ADDRESS, store: facts.store, games: facts.games, date: Date.now() };
  const table = visitDatabase.transaction("visits", "readwrite").objectStore("visits");
  table.put(visit, [ADDRESS, facts.store]);
}

// Lists the stores that a page of release 2.0 may have left for us at this address.
async function storesOfRelease2() {
  const prefix = `borne ${ADDRESS} `;
  const exactName = prefix + facts.id_in_2_0;
  if (!indexedDB.databases) return [exactName]; // an older browser cannot list its databases
  const names = (await indexedDB.databases()).map(({ name }) => name);
  if (facts.games.length > 0) return names.filter((name) => name === exactName);
  // A challenge's id changed with its title, so any of them may be ours: earlier_edition.py tells.
  return names.filter((name) => name.startsWith(prefix) && name !== prefix + GAMES_ID_IN_2_0);
}

// Lists the names of the stores that this page should take over.
async function earlierStores() {
  const visits = await readVisits();
  const isOffered = (game) => facts.games.includes(game);
  const isThisPage = (visit) => visit.store === facts.store;
  const sharesAGame = (visit) => visit.games.some(isOffered);

  const visitsHere = visits.filter((visit) => visit.address === ADDRESS);
  const lastHere = visitsHere.find((visit) => isThisPage(visit) || sharesAGame(visit));
  if (lastHere) return isThisPage(lastHere) ? [] : [lastHere.store];

  const names = await storesOfRelease2();
  // At a new address, a page that is new to the site goes on from one that it only adds games to.
  const isNewToTheSite = !visits.some(isThisPage);
  const smallerPage = visits.find((visit) => sharesAGame(visit) && visit.games.every(isOffered));
  if (isNewToTheSite && smallerPage) names.push(smallerPage.store);
  return names;
}

// Gives a Front a temporary copy of each earlier store. The stores themselves stay as they are.
async function takeOverEarlierStores(receiver) {
  const names = await earlierStores();
  for (const [number, name] of names.entries()) {
    const earlier = await openDatabase(name, "files");
    const stored = await readFiles(earlier.transaction("files").objectStore("files"));
    earlier.close();
    const folder = `/tmp/earlier-${number}`;
    const pathOfCopy = (path) => path.replace(facts.home, folder);
    for (const [path, data] of stored) putFile(pathOfCopy(path), data);
    if (stored.size > 0) receiver.take_over(folder);
    for (const path of stored.keys()) files.unlink(pathOfCopy(path));
    applyNotes(receiver, name);
  }
}
