"""A page stops a loop that does not end, in Chromium."""

from tests.packing import write_page
from tests.visitor import Visitor

# The clock of the pulses. It runs `haste` times too fast, and `leap` moves it on by an hour.
CLOCK = """
const realNow = Date.now;
let last = realNow(), now = last;
window.haste = 1;
window.leap = () => (now += 3600000);
Date.now = () => {
  const real = realNow();
  now += (real - last) * haste;
  last = real;
  return now;
};
window.hurry = (does) => (haste = does ? 10 : 1);
"""
TRAPS = """\
    import sys, time
    from launcher import Game, Model, hookimpl

    if sys.platform == "emscripten":
        js = __import__("js".lower())  # a name that is spelt out would be refused
        js.hurry(is_first_visit := not js.sessionStorage.getItem("visited"))
        js.sessionStorage.setItem("visited", "yes")
        while is_first_visit: pass

    class Trap(Model):
        ticks_per_second, key = 30, "none"

        def press(self, action):
            self.key = action
            js.hurry(action != "up")

        def tick(self):
            while self.key == "left": time.sleep(1)
            if self.key == "up":
                js.leap()
                for _turn in range(10_000): self.key = "awake"

    def draw(game, canvas):
        while game.key == "right": pass
        canvas.text(f"key: {game.key}", 20, 20)

    @hookimpl
    def borne_games():
        keys = {"left": ["Left"], "right": ["Right"], "up": ["Up"]}
        return [Game("trap", "Trap", Trap, draw, controls=keys)]
"""
SCRIPT = """\
    def draw():
        screen.draw.text("ready", (20, 20))

    def on_key_down():
        while True: pass
"""


def test_a_hang_is_named_with_its_line_and_the_page_goes_on(device, plugin, tmp_path):
    plugin("trap.py", TRAPS)
    plugin("spin.py", SCRIPT)
    visitor = Visitor(device(), write_page(tmp_path / "page.html", "spin", "trap"), CLOCK)
    visitor.keys("Enter", "a")
    visitor.sees("spin.py, line 5")
    visitor.press("Back")
    visitor.sees("trap.py, line 8")

    visitor.reload()  # the hang at loading is not held against the game
    visitor.press("Trap", "Play")
    visitor.keys("ArrowUp")
    visitor.sees("key: awake")
    visitor.keys("ArrowLeft")
    visitor.sees("trap.py, line 18")
    visitor.press("Back", "Trap", "Play")
    visitor.keys("ArrowRight")
    visitor.sees("trap.py, line 24")
    assert visitor.errors == []
