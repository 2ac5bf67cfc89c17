"""Runs the App in a window, or says in one sentence what the machine lacks."""

import gc
import signal
import sys
from collections.abc import Callable
from threading import Thread

from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.ui.app import App

OPENGL_ERRORS = (
    "ContextException",
    "NoSuchConfigException",
    "GLXInfoException",
    "ShaderException",
    "MissingFunctionException",
)


def run_in_window(app: App) -> None:
    """Show the App until the player leaves. The round in play is saved, also on Ctrl-C."""
    import pyglet

    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    if sys.platform == "win32":  # or the window would be tiny on a high-density screen
        pyglet.options.dpi_scaling = "scaled"
    session = app.session
    session.history.run_aside = _in_a_thread
    try:
        from launcher.window.shell import Shell  # only now: importing it needs the options above

        shell = Shell(app, session.options.values()["window"])
    except BaseException as error:  # pyglet's ShaderException is no Exception
        raise _explained(error) from None
    for name in {"SIGTERM", "SIGHUP"} & set(vars(signal)):  # SIGHUP: the terminal is closed
        signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        session.create_default_files()
        gc.freeze()  # or a collection would go through all that is loaded, and hold up a frame
        gc.enable()
        shell.run()
    finally:
        app.close()
        shell.window.close()


def _in_a_thread(work: Callable[[], None]) -> None:
    try:
        Thread(target=work).start()
    except RuntimeError:  # the system has none to spare
        work()


def _explained(error: BaseException) -> BaseException:
    """Turn an error from opening the window into advice, if it is one that we know."""
    # Errors are told apart by name, since the modules that define them may be what failed to load.
    kind, text = type(error).__name__, str(error).lower()
    if kind == "NoSuchDisplayException" or "x11" in text:
        return UserError(
            _("There is no display: start Borne on a desktop, or install xvfb and use xvfb-run.")
        )
    if "xrender" in text:
        return UserError(_("A library of X11 is missing: install libxrender1."))
    if kind == "FontException" or "fontconfig" in text or "freetype" in text:
        return UserError(_("There is no font: install libfontconfig1 and fonts-dejavu-core."))
    lacks_library = kind == "ImportError" and "gl" in text.split('"')
    if lacks_library or kind in OPENGL_ERRORS:
        return UserError(_opengl_advice())
    return error


def _opengl_advice() -> str:
    if sys.platform == "win32":
        return _(
            "OpenGL 3.3 is missing: install the driver from the maker of your graphics card, or "
            "Microsoft's OpenGL Compatibility Pack."
        )
    if sys.platform == "darwin":
        return _("OpenGL 3.3 is missing: update macOS, and run Borne outside a virtual machine.")
    return _("OpenGL 3.3 is missing: install your graphics driver, or libgl1 and libgl1-mesa-dri.")
