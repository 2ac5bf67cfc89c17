// The workshop's end of the link to the frame in which Python runs. Its other end is frame/link.js.
//
// The frame is sandboxed, so a pupil's code reaches nothing that the workshop has stored.

// Chromium ends a stuck frame's process half a second after the frame is gone. A new frame that
// came sooner would join that process.
const PROCESS_END_MS = 1200;

// Returns the HTML of the frame's page, which frame_page.py has made.
function framePage() {
  return JSON.parse(document.getElementById("frame-page").textContent);
}

// What a question is rejected with if its frame is closed before it has answered.
class FrameClosed extends Error {}

// One frame, from its start until it is closed.
class FrameLink {
  #port;
  #questions = new Map(); // those that have no answer yet, by number
  #count = 0;
  #sentFiles = new Map(); // the content that the frame has for each path
  #filesHaveArrived = Promise.resolve();
  #isClosed = false;
  hasLoaded = false; // whether its page has; its Python starts later
  projectId; // that of the project whose code it has run, if any

  // `onMessage` gets all that the frame says without being asked.
  constructor(place, onMessage, followsAnother) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = ({ data }) => {
      if (data.kind !== "answer") return onMessage(data);
      this.#questions.get(data.number)?.resolve(data.value);
      this.#questions.delete(data.number);
    };
    this.frame = document.createElement("iframe");
    this.frame.tabIndex = -1; // a game uses Tab, so Tab passes it by, and Ctrl-E goes in
    this.frame.sandbox = "allow-scripts";
    this.frame.allow = "autoplay *; gamepad *; fullscreen *";
    this.frame.srcdoc = framePage();
    const connect = () => {
      this.hasLoaded = true;
      this.frame.contentWindow.postMessage("port", "*", [port2]);
    };
    this.frame.addEventListener("load", connect, { once: true });
    setTimeout(() => this.#isClosed || place.prepend(this.frame), followsAnother ? PROCESS_END_MS : 0);
  }

  // Calls one of the frame's ANSWERS. It answers only once its Python has started.
  ask(kind, fields = {}) {
    if (this.#isClosed) return Promise.reject(new FrameClosed());
    const number = ++this.#count;
    this.#port.postMessage({ number, kind, fields });
    return new Promise((resolve, reject) => this.#questions.set(number, { resolve, reject }));
  }

  // Makes the frame's files the same as these, by sending what has changed.
  sendFiles(files) {
    const changes = new Map([...files].filter(([path, content]) => this.#sentFiles.get(path) !== content));
    for (const path of this.#sentFiles.keys()) {
      if (!files.has(path)) changes.set(path, null);
    }
    this.#sentFiles = new Map(files);
    // The frame may still be decoding earlier changes, and a run needs those too.
    this.#filesHaveArrived = this.#filesHaveArrived.then(() => this.ask("files", { changes }));
    return this.#filesHaveArrived;
  }

  close() {
    this.#isClosed = true;
    this.#port.close();
    this.frame.remove();
    for (const { reject } of this.#questions.values()) reject(new FrameClosed());
  }
}
