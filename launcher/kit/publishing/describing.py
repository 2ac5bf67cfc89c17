"""The worker that loads one hand-in, and tells the command what it holds."""

from msgspec import Struct

from launcher.kit.plugin_workers import discover_in, receive_plugins
from launcher.kit.publishing.faults import Fault
from launcher.loading.importing import HAND_IN
from launcher.loading.worker import Channel
from launcher.web.packing.descriptions import PluginDescription, describe


class Description(Struct):
    """What the worker answers."""

    plugins: list[PluginDescription]
    faults: list[Fault]  # of the plugins that cannot be loaded


def describe_hand_in(channel: Channel) -> None:
    """The second message is the time that loading may take, in seconds."""
    folders = receive_plugins(channel)
    channel.limit_time(channel.receive(float))
    catalog = discover_in(folders)
    names = {plugin.name for plugin in catalog.found if plugin.source == HAND_IN}
    plugins = [describe(plugin) for plugin in catalog.plugins.values() if plugin.source == HAND_IN]
    faults = [Fault.of(failure) for failure in catalog.failures if failure.plugin in names]
    channel.send(Description(plugins, faults))
