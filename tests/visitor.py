"""Uses a published page as a visitor does, in a real browser with its network off."""

import time

# The page paints its texts on a canvas. This notes them, and the sounds that it starts.
SPY = """
const pen = CanvasRenderingContext2D.prototype, { fillText, fillRect } = pen;
window.seen = { texts: [], sounds: [] };
pen.fillText = function (text, x, y) {
  const share = { left: 0.5, center: 0, right: -0.5 }[this.textAlign];
  const middle = x + this.measureText(text).width * share;
  const box = this.canvas.getBoundingClientRect(), scale = box.width / this.canvas.width;
  seen.texts.push([text, box.left + middle * scale, box.top + (y - 2) * scale]);
  fillText.call(this, text, x, y);
};
pen.fillRect = function (x, y, width, height) {
  const isWhole = width === this.canvas.width && height === this.canvas.height;
  if (isWhole && this.fillStyle === "#10141f") seen.texts = [];
  fillRect.call(this, x, y, width, height);
};
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (...details) {
  const loudest = this.buffer.getChannelData(0).reduce((most, one) => Math.max(most, one), 0);
  seen.sounds.push({ loops: this.loop, loudest });
  start.call(this, ...details);
};
"""
DESK = {"viewport": {"width": 960, "height": 640}}
PHONE = {"viewport": {"width": 844, "height": 390}, "has_touch": True, "is_mobile": True}
PHONE["device_scale_factor"] = 2
UPRIGHT_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


def until(holds, what=lambda: "it never happened"):
    deadline = time.monotonic() + 60
    while not (found := holds()):
        assert time.monotonic() < deadline, what()
        time.sleep(0.03)
    return found


class Visitor:
    def __init__(self, context, file, script="", in_frame=False):
        """`file` may also be an address. If the game is in its frame, that is at its top left."""
        self.page, self.errors, self.requests = context.new_page(), [], []
        self.page.on("pageerror", self.errors.append)
        self.page.on("request", lambda request: self.requests.append(request.url[:5]))
        self.page.add_init_script(SPY + script)
        self.page.goto(file if isinstance(file, str) else file.as_uri())
        self.frame = self.page.frames[-1] if in_frame else self.page.main_frame
        self.wait_for_start()

    def wait_for_start(self):
        status = self.frame.locator("#status")
        until(self.frame.locator("#loading").is_hidden, status.text_content)
        self.by_touch = self.frame.evaluate("matchMedia('(pointer: coarse)').matches")

    def reload(self):
        self.page.reload()
        self.wait_for_start()

    @property
    def texts(self):
        return [text for text, _x, _y in self.frame.evaluate("seen.texts")]

    def look(self, resumes=True):
        """The texts. A round that a busy machine has paused goes on."""
        texts = self.texts
        hints = ("Esc or Start", "Échap ou Start", "Tap Resume", "Touchez Reprendre")
        if resumes and any(text.startswith(hints) for text in texts):
            self.keys("Escape")
        return texts

    def sees(self, words, resumes=True):
        until(
            lambda: words in " ".join(self.look(resumes)),
            lambda: f"{words}: {self.texts} {self.errors}",
        )

    def press(self, *labels):
        """With the mouse, or a finger."""
        for label in labels:
            x, y = until(lambda label=label: self.place_of(label), lambda: self.texts)
            self.page.touchscreen.tap(x, y) if self.by_touch else self.page.mouse.click(x, y)
            self.next_frame()

    def press_any(self, *labels):
        """Press the first of these labels that is on screen, and give it."""
        label = next((label for label in labels if label in self.texts), None)
        if label:
            self.press(label)
        return label

    def go_back(self):
        """Press the phone's Back, and let the page put its history in order."""
        self.page.evaluate("history.back()")
        self.page.wait_for_timeout(150)
        self.next_frame()

    def place_of(self, label):
        self.look()
        places = [(x, y) for text, x, y in self.frame.evaluate("seen.texts") if text == label]
        return places and places[-1]

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.next_frame()

    def touch(self, label):
        self.frame.get_by_role("button", name=label, exact=True).first.tap()

    def next_frame(self):
        self.frame.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def download(self, label, folder):
        with self.page.expect_download() as download:
            self.press(label)
        download.value.save_as(file := folder / download.value.suggested_filename)
        return file


class Fingers:
    """Touches a visitor's screen with real events. Its clock is its own, so speeds are exact."""

    def __init__(self, visitor):
        self.visitor, self.down, self.time = visitor, {}, 0
        self.browser = visitor.page.context.new_cdp_session(visitor.page)

    def _send(self, kind, fingers, seconds=0.01):
        self.time = self.time + seconds
        points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in fingers.items()]
        event = {"type": kind, "touchPoints": points, "timestamp": self.time}
        self.browser.send("Input.dispatchTouchEvent", event)

    def land(self, x, y, finger=0):
        self.time = max(self.time, time.time())
        self.down[finger] = x, y
        self._send("touchStart", self.down)

    def move(self, dx, dy, seconds=1, finger=0):
        (x, y), steps = self.down[finger], 6
        for step in range(1, steps + 1):
            self.down[finger] = x + dx * step / steps, y + dy * step / steps
            self._send("touchMove", self.down, seconds / steps)

    def lift(self, finger=0):
        self._send("touchEnd", {finger: self.down.pop(finger)})
        self.visitor.next_frame()

    def cancel(self):
        self.down.clear()
        self._send("touchCancel", {})
        self.visitor.next_frame()

    def tap(self, x, y, finger=0):
        self.land(x, y, finger)
        self.lift(finger)

    def stroke(self, x, y, dx, dy, seconds=1):
        self.land(x, y)
        self.move(dx, dy, seconds)
        self.lift()

    def compose(self, *drafts):
        """Put a word together as Android's keyboards do. `commit` ends it."""
        for text in drafts:
            ends = {"selectionStart": len(text), "selectionEnd": len(text)}
            self.browser.send("Input.imeSetComposition", {"text": text, **ends})
        self.visitor.next_frame()

    def commit(self, text):
        self.browser.send("Input.insertText", {"text": text})
        self.visitor.next_frame()
