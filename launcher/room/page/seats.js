// Keeps the tokens with which a visitor comes back. A seat is { token, name, typedName, code }.
//
// A tab has its own seat, so two tabs are two visitors. The browser also lists the seats of all its
// tabs. Pupils share computers, so a closed tab's seat is only offered to whoever types its name.

const SEATS_KEY = `borne room ${location.pathname}`;
const KEPT_MS = 2 * 60 * 60 * 1000;
const ROLL_CALL_MS = 150; // the time that the other tabs have to answer
const otherTabs = new BroadcastChannel(SEATS_KEY);

let ownSeat = stored("sessionStorage");

// A browser may forbid storage. Then only a reload loses the seat.
function stored(storage) {
  try {
    return JSON.parse(window[storage].getItem(SEATS_KEY));
  } catch {
    return null;
  }
}

function store(storage, value) {
  try {
    window[storage].setItem(SEATS_KEY, JSON.stringify(value));
  } catch (error) {
    console.warn(error);
  }
}

function listedSeats() {
  return (stored("localStorage") ?? []).filter(({ time }) => Date.now() - time < KEPT_MS);
}

function dropSeat() {
  store("localStorage", listedSeats().filter(({ token }) => token !== ownSeat?.token));
  store("sessionStorage", null);
  ownSeat = null;
}

function keepSeat(seat) {
  ownSeat = { ...seat, time: Date.now() };
  const others = listedSeats().filter(({ token }) => token !== seat.token);
  store("localStorage", [...others, ownSeat]);
  store("sessionStorage", ownSeat);
}

// Gives the listed seats that were taken with this name and code, and that no open tab has.
async function freeSeats(name, code) {
  const isSame = (other) => name.trim().localeCompare(other.trim(), "en", { sensitivity: "base" }) === 0;
  const seats = listedSeats().filter((seat) => seat.code === code && [seat.name, seat.typedName].some(isSame));
  if (seats.length === 0) return [];
  const taken = new Set();
  const note = ({ data }) => taken.add(data);
  otherTabs.addEventListener("message", note);
  otherTabs.postMessage("who?");
  await new Promise((done) => setTimeout(done, ROLL_CALL_MS));
  otherTabs.removeEventListener("message", note);
  return seats.filter(({ token }) => !taken.has(token));
}

otherTabs.addEventListener("message", ({ data }) => {
  if (data === "who?" && ownSeat) otherTabs.postMessage(ownSeat.token);
});
