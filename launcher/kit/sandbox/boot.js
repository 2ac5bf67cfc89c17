// What Deno runs. It starts Pyodide, gives up the right to read, and calls `serve` in inside.py.
// The standard input brings a header, the files that it lists, and then the worker's messages.

import { threadCpuUsage } from "node:process";
import { alarmClock } from "../../web/page/alarm.js";

const CHECK_MS = 10;
const NEWLINE = 10;
const { stdin, stdout, stderr, exit, memoryUsage, permissions } = Deno;
const encoder = new TextEncoder();
const decoder = new TextDecoder();
const scratch = new Uint8Array(1 << 16);
let unread = scratch.subarray(0, 0);
const neverChanges = new Int32Array(new SharedArrayBuffer(4));
let lastCheck = 0;
let ownMsAtLastCheck = 0;
let sleptMs = 0;

// Waits for more input. The pipe only closes when the command has ended, so we end too.
function readMore() {
  const count = stdin.readSync(scratch);
  if (count === null) exit(0);
  unread = scratch.subarray(0, count);
}

function readBytes(count) {
  const bytes = new Uint8Array(count);
  for (let done = 0; done < count; ) {
    if (unread.length === 0) readMore();
    const piece = unread.subarray(0, count - done);
    bytes.set(piece, done);
    done += piece.length;
    unread = unread.subarray(piece.length);
  }
  return bytes;
}

// Messages are in ASCII, so a line can be decoded piece by piece.
function readLine() {
  let line = "";
  while (!unread.includes(NEWLINE)) {
    line += decoder.decode(unread);
    readMore();
  }
  const end = unread.indexOf(NEWLINE);
  line += decoder.decode(unread.subarray(0, end));
  unread = unread.subarray(end + 1);
  return line;
}

function write(stream, text) {
  const bytes = encoder.encode(text);
  try {
    for (let done = 0; done < bytes.length; ) done += stream.writeSync(bytes.subarray(done));
  } catch {
    exit(0); // nobody reads any more: the command has ended
  }
}

function sleep(seconds) {
  const began = performance.now();
  Atomics.wait(neverChanges, 0, 0, 1000 * seconds);
  sleptMs += performance.now() - began;
}

// Gives the time that this worker has computed or slept: not what other programs have taken from it.
function ownMs() {
  const { user, system } = threadCpuUsage();
  return (user + system) / 1000 + sleptMs;
}

// Ends a worker that nobody waits for, or that takes too much memory, even while a plugin loops.
function checkLimits(isPulse, mostBytes) {
  if (isPulse) write(stdout, "\n"); // this fails if the command has been killed
  const now = Date.now();
  if (Math.abs(now - lastCheck) < CHECK_MS) return;
  lastCheck = now;
  ownMsAtLastCheck = ownMs(); // it is too slow to be read as often as Python looks for a signal
  // Python's own memory has its limit, but the files that it writes lie beside it.
  if (memoryUsage().rss > mostBytes) {
    write(stderr, "MemoryError\n");
    exit(1);
  }
}

async function startPython() {
  const header = JSON.parse(readLine());
  const files = header.files.map(([path, size]) => [path, readBytes(size)]);
  const { loadPyodide } = await import(header.loader);
  const python = await loadPyodide({
    indexURL: header.runtime,
    stdLibURL: header.library,
    env: header.variables,
    jsglobals: {},
    stdin: () => null,
  });
  permissions.revokeSync({ name: "read" });
  for (const [path, bytes] of files) {
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, bytes, { canOwn: true });
  }
  python.setStdout({ write: (bytes) => bytes.length });
  python.setStderr({ write: (bytes) => bytes.length });
  const onRead = (isPulse) => checkLimits(isPulse, header.most_bytes);
  python.setInterruptBuffer(alarmClock(1, () => ownMsAtLastCheck, onRead));
  python.pyimport("sys").path.append(header.root);
  return [python, header];
}

const [python, header] = await startPython();
python.pyimport("launcher.kit.sandbox.inside").serve(header.module, header.function, {
  read_line: readLine,
  write: (text) => write(stdout, text),
  log: (text) => write(stderr, text),
  own_seconds: () => ownMs() / 1000,
  sleep,
  exit,
});
