"""Opens the window, or says in one sentence what the machine lacks."""

import gc
import signal
import sys
from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING

from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.window.app import App
from launcher.window.png import import_pyglet_image

if TYPE_CHECKING:
    from launcher.window.shell import Shell


def open_window(app: App) -> None:
    """Run until the player leaves. The round in play is saved, also on Ctrl-C."""
    gc.disable()  # until the first frame: loading makes much to keep and nothing to collect
    import pyglet

    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    if sys.platform == "win32":  # or the window would be tiny on a high-density screen
        pyglet.options.dpi_scaling = "scaled"
    try:
        shell = _new_shell(app)
    except BaseException as error:  # pyglet's ShaderException is no Exception
        raise _explained(error) from None
    for name in {"SIGTERM", "SIGHUP"} & set(vars(signal)):  # SIGHUP: the terminal is closed
        signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        shell.run()
    finally:
        app.close()
        shell.window.close()


def _new_shell(app: App) -> "Shell":
    """X11 takes a fifth of the start to load its OpenGL driver: it does so while Python goes on."""
    import pyglet.window

    screen = pyglet.display.get_display().get_default_screen()
    # No stencil is used: asking for one leaves pyglet a third of the configs to go through.
    wish = {"double_buffer": True, "stencil_size": 8, "major_version": 3, "minor_version": 3}
    configs = []

    def choose_config() -> None:
        with suppress(Exception):  # the window will try others, or raise it again
            configs.append(screen.get_best_config(pyglet.gl.Config(**wish)))  # type: ignore

    thread = Thread(target=choose_config if sys.platform == "linux" else None)
    usual_turn = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)  # or the thread would wait 5 ms after each call into X11
    thread.start()
    try:
        import_pyglet_image()
        from launcher.window import fonts
        from launcher.window.shell import Shell

        fonts.find_family()
        app.frame()  # the menu makes its pictures of the games once
    finally:
        thread.join()
        sys.setswitchinterval(usual_turn)
    return Shell(app, *configs)


def _explained(error: BaseException) -> BaseException:
    """Errors are told by name, since the modules that define them may be what failed to load."""
    kind, text = type(error).__name__, str(error).lower()
    if kind == "NoSuchDisplayException" or "x11" in text:
        return UserError(
            _("There is no display: start Borne on a desktop, or install xvfb and use xvfb-run.")
        )
    if "xrender" in text:
        return UserError(_("A library of X11 is missing: install libxrender1."))
    if kind == "FontException" or "fontconfig" in text or "freetype" in text:
        return UserError(_("There is no font: install libfontconfig1 and fonts-dejavu-core."))
    if kind in (
        "ContextException",
        "NoSuchConfigException",
        "GLXInfoException",
        "ShaderException",
        "MissingFunctionException",
    ) or (kind == "ImportError" and "gl" in text.split('"')):
        return UserError(_no_opengl())
    return error


def _no_opengl() -> str:
    if sys.platform == "win32":
        return _(
            "OpenGL 3.3 is missing: install the driver from the maker of your graphics card, or "
            "Microsoft's OpenGL Compatibility Pack."
        )
    if sys.platform == "darwin":
        return _("OpenGL 3.3 is missing: update macOS, and run Borne outside a virtual machine.")
    return _("OpenGL 3.3 is missing: install your graphics driver, or libgl1 and libgl1-mesa-dri.")
