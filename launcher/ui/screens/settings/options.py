"""The launcher's own settings, and the way to the folder that holds all the settings files."""

from typing import TYPE_CHECKING

from launcher.contract.translation import _
from launcher.host.preferences import Section
from launcher.ui.screens.dialogs.message import tell
from launcher.ui.screens.settings.setting_rows import Row, launcher_rows
from launcher.ui.screens.settings.settings import Settings
from launcher.ui.toolkit.layout import REST, Viewport, columns
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.widgets import PAGER_WIDTH, Callback, Ui

if TYPE_CHECKING:
    from launcher.host.file_manager import FolderOpening

LOOK_AGAIN_SECONDS = 0.25  # at a file manager that has not answered yet


class Options(Settings):
    """The launcher's own settings. In a window, a button opens their folder."""

    def __init__(self, navigator: Navigator, section: Section, on_leaving: Callback) -> None:
        super().__init__(navigator, "Borne", "", launcher_rows(navigator, section), on_leaving)
        self._folder = section.file.path.parent
        self._opening: FolderOpening | None = None

    def _shown_rows(self) -> list[Row]:
        has_window = self.navigator.viewport.kind == "window"
        return [row for row in self.rows if has_window or row.field.name != "window"]

    def _note(self, viewport: Viewport) -> str:
        if self._opening:
            return _("The settings are in {folder}").format(folder=self._folder)
        return "" if viewport.touch else _("F11 also fills the screen.")

    def _draw_tools(self, ui: Ui, reset: Callback) -> None:
        if ui.viewport.kind != "window":  # a page's files are in the browser
            super()._draw_tools(ui, reset)
            return
        toolbar = ui.viewport.toolbar
        room = columns(toolbar, min(488, toolbar.width - PAGER_WIDTH - 8))[0]
        left, right = columns(room, REST, REST, gap=8)
        is_tight = left.width < 150
        ui.button("reset", _("Defaults") if is_tight else _("Reset to defaults"), left, reset)
        label = _("Folder") if is_tight else _("Open the settings folder")
        ui.button("folder", label, right, self._open_folder)

    def _open_folder(self) -> None:
        from launcher.host.file_manager import FolderOpening  # a page has no click

        self._opening = FolderOpening(self._folder)
        self._opening.start()
        self.navigator.ignore_double_click()

    def advance(self, now: float) -> float | None:
        if self._opening and self._opening.is_alive():
            return now + LOOK_AGAIN_SECONDS
        if self._opening and self._opening.has_failed:
            self._opening = None
            body = _("No file manager has opened it. The settings are in:") + f"\n\n{self._folder}"
            tell(self.navigator, _("The folder did not open"), body)
        return None
