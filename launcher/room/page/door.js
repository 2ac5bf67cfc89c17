// The form with which a visitor joins, and what they are told if the room refuses.

const byId = (id) => document.getElementById(id);
const [door, nameField, codeField] = ["door", "name", "code"].map(byId);
const form = door.querySelector("form");
const lettersOf = (code) => code.toUpperCase().replace(/[^A-Z]/g, "");
const codeInAddress = lettersOf(new URLSearchParams(location.search).get("code") ?? "");

let hasJoined = false;

function newElement(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function answer(text, isRefusal = false) {
  byId("answer").textContent = text;
  byId("answer").classList.toggle("refusal", isRefusal);
}

function showForm() {
  form.hidden = byId("join").disabled = false;
  nameField.value ||= ownSeat?.name ?? "";
  const asksForCode = nameField.value && !codeField.parentNode.hidden;
  (asksForCode ? codeField : nameField).focus();
  if (asksForCode) codeField.select();
}

function offerSeats(seats) {
  byId("seats").replaceChildren(...seats.map((seat) => {
    const button = newElement("button", words.continue_as.replace("{name}", () => seat.name));
    button.addEventListener("click", () => comeBack(seat));
    return button;
  }));
}

function knock(hello) {
  answer(words.joining);
  byId("join").disabled = true;
  offerSeats([]);
  connect(hello);
}

function comeBack(seat) {
  ownSeat = seat;
  form.hidden = true;
  knock({ token: seat.token });
}

// Joins as a newcomer, unless a closed tab had this name. Its seat is then offered first.
async function onJoin(event) {
  event.preventDefault();
  const hasDeclined = byId("seats").hasChildNodes();
  const seats = hasDeclined ? [] : await freeSeats(nameField.value, lettersOf(codeField.value));
  if (seats.length > 0) {
    answer(words.was_it_you);
    offerSeats(seats);
    byId("seats").firstChild.focus();
  } else {
    ownSeat = null;
    knock({ name: wellFormed(nameField.value), code: wellFormed(codeField.value) });
  }
}

function withdrawOffer() {
  if (byId("seats").hasChildNodes()) answer("");
  offerSeats([]);
}

function goInside(token) {
  const name = nameField.value;
  keepSeat({ name, typedName: name, code: lettersOf(codeField.value), ...ownSeat, token });
  hasJoined = true;
  door.close();
}

// Says why the room has refused, and offers what can still be done.
function showRefusal(reason) {
  const isTheEnd = ["closed", "removed"].includes(reason);
  const keepsSeat = ownSeat && !isTheEnd && reason !== "token";
  hasJoined = false;
  door.show();
  answer(facts.refusals[reason], reason !== "closed");
  const isOfAnotherRoom = reason === "token" && ownSeat?.code !== codeInAddress;
  if (reason === "code" || isOfAnotherRoom) codeField.parentNode.hidden = false;
  form.hidden = true;
  if (keepsSeat) return offerSeats([ownSeat]);
  if (!isTheEnd) showForm();
  dropSeat();
}

function openDoor() {
  codeField.value = codeInAddress;
  codeField.parentNode.hidden = Boolean(codeInAddress);
  form.addEventListener("submit", onJoin);
  form.addEventListener("input", withdrawOffer);
  door.addEventListener("close", () => hasJoined || door.show()); // a pad closes any dialog
  if (ownSeat && (!codeInAddress || ownSeat.code === codeInAddress)) return comeBack(ownSeat);
  answer("");
  showForm();
}
