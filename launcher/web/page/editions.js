// Finds what an earlier edition of this page has stored under another name than facts.store.
//
// That name changes with the page's games, and in release 2.0 it held the page's address. To tell
// which page comes after which, all the pages of a site note their visits in one list.

const ADDRESS = location.pathname.replace(/index\.html?$/, "");
const GAMES_ID_IN_2_0 = "74234e98afe7"; // any other id is that of a challenge
let visitList;

async function readVisits() {
  visitList = await openDatabase("borne visits", "visits");
  const visits = await resultOf(visitList.transaction("visits").objectStore("visits").getAll());
  return visits.sort((first, second) => second.date - first.date); // the latest first
}

function noteVisit() {
  const visit = { address: ADDRESS, store: facts.store, games: facts.games, date: Date.now() };
  visitList.transaction("visits", "readwrite").objectStore("visits").put(visit, [ADDRESS, facts.store]);
}

// A challenge's id changed with its title, so any of them may be ours: earlier_edition.py tells.
async function storesOfRelease2() {
  const prefix = `borne ${ADDRESS} `, exact = prefix + facts.id_in_2_0;
  if (!indexedDB.databases) return [exact];
  const names = (await indexedDB.databases()).map(({ name }) => name);
  const isOfAChallenge = (name) => name.startsWith(prefix) && name !== prefix + GAMES_ID_IN_2_0;
  return names.filter(facts.games.length ? (name) => name === exact : isOfAChallenge);
}

async function earlierStores() {
  const visits = await readVisits();
  const isThisPage = (visit) => visit.store === facts.store;
  const sharesAGame = (visit) => visit.games.some((game) => facts.games.includes(game));
  const lastHere = visits.find((visit) => visit.address === ADDRESS && (isThisPage(visit) || sharesAGame(visit)));
  if (lastHere) return isThisPage(lastHere) ? [] : [lastHere.store];
  const names = await storesOfRelease2();
  // At a new address, a page that is new to the site goes on from one that it only adds games to.
  const hasFewerGames = (visit) => sharesAGame(visit) && visit.games.every((game) => facts.games.includes(game));
  const smaller = visits.find(hasFewerGames);
  return smaller && !visits.some(isThisPage) ? [...names, smaller.store] : names;
}

// The earlier stores stay as they are.
async function takeOverEarlierStores(receiver) {
  for (const [number, name] of (await earlierStores()).entries()) {
    const earlier = await openDatabase(name, "files"), folder = `/tmp/earlier-${number}`;
    const stored = await readFiles(earlier.transaction("files").objectStore("files"));
    earlier.close();
    for (const [path, data] of stored) putFile(path.replace(facts.home, folder), data);
    if (stored.size) receiver.take_over(folder);
    for (const path of stored.keys()) files.unlink(path.replace(facts.home, folder));
    applyNotes(receiver, name);
  }
}
