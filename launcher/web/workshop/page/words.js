// The pupil's language, and texts translated into it. The French is in locale/fr.po.

const french = new Map(Object.entries(facts.french));
let language = /^fr\b/i.test(navigator.language) ? "fr" : "en";

// Translates a text, and fills it in: _("Line {line}", { line: 3 }).
function _(text, values = {}) {
  const translated = (language === "fr" && french.get(text)) || text;
  return translated.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

// Calls a function now, and again whenever the language changes.
function inEachLanguage(show) {
  show();
  workshop.addEventListener("language", () => show());
}

function setLanguage(code) {
  language = code;
  announce("language");
}
