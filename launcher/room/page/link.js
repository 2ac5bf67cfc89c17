// The socket to the room, which it opens again whenever it is lost. See messages.py.

const RETRY_MS = 1000;
const SILENT_MS = 6000; // the room says something every two seconds
const UNANSWERED_MS = 15000; // a code may have to wait behind someone's wrong guesses
const MOVE_MS = 16; // the room limits the rate of messages
const MOVES = ["MouseMove", "Aim"]; // of these, only the newest matters

let socket = null;
let isAdmitted = false; // on this socket
let greeting; // the Hello that each new socket starts with
let linkTimer;
let moveTimer = null;
const waitingMoves = new Map(); // by their kind

// Cuts a text to the room's limit, and replaces any half of a character.
function wellFormed(text) {
  return new TextDecoder().decode(new TextEncoder().encode(text.slice(0, facts.longest_text)));
}

function hangUp() {
  clearTimeout(linkTimer);
  isAdmitted = false;
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function connect(hello) {
  hangUp();
  greeting = hello;
  socket = new WebSocket(new URL("socket", location).href.replace(/^http/, "ws"));
  socket.onopen = () => socket.send(JSON.stringify(["Hello", hello]));
  socket.onmessage = ({ data }) => onMessage(JSON.parse(data));
  socket.onclose = onLoss;
  linkTimer = setTimeout(onLoss, hello.token ? SILENT_MS : UNANSWERED_MS);
}

function onLoss() {
  hangUp();
  if (hasJoined) byId("lost").hidden = false;
  else answer(words.no_answer, true);
  playTracks();
  linkTimer = setTimeout(connect, RETRY_MS, greeting);
}

function onMessage(message) {
  clearTimeout(linkTimer);
  linkTimer = setTimeout(onLoss, SILENT_MS);
  if (message.kind === "Admitted") [isAdmitted, greeting] = [true, { token: message.token }];
  if (message.kind === "Refused") hangUp();
  byId("lost").hidden = true;
  RECEIVERS[message.kind](message);
}

function write(kind, fields) {
  if (isAdmitted) socket.send(JSON.stringify([kind, fields]));
}

function writeMoves() {
  for (const [kind, fields] of waitingMoves) write(kind, fields);
  clearTimeout(moveTimer);
  moveTimer = waitingMoves.size > 0 ? setTimeout(writeMoves, MOVE_MS) : null;
  waitingMoves.clear();
}

// Sends a message. While the room is out of reach, it is dropped: it would come too late.
function post(kind, fields = {}) {
  const isMove = MOVES.includes(kind);
  if (isMove) waitingMoves.set(kind, fields);
  if (!isMove || moveTimer === null) writeMoves();
  if (!isMove) write(kind, fields);
}
