"""The command `paths`."""

import click

from launcher.cli.output import json_option, say_json, say_table
from launcher.storage import folders


@click.command()
@json_option
def paths(as_json: bool) -> None:
    """Show where your settings, scores and plugins are."""
    locations = {
        "config": folders.config(),
        "settings": folders.plugin_settings(),
        "data": folders.data(),
        "plugins": folders.user_plugins(),
        "files": folders.plugin_files(""),
        "scores": folders.database(),
        "cache": folders.cache(),
    }
    locations = {name: folders.real_path(path) for name, path in locations.items()}
    if as_json:
        say_json(locations)
    else:
        say_table(list(locations.items()))
