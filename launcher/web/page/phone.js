// What a phone has besides its screen: a Back button, two ways up, and a keyboard that takes room.

const INSIDE = "inside Borne"; // the state of the history entry that Back uses up
const coarsePointer = matchMedia("(pointer: coarse)");

let hasTouch = coarsePointer.matches;
let isTravelling = false; // we have asked to go back or forward, which takes a moment
let hasGoneBack = false; // the player has just pressed Back

// Keeps one entry of ours in the history, for as long as the App has a use for Back.
// A frame shares its history with the page around it, so there we leave it alone.
function followScreen(canGoBack) {
  if (isInAFrame() || isTravelling) return;
  const isWanted = hasTouch && canGoBack;
  const isInside = history.state === INSIDE;
  // After Back, Chrome would skip an entry that is pushed without a tap. So we return to the old one.
  if (isWanted && !isInside && hasGoneBack) travel(1);
  else if (isWanted && !isInside) history.pushState(INSIDE, "");
  else if (!isWanted && isInside) travel(-1);
  hasGoneBack = false;
}

function travel(steps) {
  isTravelling = true;
  history.go(steps);
}

function onPopState() {
  hasGoneBack = !isTravelling && history.state !== INSIDE;
  isTravelling = false;
  if (hasGoneBack) send("Back");
  wake();
}

// An iPhone's keyboard lies over the page, so we keep to the part that is left in sight.
function keepInSight() {
  const { height, offsetTop, scale } = visualViewport;
  const isCovered = scale === 1 && height < innerHeight - 1;
  const { style } = document.querySelector("main");
  style.top = isCovered ? `${offsetTop}px` : "";
  style.height = isCovered ? `${height}px` : "";
  wake();
}

// On a computer that has both, the screens are for whichever was used last: finger or mouse.
function followDevice({ pointerType }) {
  const usesTouch = coarsePointer.matches || pointerType !== "mouse";
  if (usesTouch === hasTouch) return;
  hasTouch = usesTouch;
  setTimeout(resize); // once this click has been dealt with
}

// `onTurn` is called when the phone is turned, which moves all the buttons.
function listenToPhone(onTurn) {
  addEventListener("popstate", onPopState);
  addEventListener("pointerup", followDevice);
  screen.orientation?.addEventListener("change", () => hasTouch && onTurn());
  visualViewport.addEventListener("resize", keepInSight);
  visualViewport.addEventListener("scroll", keepInSight);
}
