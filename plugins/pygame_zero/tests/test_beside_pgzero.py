"""The same programs, seeds and inputs give the same globals and pictures as in Pygame Zero."""

import importlib.util
import json
import runpy
import shutil
import subprocess
import sys
import wave
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from launcher import start

pytestmark = pytest.mark.skipif(not importlib.util.find_spec("pgzero"), reason="needs pgzero")

HERE = Path(__file__).parent
DRIVER = HERE / "real_pgzero.py"
plain = runpy.run_path(str(DRIVER))["plain"]
PROGRAMS = {file.stem: file for file in sorted((HERE / "programs").glob("*.py"))}
EXAMPLES = {file.parent.name: file for file in HERE.parents[2].glob("examples/scripts/*/main.py")}
NAMES = [*PROGRAMS, *sorted(EXAMPLES)]
KEYS = {"order": ["left", "right", "space"], "comets": ["left", "right", "space"]}
SEED, FRAMES, EXAMPLE_FRAMES, PICTURES = 1, 180, 750, (70, 170)
COLOR_TOLERANCE = 24  # of 255, in each of red, green and blue
STRAY_PIXELS = 20
TEXT_MARGIN = 0.12  # of a text's width and height: the fonts are not the same


def random_inputs(name):
    """List the inputs of each frame, each as the name of a method and its arguments."""
    random, held = Random(name), set()
    frames = [[] for _frame in range(EXAMPLE_FRAMES if name in EXAMPLES else FRAMES)]
    for inputs in frames:
        for key in KEYS.get(name, []):
            if random.random() < 0.1:
                inputs.append(["release" if key in held else "press", key])
                held ^= {key}
    width, height = (600, 450) if name in EXAMPLES else (200, 200)
    for frame in range(5, len(frames) - 3, 13):
        x, y = random.randrange(width), random.randrange(height)
        button = random.choice(["left", "right"])
        frames[frame].append(["move_mouse", x, y])
        frames[frame + 1].append(["pointer", x, y, button])
        frames[frame + 3].append(["pointer_up", x, y, button])
    return frames


def give(play, method, *arguments):
    """Give an input to a round, whose y points up."""
    if method in ("press", "release"):
        getattr(play, method)(*arguments)
    elif method != "move_mouse" or play.game.mouse:
        x, y, *button = arguments
        getattr(play, method)(x, play.frame().height - y, *button)


def write_program(name, folder):
    if name in EXAMPLES:
        shutil.copytree(EXAMPLES[name].parent, folder)
        return
    (folder / "images" / "more").mkdir(parents=True)
    shutil.copy(PROGRAMS[name], folder / "main.py")
    flag = Image.new("RGBA", (66, 92))
    ImageDraw.Draw(flag).rectangle((0, 0, 11, 91), "white")
    ImageDraw.Draw(flag).polygon([(12, 0), (65, 25), (12, 50)], "red")
    flag.save(folder / "images" / "flag.png")
    tile = Image.new("RGB", (41, 30), "gold")
    tile.paste("teal", (0, 0, 15, 12))
    tile.save(folder / "images" / "tile.png")
    tile.rotate(180).save(folder / "images" / "more" / "tile.png")
    (folder / "fonts").mkdir()
    font = Path(importlib.util.find_spec("pygame").origin).with_name("freesansbold.ttf")
    shutil.copy(font, folder / "fonts" / "own.ttf")
    (folder / "sounds").mkdir()
    with wave.open(str(folder / "sounds" / "beep.wav"), "wb") as sound:
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes(bytes(22050))


@dataclass
class Reference:
    """What the real Pygame Zero made of a program. Borne gets a copy that it has not touched."""

    program: Path
    results: Path

    def read(self, name):
        return json.loads((self.results / f"{name}.json").read_text("utf-8"))

    def play(self):
        """Yield Borne's round after each frame, until it is over."""
        play = start(self.program, seed=SEED)
        for inputs in self.read("plan")["inputs"]:
            for entry in inputs:
                give(play, *entry)
            play.tick()
            yield play
            if play.over:
                return

    def picture(self, frame):
        return Image.open(self.results / f"{frame}.png").convert("RGB")


@pytest.fixture(scope="module")
def references(tmp_path_factory):
    folder = tmp_path_factory.mktemp("programs")
    references = {name: Reference(folder / name, folder / "real" / name) for name in NAMES}
    for name, reference in references.items():
        write_program(name, reference.program)
        shutil.copytree(reference.program, reference.results)
        plan = {"seed": f"{SEED}:game:{name}", "inputs": random_inputs(name), "pictures": PICTURES}
        (reference.results / "plan.json").write_text(json.dumps(plan), "utf-8")
    folders = [reference.results for reference in references.values()]
    subprocess.run([sys.executable, "-P", DRIVER, *folders], check=True, timeout=120)
    return references


@pytest.fixture
def paint(drawn, tmp_path):
    def paint(play):
        drawn(play).save(tmp_path / "borne.png")
        return Image.open(tmp_path / "borne.png").convert("RGB")

    return paint


def roughly(value):
    """Let floats differ in their last digits, as the order of a sum makes them."""
    if isinstance(value, list):
        return [roughly(item) for item in value]
    if isinstance(value, dict):
        return {key: roughly(item) for key, item in value.items()}
    return pytest.approx(value, abs=1e-6) if isinstance(value, float) else value


def spread(picture, choose):
    """Give each pixel the lightest, or the darkest, of itself and its eight neighbours."""
    for dx, dy in [(1, 0), (0, 1)]:
        sides = ImageChops.offset(picture, dx, dy), ImageChops.offset(picture, -dx, -dy)
        picture = choose(picture, choose(*sides))
    return picture


def stray_pixels(first, second, text_boxes=()):
    """Count the pixels whose colour the other picture has nowhere within one pixel, texts aside.

    Both are blurred a little first, since Borne smooths edges and pygame does not.
    """
    first, second = first.filter(ImageFilter.BoxBlur(1)), second.filter(ImageFilter.BoxBlur(1))
    strays = Image.new("RGB", first.size)
    for one, other in [(first, second), (second, first)]:
        above = ImageChops.subtract(one, spread(other, ImageChops.lighter))
        below = ImageChops.subtract(spread(other, ImageChops.darker), one)
        strays = ImageChops.lighter(strays, ImageChops.lighter(above, below))
    for x, y, width, height in text_boxes:
        dx, dy = 2 + TEXT_MARGIN * width, 2 + TEXT_MARGIN * height
        ImageDraw.Draw(strays).rectangle((x - dx, y - dy, x + width + dx, y + height + dy), "black")
    marked = strays.point(lambda level: 255 * (level > COLOR_TOLERANCE)).convert("L")
    return sum(marked.histogram()[1:])


def ink(picture, color):
    """Give the left, top, right and bottom of the pixels that have about this colour."""
    distance = ImageChops.difference(picture, Image.new("RGB", picture.size, color))
    far = distance.point(lambda level: 255 * (level > 70)).convert("L")
    return far.point(lambda level: 255 * (level == 0)).getbbox()


def at_frame(reference, frame):
    return next(play for play in reference.play() if play.ticks == frame)


@pytest.mark.parametrize("name", NAMES)
def test_the_globals_are_the_same_after_each_frame(references, name):
    frames = references[name].read("frames")
    for play in references[name].play():
        expected = frames[play.ticks - 1]
        found = {key: plain(play.model.globals[key]) for key in expected}
        assert found == expected or found == roughly(expected), f"frame {play.ticks}"
    assert play.ticks == len(frames)


@pytest.mark.parametrize("name", NAMES)
def test_the_pictures_are_the_same(references, paint, name):
    reference = references[name]
    for frame in PICTURES:
        ours, theirs = paint(at_frame(reference, frame)), reference.picture(frame)
        assert ours.size == theirs.size
        assert stray_pixels(ours, theirs, reference.read(frame)) <= STRAY_PIXELS, f"frame {frame}"


def test_texts_take_about_the_same_room(references, paint):
    reference, frame = references["texts"], PICTURES[0]
    ours, theirs = paint(at_frame(reference, frame)), reference.picture(frame)
    for color in ["white", "red", "lime", "blue", "yellow", "cyan", "magenta", "orange"]:
        left, top, right, bottom = ink(theirs, color)
        found = ink(ours, color)
        assert found[::2] == pytest.approx((left, right), abs=TEXT_MARGIN * (right - left)), color
        assert found[1::2] == pytest.approx((top, bottom), abs=4), color


@pytest.mark.parametrize(
    "spoil",
    [
        lambda model: setattr(model.nested, "x", model.nested.x - 3),
        lambda model: setattr(model.spinner, "angle", model.spinner.angle + 8),
        lambda model: model.everyone.remove(model.walker),
    ],
    ids=["shifted by 3 pixels", "turned by 8 degrees", "missing"],
)
def test_one_wrong_actor_is_beyond_the_tolerance(references, paint, spoil):
    reference, frame = references["actors"], PICTURES[0]
    play = at_frame(reference, frame - 1)
    spoil(play.model)
    play.tick()
    assert stray_pixels(paint(play), reference.picture(frame)) > STRAY_PIXELS
