"""The options of the commands that run other people's code, and where that code then runs."""

from pathlib import Path

import click

from launcher.cli.progress import progress
from launcher.host.terminal import complain
from launcher.kit import spreadsheet
from launcher.kit.plugin_workers import PluginWorkers
from launcher.kit.replays import Verifier
from launcher.kit.sandbox.sandbox import Sandbox
from launcher.kit.sandbox.workers import SandboxedWorkers
from launcher.loading.catalog import Catalog
from launcher.web.packing.runtime import Runtime


def _replaceable(
    _context: click.Context, _option: click.Parameter, file: Path | None
) -> Path | None:
    """Refuse a table that could not be written now, rather than after minutes of work."""
    if file:
        spreadsheet.check_replaceable(file)
    return file


csv_option = click.option(
    "--csv",
    "sheet",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_replaceable,
    metavar="OUT",
    help="Also write it for a spreadsheet.",
)
runtime_option = click.option(
    "--runtime",
    "runtime_folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Take Pyodide and Deno from this folder.",
)
trusted_option = click.option(
    "--trusted", is_flag=True, help="Run hand-ins on this Python, and not in the sandbox."
)


def open_sandbox(runtime_folder: Path | None) -> Sandbox:
    """Get the sandbox ready, and tell the user of whatever must be fetched for it."""
    return Sandbox(Runtime(runtime_folder, complain), progress)


def hand_in_workers(catalog: Catalog, trusted: bool, runtime_folder: Path | None) -> PluginWorkers:
    """Give what starts the workers of hand-ins. Use it in a `with` block."""
    if trusted:
        return PluginWorkers(catalog)
    return SandboxedWorkers(catalog, open_sandbox(runtime_folder))


def new_verifier(catalog: Catalog, runtime_folder: Path | None) -> Verifier:
    """Give what verifies records. It only opens the sandbox for one that does not hold here."""
    return Verifier(catalog, lambda: SandboxedWorkers(catalog, open_sandbox(runtime_folder)))
