import itertools
import os
import re
import shutil
import subprocess
import sys
import textwrap

import pyglet
import pytest
from PIL import Image

from launcher.contract.translation import LAUNCHER_FOLDER
from launcher.host.start import installed
from launcher.loading import importing
from launcher.storage import folders
from tests.driver import CATCH, Driver
from tests.packing import quickly_in
from tests.visitor import DESK
from tests.web_site import Site

pyglet.options.shadow_window = False
# Chromium then optimises only the busiest of Python's code: a test's visit is too short to gain.
SHORT_VISITS = "--js-flags=--no-wasm-inlining --wasm-tiering-budget=200000000"


@pytest.fixture(autouse=True)
def _forget_the_tests_own_plugins():
    installed()
    before = {name: module for name, module in sys.modules.items() if name.startswith("plugins")}
    yield
    importing.forget("plugins")
    sys.modules.update(before)


@pytest.fixture(autouse=True)
def _seeded_rounds(monkeypatch):
    monkeypatch.setattr("launcher.loading.resolve.new_seed", itertools.count().__next__)


@pytest.fixture(autouse=True)
def _no_file_manager(monkeypatch):
    """Some tests press every button, also the one that opens the settings folder."""
    monkeypatch.setattr("click.launch", lambda folder, wait: 0)


@pytest.fixture
def short_rounds_are_saved(monkeypatch):
    """Catch, left alone, is over within the seconds that leave no save."""
    monkeypatch.setattr("launcher.ui.screens.round.saving.FIRST_SECONDS", 0.1)


@pytest.fixture
def plugin(borne_home):
    """Writes a file in the user's plugin folder: Catch unless told, with some text replaced."""

    def write(name="catch.py", source=CATCH, *replacements):
        source = textwrap.dedent(source)
        for old, new in replacements:
            assert old in source
            source = source.replace(old, new)
        path = folders.user_plugins() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source, "utf-8")
        return path

    return write


@pytest.fixture
def user(plugin):
    """A player at the menu, with Catch in their plugin folder and chosen."""
    plugin()
    user = Driver()
    user.choose("catch")
    yield user
    user.app.close()


@pytest.fixture
def desk(xvfb):
    """Opens the real window in a process of its own, and sends it real events."""
    if xvfb is None:
        pytest.skip("needs Xvfb")
    from tests.test_window import Desk

    desk = Desk()
    yield desk
    if desk.process:
        desk.process.kill()
        desk.process.communicate()
    desk.display.close()


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[SHORT_VISITS])


@pytest.fixture
def device(browser):
    """Makes a browser's profile, with a storage of its own. It is offline unless told."""
    contexts = []

    def device(kind=DESK, locale="en-GB", offline=True, **options):
        contexts.append(browser.new_context(offline=offline, locale=locale, **kind, **options))
        return contexts[-1]

    yield device
    for context in contexts:
        context.close()


@pytest.fixture
def site():
    site = Site()
    yield site
    site.close()


@pytest.fixture(scope="module")
def paint(xvfb):
    """Paints a canvas at its own size, and gives the pixels."""
    if xvfb is None:
        pytest.skip("needs Xvfb")
    from launcher.window import fonts
    from launcher.window.painter import Painter

    window = pyglet.window.Window(640, 480)
    painter = Painter()

    def paint(canvas):
        size, gl = (canvas.width, canvas.height), pyglet.gl
        window.switch_to()
        painter.paint(canvas, *size)
        data = (gl.GLubyte * (4 * canvas.width * canvas.height))()
        gl.glReadPixels(0, 0, *size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, data)
        return Image.frombytes("RGBA", size, bytes(data), "raw", "RGBA", 0, -1).convert("RGB")

    yield paint
    fonts.forget_fonts()
    window.close()


@pytest.fixture(scope="session")
def workshop_file(tmp_path_factory):
    """The workshop, written once. Open it with tests/pupil.py."""
    folder = tmp_path_factory.mktemp("workshop")
    command = [sys.executable, LAUNCHER_FOLDER.parent / "main.py", "workshop"]
    variables = os.environ | {"BORNE_HOME": str(folder / "home")}
    subprocess.run(command, cwd=folder, env=variables, check=True)
    return folder / "workshop.html"


@pytest.fixture(scope="session")
def quick_workshop(tmp_path_factory):
    """A workshop whose Python has its modules compiled."""
    quickly_in(folder := tmp_path_factory.mktemp("workshop"), "workshop")
    return folder / "workshop.html"


@pytest.fixture(scope="session")
def bare_workshop(workshop_file):
    """A workshop that runs no game. Its frame, which is most of its weight, is empty."""
    file = workshop_file.with_name("bare.html")
    file.write_bytes(re.sub(rb'(id="frame-page">)[^<]*', rb'\1""', workshop_file.read_bytes()))
    return file


@pytest.fixture
def fonts(xvfb):
    """The window's fonts, to measure texts with."""
    if xvfb is None:
        pytest.skip("needs Xvfb")
    from launcher.window import fonts

    window = pyglet.window.Window(visible=False)
    yield fonts
    fonts.forget_fonts()
    window.close()
