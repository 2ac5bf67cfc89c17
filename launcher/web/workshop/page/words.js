// The pupil's language, and texts translated into it. The French is in locale/fr.po.

const french = new Map(Object.entries(facts.french));
const LANGUAGE_KEY = "borne workshop language";
const LANGUAGE_NAMES = { en: "English", fr: "Français" };
let language = words.language; // the browser's, until the pupil chooses

// Translates a text, and fills in each {name} with the value of that name.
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
  try {
    localStorage.setItem(LANGUAGE_KEY, code);
  } catch (error) {
    console.warn(error); // this browser keeps nothing, and the pupil has been told so
  }
}

function otherLanguage() {
  return language === "fr" ? "en" : "fr";
}

// Takes up the language that was chosen last time, and adds the button that switches it.
function startLanguages() {
  try {
    language = ["en", "fr"].find((code) => code === localStorage.getItem(LANGUAGE_KEY)) ?? language;
  } catch (error) {
    console.warn(error);
  }
  inEachLanguage(() => (document.documentElement.lang = language));
  const name = () => LANGUAGE_NAMES[otherLanguage()];
  const properties = { className: "quiet", lang: otherLanguage, onclick: () => setLanguage(otherLanguage()) };
  document.getElementById("about").append(element("button", properties, name));
}
