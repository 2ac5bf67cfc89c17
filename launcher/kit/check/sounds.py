"""Decodes a part's sound files as the window does, to find those that cannot be played."""

from collections.abc import Iterator

from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.origin import own_file
from launcher.contract.samples import LONGEST_SECONDS, file_samples
from launcher.contract.translation import _
from launcher.kit.check.finding import Finding
from launcher.kit.check.sources import line_holding
from launcher.loading.catalog import Failure, Plugin


def check_sounds(plugin: Plugin, part: Game | Extension) -> Iterator[Finding]:
    for name in dict.fromkeys(part.sounds.values()):
        try:
            file_samples(own_file(part.folder, name))
        except UserError as error:
            advice = _("Export it from a sound editor as WAV, OGG or MP3, {seconds} s at most.")
            failure = Failure(plugin.name, str(error), *line_holding(plugin, name))
            yield Finding(failure, advice.format(seconds=LONGEST_SECONDS))
