// The loading screen, and the sentence that says why a page cannot start.
// It runs by itself, before the rest has arrived, and in browsers that are too old for the rest.

const facts = JSON.parse(document.getElementById("facts").textContent); // see packing/page.py
let words = facts.words[/^fr\b/i.test(navigator.language) ? "fr" : "en"];
let hasBegun = false; // whether main.js has started
let hasFailed = false;
let forbidden = ""; // the rule of the site's Content-Security-Policy that has refused something

// Shows why the page has stopped. If the site has forbidden something, that is the reason shown.
function showFailure(sentence, detail) {
  hasFailed = true;
  document.getElementById("loading").hidden = false;
  document.querySelector("progress").hidden = true;
  document.getElementById("status").textContent = forbidden
    ? `${words.forbidden}\n\nContent-Security-Policy: ${forbidden}`
    : `${sentence}\n\n${detail}`;
}

// Notes that the site has refused a script or a fetch.
function noteViolation(event) {
  const isEnforced = event.disposition === "enforce";
  if (!isEnforced || !/^(script|connect)-src/.test(event.effectiveDirective)) return;
  forbidden = `${event.effectiveDirective} ${event.blockedURI}`;
  if (hasFailed) showFailure("", ""); // the browser may tell of it after the failure that it caused
}

document.getElementById("no-script").hidden = true;
document.querySelector("progress").hidden = false;
document.getElementById("status").textContent = words.loading;
document.addEventListener("securitypolicyviolation", noteViolation);
addEventListener("load", () => {
  if (!hasBegun) showFailure(words.never_began, "");
});
