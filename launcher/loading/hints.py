"""Says what one of a beginner's usual errors really means, and what to write instead."""

import linecache
import os
import re
import traceback
from pathlib import Path
from types import ModuleType

from launcher.contract.causes import usual_cause
from launcher.contract.errors import did_you_mean, nearest_name
from launcher.contract.paths import FOLDER_VARIABLE
from launcher.contract.translation import LAUNCHER_FOLDER, _
from launcher.loading.neighbours import is_library, is_source, module_in, name_of


def hint_for(error: BaseException, error_text: str) -> str:
    """Give the hint for an error, or "" if it is none of the usual ones."""
    return _hint_about_files(error) or _hint_for_text(error_text) or _likely_name(error)


def translation_of(error: BaseException) -> str:
    """Say what one of Python's errors means, for a reader who has no English. It may be ""."""
    if cause := usual_cause(error):
        return cause
    if isinstance(error, AttributeError) and error.name:
        owner = error.obj if isinstance(error.obj, type | ModuleType) else type(error.obj)
        return _("{owner} has no “{name}”.").format(owner=owner.__name__, name=error.name)
    if isinstance(error, NameError | ModuleNotFoundError) and error.name:
        return _("“{name}” is not known.").format(name=error.name)
    meanings = {
        UnboundLocalError: _("A variable is used before it has a value."),
        ImportError: _("This name cannot be imported."),
        KeyError: _("This key is not in the dictionary."),
        RecursionError: _("A function calls itself without end."),
        TypeError: _("A value is not of the type that is needed here."),
        ValueError: _("A value does not fit here."),
    }
    return meanings.get(type(error), "")


def _hint_about_files(error: BaseException) -> str:
    """Look at what lies beside the plugin's file in which the error was raised."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        source = Path(frame.f_code.co_filename)
        if folder := frame.f_globals.get(FOLDER_VARIABLE):
            if isinstance(error, FileNotFoundError):
                return _whole_path(error.filename, source, line, folder)
            return _hidden_neighbour(error, source) or _likely_neighbour(error, source)
        # A plugin that pip has installed is imported as any library is.
        if isinstance(error, ModuleNotFoundError) and not source.is_relative_to(LAUNCHER_FOLDER):
            is_beside = os.path.isfile(source.parent / f"{error.name}.py")
            if is_beside:
                return _("Put a dot before your own module's name.")
    return ""


def _whole_path(missing: object, source: Path, line: int, plugin_folder: Path) -> str:
    """Python looks for a bare name in the current folder. Give the line that looks beside."""
    if not isinstance(missing, str | Path) or os.path.isabs(missing) or not missing:
        return ""
    name = str(missing).replace("\\", "/")
    for depth, folder in enumerate(source.parents, start=1):
        if folder.is_relative_to(plugin_folder) and os.path.exists(folder / name):
            linecache.checkcache(str(source))
            written = linecache.getline(str(source), line).strip()
            code = _with_folder(written, name, "Path(__file__)" + ".parent" * depth)
            message = _(
                "The file lies beside the game, not in the current folder. "
                "Put “from pathlib import Path” at the top, and write: {code}"
            )
            return message.format(code=code)
    return ""


def _with_folder(line: str, name: str, folder: str) -> str:
    """Rewrite a line so that the name starts from a folder. Failing that, give the path alone."""
    literal = rf"""(["']){re.escape(name)}\1"""
    path = f'{folder} / "{name}"'
    if re.search(rf"\bPath\({literal}\)", line):
        return re.sub(rf"(?:pathlib\.)?Path\({literal}\)", lambda _match: f"({path})", line)
    if re.search(rf"\bopen\({literal}[,)]", line):
        return re.sub(rf"(?<=open\(){literal}", lambda _match: path, line)
    return path


def _hidden_neighbour(error: BaseException, source: Path) -> str:
    """Tell if the author meant a file of theirs, and has got the library of the same name."""
    module = error.name if isinstance(error, ImportError) else None
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        module = error.obj.__name__
    name = (module or "").partition(".")[0]
    hidden = module_in(source.parent, name)
    if hidden is None or hidden == source or name == "plugins" or not is_library(name):
        return ""
    message = _("{file} has the name of a library, which comes first: rename it.")
    return message.format(file=hidden.name)


def _likely_neighbour(error: BaseException, source: Path) -> str:
    """Suggest the file beside this one that a misspelt import has meant."""
    if not (isinstance(error, ModuleNotFoundError) and error.name):
        return ""
    known = [name_of(path) for path in source.parent.glob("*") if is_source(path)]
    return str(did_you_mean(nearest_name(error.name, set(known) - {name_of(source), error.name})))


def _likely_name(error: BaseException) -> str:
    """Suggest the attribute that was meant. Python only does so when it prints a traceback."""
    if not (isinstance(error, AttributeError) and error.name and error.obj is not None):
        return ""
    known = [name for name in dir(error.obj) if not name.startswith("_")]
    longer = [name for name in known if name.startswith(error.name)]  # it may be half typed
    meant = nearest_name(error.name, known) or min(longer, key=len, default="")
    return "" if meant == error.name else str(did_you_mean(meant))


def _hint_for_text(error_text: str) -> str:
    hints = {
        r"unhashable type: 'list'": _("Write a tuple, in round brackets, as in (255, 128, 0)."),
        r"no attribute 'context'": _("Begin __init__ with super().__init__(context)."),
        r"object.__init__\(\) takes": _("Begin the class with: {code}").format(
            code="class …(Model):"
        ),
        r"of the round's 1 seats": _("Write: {code}").format(code="Game(..., players=(2, 2))"),
        r"takes seats as winners=": _("Write: {code}").format(code="self.end(winners=[seat])"),
        r"(operand|not supported).*'Seat'": _("To reckon with a seat, write seat.number."),
        r"'HookRelay' object": _(
            "Declare this hook with @hookspec, in the module given as hookspecs=."
        ),
        r"HookCaller.__call__|_no_answers?\(\)": _("Call a hook with keywords, as in game=self."),
        r"'int' object is not callable": _(
            "A variable may have taken the name of a function, such as _ or tick."
        ),
        r"'float' object cannot be interpreted as an integer": _("Divide with //, or use round()."),
        r"invalid character '[“”«»‘’]": _('Python only takes straight quotes, as in "text".'),
        r"'utf-8' codec can't decode|Non-UTF-8 code|null bytes": _("Save the file as UTF-8."),
    }
    return next((hint for pattern, hint in hints.items() if re.search(pattern, error_text)), "")
