"""Opens the window, or says in one sentence what the machine lacks."""

import signal

from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.window.app import App


def open_window(app: App) -> None:
    """Run until the player leaves. The round in play is saved, however that happens."""
    import pyglet

    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    try:
        from launcher.window.shell import Shell

        shell = Shell(app)
    except Exception as error:
        raise _explained(error) from None
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        shell.run()
    finally:
        app.close()
        shell.window.close()


def _explained(error: Exception) -> Exception:
    """Errors are told by name, since the modules that define them may be what failed to load."""
    kind, text = type(error).__name__, str(error).lower()
    if kind == "NoSuchDisplayException" or "x11" in text:
        return UserError(
            _("There is no display: start Borne on a desktop, or install xvfb and use xvfb-run.")
        )
    if kind == "FontException" or "fontconfig" in text or "freetype" in text:
        return UserError(_("There is no font: install libfontconfig1 and fonts-dejavu-core."))
    if kind in (
        "ContextException",
        "NoSuchConfigException",
        "GLXInfoException",
        "ShaderException",
        "MissingFunctionException",
    ) or (kind == "ImportError" and "gl" in text.split('"')):
        return UserError(
            _("OpenGL 3.3 is missing: install your graphics driver, or libgl1 and libgl1-mesa-dri.")
        )
    return error
