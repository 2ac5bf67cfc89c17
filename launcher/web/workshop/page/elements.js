// What all the workshop's scripts use: its events, its elements and the files packed in it.

const workshop = new EventTarget(); // each part tells the others here what has happened

// Sends an event to the other parts, which find the details in `event.detail`.
function announce(kind, detail = {}) {
  workshop.dispatchEvent(new CustomEvent(kind, { detail }));
}

// Makes an element, as in element("button", { onclick: run, "aria-label": "Run" }, "▶").
// A child that is a string is only ever text. For a text that stays on the screen, give a function
// such as () => _("Run"), as a child or a property: it then follows the language.
function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    const set = (to) => (name in made ? (made[name] = to) : made.setAttribute(name, to));
    if (typeof value === "function" && !name.startsWith("on")) inEachLanguage(() => set(value()));
    else set(value);
  }
  made.append(...children.map((child) => (typeof child === "function" ? liveText(child) : child)));
  return made;
}

function liveText(words) {
  const text = new Text();
  inEachLanguage(() => (text.data = words()));
  return text;
}

// Reads a file out of the HTML, where it is gzipped and in base64. Gives a blob.
async function unpack(name) {
  const holder = document.getElementById(name);
  const packed = await fetch(`data:;base64,${holder.textContent}`);
  const unzipped = packed.body.pipeThrough(new DecompressionStream("gzip"));
  return new Blob([await new Response(unzipped).blob()], { type: holder.dataset.type });
}
