// The loading screen, and the sentence that says why a page cannot start.
// It runs by itself, before the rest has arrived, and in browsers that are too old for the rest.

const facts = JSON.parse(document.getElementById("facts").textContent);
let words = facts.words[/^fr\b/i.test(navigator.language) ? "fr" : "en"];
let hasBegun = false, hasFailed = false;
let forbidden = ""; // the rule of the site's Content-Security-Policy that has refused something

function showFailure(sentence, detail) {
  hasFailed = true;
  document.getElementById("loading").hidden = false;
  document.querySelector("progress").hidden = true;
  document.getElementById("status").textContent = forbidden
    ? `${words.forbidden}\n\nContent-Security-Policy: ${forbidden}`
    : `${sentence}\n\n${detail}`;
}

// The browser may tell of it after the failure that it has caused.
function noteViolation(event) {
  if (event.disposition !== "enforce" || !/^(script|connect)-src/.test(event.effectiveDirective)) return;
  forbidden = `${event.effectiveDirective} ${event.blockedURI}`;
  if (hasFailed) showFailure("", "");
}

document.getElementById("no-script").hidden = true;
document.querySelector("progress").hidden = false;
document.getElementById("status").textContent = words.loading;
document.addEventListener("securitypolicyviolation", noteViolation);
addEventListener("load", () => hasBegun || showFailure(words.never_began, ""));
