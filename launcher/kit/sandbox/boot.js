// What Deno runs. It starts Pyodide, gives up the right to read, and calls `serve` in inside.py.
// The standard input brings a header, the files that it lists, and then the worker's messages.

const PULSE_MS = 250;
const MEMORY_CHECK_MS = 10;
const SIGALRM = 14;
const NEWLINE = 10;
const { stdin, stdout, stderr, exit, memoryUsage, permissions } = Deno;
const encoder = new TextEncoder();
const decoder = new TextDecoder();
const scratch = new Uint8Array(1 << 16);
let unread = scratch.subarray(0, 0);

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

// Python often reads item 0 of this object, to learn of a signal. That is our only turn to run
// while a plugin loops, so it is here that we send the watchdog's pulse and look at the memory.
function alarmClock(mostBytes) {
  let nextPulse = 0;
  let nextMemoryCheck = 0;
  return {
    get 0() {
      const now = performance.now();
      if (now < nextMemoryCheck) return 0;
      nextMemoryCheck = now + MEMORY_CHECK_MS;
      // Python's own memory has its limit, but the files that it writes lie beside it.
      if (memoryUsage().rss > mostBytes) {
        write(stderr, "MemoryError\n");
        exit(1);
      }
      if (now < nextPulse) return 0;
      nextPulse = now + PULSE_MS;
      write(stdout, "\n"); // this fails if the command has been killed
      return SIGALRM;
    },
    set 0(_signal) {},
  };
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
  python.setInterruptBuffer(alarmClock(header.most_bytes));
  python.pyimport("sys").path.append(header.root);
  return [python, header];
}

const [python, header] = await startPython();
const neverChanges = new Int32Array(new SharedArrayBuffer(4));
python.pyimport("launcher.kit.sandbox.inside").serve(header.module, header.function, {
  read_line: readLine,
  write: (text) => write(stdout, text),
  log: (text) => write(stderr, text),
  sleep: (seconds) => Atomics.wait(neverChanges, 0, 0, 1000 * seconds),
  exit,
});
