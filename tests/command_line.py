"""Runs commands in the test's own process, where `play` gets a Driver in place of a window."""

from unittest import mock

from click.testing import CliRunner

from launcher.cli.main import borne
from tests.driver import Driver


def printed(*arguments, status=0):
    """Run a command, and give its standard output."""
    done = CliRunner().invoke(borne, [*map(str, arguments)], catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.stdout


class Window(Driver):
    """The screens that a command such as `play snake --seed 7` opens."""

    def __init__(self, *arguments):
        with mock.patch("launcher.cli.play.run_in_window") as run_in_window:
            printed(*arguments)
        (self.app,) = run_in_window.call_args.args
        self.session, self.viewport = self.app.session, self.app.stack.viewport
        self.now, self.sounds, self._frame_seconds = 1000.0, [], 0
        self.settle()
