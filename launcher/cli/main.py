"""`borne`, or `python main.py`: the options that all commands share, and the way to each."""

import gc
import importlib
import io
import re
import sys
from pathlib import Path

import click

from launcher.contract.errors import UserError, unknown_name
from launcher.contract.translation import _
from launcher.host.plugin_paths import typed_path
from launcher.host.session import Session
from launcher.host.terminal import complain, exit_on_failure, report
from launcher.loading.guard import guard
from launcher.storage import folders

VERSION = "3.0.0"  # pyproject.toml reads it here
# command: the module that defines it, imported only when the command is used
COMMANDS = {
    "play": "play",
    "plugins": "plugins",
    "enable": "plugins",
    "disable": "plugins",
    "paths": "plugins",
    "scores": "scores",
    "delete": "scores",
    "players": "players",
    "replay": "replay",
    "export": "scores",
    "room": "room",
    "challenge": "challenge",
    "results": "results",
    "publish": "publish",
    "workshop": "workshop",
    "new": "new",
    "check": "check",
    "tournament": "tournament",
}
# A plugin that was written for release 2.0 may have taken a later command's name, and keeps it.
ADDED_SINCE_2_0 = {"room", "workshop"}
RESERVED_COMMANDS = COMMANDS.keys() - ADDED_SINCE_2_0
WINDOWED = (None, "play", "replay", "room")  # None is no command at all, which opens the menu
LISTS_FAILURES = ("plugins", "check", "tournament")  # these name the failed plugins themselves
# The ways in which any command may end early. `main` has a message or a status for each.
USUAL_ENDINGS = (
    UserError,
    OSError,
    EOFError,
    click.ClickException,
    click.Abort,
    click.exceptions.Exit,
)


def session_of(context: click.Context) -> Session:
    """Give the session. It is made when first needed, which may be for the list of commands."""
    if context.obj is None:
        folders.create()
        plugin_folders = context.meta.get("plugins_dir", ())
        context.obj = Session(plugin_folders, RESERVED_COMMANDS, may_restart=True)
        for word in context.meta.get("plugin", ()):
            source = context.obj.open_path(typed_path(word))
            context.obj.catalog.plugin_at(source)  # raises its failure, if it has one
    session: Session = context.obj
    return session


def _in_users_language(command: click.Command, context: click.Context) -> click.Command:
    """Give a command with its help translated, by the launcher or by the command's plugin."""
    # Imported here, so that the menu starts without it.
    from launcher.cli.translation import translate_click, translated

    plugins = session_of(context).catalog.plugins.values()  # the session sets the language
    translate_click()
    for plugin in plugins:
        if plugin.path and command in plugin.commands:
            return translated(command, plugin.path if plugin.path.is_dir() else plugin.path.parent)
    return translated(command)


class Commands(click.Group):
    """The launcher's commands and those of the plugins. Click calls these methods."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS | session_of(ctx).catalog.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args:  # click may have something to say about them
            from launcher.cli.translation import translate_click

            translate_click()
        return super().parse_args(ctx, args)

    def get_help(self, ctx: click.Context) -> str:
        return click.Command.get_help(_in_users_language(self, ctx), ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        is_taken = cmd_name in ADDED_SINCE_2_0 and cmd_name in session_of(ctx).catalog.commands
        if cmd_name in COMMANDS and not is_taken:
            module = importlib.import_module(f"launcher.cli.{COMMANDS[cmd_name]}")
            return _in_users_language(getattr(module, cmd_name), ctx)
        command = session_of(ctx).catalog.commands.get(cmd_name)
        if command is None:
            catalog = session_of(ctx).catalog
            if cmd_name in catalog.games:
                raise UserError(_("To play it, type: play {name}").format(name=cmd_name))
            catalog.refuse_failed(cmd_name)
            raise unknown_name(
                _("There is no command “{name}”."), cmd_name, self.list_commands(ctx)
            )
        return _in_users_language(command, ctx)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except USUAL_ENDINGS:
            raise
        except Exception:
            # A plugin's command may take any time, so the guard is only handed its error.
            plugins = session_of(ctx).catalog.plugins_with_command(ctx.invoked_subcommand)
            with exit_on_failure(), guard(plugins):
                raise
        finally:
            if ctx.obj is not None:  # else Ctrl-C has cut the loading short
                _close_session(ctx.obj, ctx.invoked_subcommand)


def _close_session(session: Session, command: str | None) -> None:
    """Close the session, and write the notices that the user has not seen yet."""
    session.close()
    if repairs := session.history.unseen_repairs():
        for repair in repairs:
            complain(repair)
        if sys.stderr.isatty() and command not in WINDOWED:  # someone has seen it
            session.history.forget_repairs()
    for notice in session.notices.fresh():
        complain(notice)


def _keep(context: click.Context, option: click.Parameter, values: object) -> None:
    """Keep an option's values for `session_of`, under the option's name."""
    context.meta[str(option.name)] = values


@click.group(cls=Commands, invoke_without_command=True)
@click.option("--player", metavar="NAME", help="Play as this player.")
@click.option(
    "--plugins-dir",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    multiple=True,
    is_eager=True,
    expose_value=False,
    callback=_keep,
    metavar="DIR",
    help="Also load the plugins in this folder.",
)
@click.option(
    "--plugin",
    multiple=True,
    is_eager=True,
    expose_value=False,
    callback=_keep,
    metavar="PATH",
    help="Also load this Python file, folder or zip.",
)
@click.version_option(VERSION, message="Borne %(version)s", help="Show the version.")
@click.pass_context
def borne(context: click.Context, player: str | None) -> None:
    """A game launcher. With no command, it opens the menu."""
    command = context.invoked_subcommand
    if command is None:
        gc.disable()  # until the window is up: what is loaded meanwhile is there to stay
    session = session_of(context)
    if player is not None:
        session.players.chosen = session.players.spelling(player)
    for failure in session.failures:
        if command in WINDOWED:
            report(failure)
        elif failure.hangs and command not in LISTS_FAILURES:
            complain(failure)
    if command is None:
        from launcher.cli.window import new_app
        from launcher.window.running import run_in_window

        run_in_window(new_app(session))
    elif command not in WINDOWED:  # those do it once their window is up
        session.create_default_files()


def main() -> None:
    """Run the command line. A mistake of the user's ends it with one line, and no traceback."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows may lack é or щ
            stream.reconfigure(errors="replace")
    try:
        sys.exit(borne.main(standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        complain(re.sub(r"[ \t\n]+", " ", error.format_message()).strip())
        sys.exit(error.exit_code)
    except (UserError, OSError) as error:
        complain(error)
        sys.exit(1)
    except click.Abort:  # Ctrl-C
        sys.exit(130)
