"""`check` and `tournament` on what a teacher collects."""

import io
import re
import stat
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from launcher import Session, UserError
from launcher.kit.check.verdicts import verdicts_on
from launcher.kit.hand_ins.copies import hand_ins_at, means_path
from launcher.kit.plugin_workers import PluginWorkers
from launcher.loading.catalog import Catalog
from launcher.loading.importing import in_hand_in
from tests.driver import CATCH, ROOT, borne
from tests.test_tournament import BOT


def zipped(files):
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def bot(line="pass", name="mine"):
    return BOT.format(name=name, line=line, start=1, modes=("duel",))


@pytest.fixture
def collect(tmp_path):
    def collect(files):
        for name, content in files.items():
            path = tmp_path / "rendus" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "rendus"

    return collect


def found_at(path):
    """For each label, its problem or else its files."""
    with hand_ins_at(path, Catalog()) as hand_ins:
        return {
            one.label: one.problem
            or sorted(file.name for folder in one.folders for file in folder.rglob("*.*"))
            for one in hand_ins
        }


def test_each_hand_in_is_checked_apart_and_gets_one_closing_line(collect, plugin):
    model = plugin()
    folder = collect(
        {
            "Zoé Martin/catch.py": "from . import aide\nprint('noise')\n" + CATCH,
            "Zoé Martin/aide.py": "open('scores.txt', 'w').close()",
            "Émile/snake.py": "from plugins.snake import Snake\n"
            + bot("return []", "hard").replace("race", "snake").replace("duel", "arena"),
            "Inès.zip": zipped({"a/b/jeu/__init__.py": "1 / 0\n" + CATCH}),
            "J. Dupont.py": "import os\nos._exit(0)\n" + CATCH,
            "Paul/rapport.pdf": "",
        }
    )
    before = sorted(folder.rglob("*"))
    lines = [
        line
        for line in borne("check", folder, "--trusted", status=1).splitlines()
        if "…" not in line
    ]
    assert [re.split("  +", line) for line in lines[-5:]] == [
        ["Émile", "passes"],
        [
            "Inès",
            "does not pass",
            "a/b/jeu/__init__.py, line 1: ZeroDivisionError: division by zero",
        ],
        ["J. Dupont", "does not pass", "J. Dupont.py, line 2: It ends the whole process."],
        ["Paul", "does not pass", "It holds no plugin, only: rapport.pdf"],
        ["Zoé Martin", "passes"],
    ]
    assert "noise" not in lines
    assert sorted(folder.rglob("*")) == before
    assert list(model.parent.glob("*.py")) == [model]


def test_a_bots_folder_that_is_named_after_its_game_keeps_its_files(collect):
    with hand_ins_at(collect({"snake/__init__.py": bot()}), Session().catalog) as (hand_in,):
        assert [file.name for file in hand_in.files()] == ["__init__.py"]


def test_a_loop_that_no_signal_ends_is_named_at_its_line(collect, monkeypatch):
    monkeypatch.setattr("launcher.kit.check.verdicts.LOADING_SECONDS", 2)
    folder, catalog = collect({"Léo/jeu.py": "sum(range(10**15))"}), Session().catalog
    with hand_ins_at(folder, catalog) as hand_ins, PluginWorkers(catalog) as workers:
        (verdict,) = verdicts_on(hand_ins, workers, print)
    assert verdict.reasons[0].startswith("jeu.py, line 1: It is stuck")


MOODLE = {
    "Zoé Martin_12_assignsubmission_file/jeu.zip": zipped({"jeu.py": CATCH, ".venv/x.py": ""}),
    "Zoé Martin_12_assignsubmission_onlinetext/text.html": "",
    "Tom_13_assignsubmission_file_jeu.py": CATCH,
    "Tom_14_assignsubmission_file/jeu.py.txt": CATCH,
}
PUPILS = {
    "Tom_13": ["jeu.py"],
    "Tom_14": "jeu.py.txt: Its name must end in .py: rename it to jeu.py.",
    "Zoé Martin": ["jeu.py"],
}


def test_a_moodle_download_is_labelled_by_pupil(collect):
    assert found_at(collect(MOODLE)) == PUPILS


def test_a_class_may_be_one_zip(collect):
    whole = zipped({f"wrapper/{name}": content for name, content in MOODLE.items()})
    assert found_at(collect({"all.zip": whole}) / "all.zip") == PUPILS


NAMES = ["Zoé", "Léo", "LEFÈVRE", "ÉLÉONORE", "Noël", "Müller", "JÉRÔME", "Anaïs n°2", "Muñoz"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp850", [*NAMES, "Çelik", "CÔME", "LÓPEZ"]), ("cp1252", NAMES), ("utf-8", NAMES)],
)
def test_names_are_read_though_a_zip_does_not_say_how_they_are_written(collect, encoding, names):
    blanks = {
        f"{number:#<{len(name.encode(encoding))}x}/": name for number, name in enumerate(names)
    }
    whole = zipped({f"{blank}jeu.py": CATCH for blank in blanks})
    for blank, name in blanks.items():
        whole = whole.replace(blank.encode(), f"{name}/".encode(encoding))
    assert set(found_at(collect({"all.zip": whole}) / "all.zip")) == set(names)


@pytest.mark.parametrize(
    ("path", "label"), [("Léo", "Léo"), ("Léo/jeu.py", "jeu"), ("Léo.zip", "Léo")]
)
def test_a_plugin_with_what_it_uses_is_one_hand_in(collect, path, label):
    files = {"Léo/jeu.py": "from . import aide\n" + CATCH, "Léo/aide.py": "A = 'images/a.png'"}
    files |= {"Léo/images/a.png": ""}
    folder = collect(files | {"Léo.zip": zipped(files)})
    assert found_at(folder / path) == {label: ["a.png", "aide.py", "jeu.py"]}


def test_a_draft_beside_a_plugin_is_no_pupil_and_is_named(collect):
    folder = collect({"Léo/jeu.py": CATCH, "Léo/essai.py": "print(1)"})
    with hand_ins_at(folder / "Léo", Catalog()) as (only,):
        assert [only.shown(file) for file in only.unused] == ["essai.py"]


@pytest.mark.parametrize("document", ["Paul.pdf", "Mon rapport.pdf", "Tom.pdf"])
@pytest.mark.parametrize("path", ["Lou", "Lou.zip"])
def test_a_document_beside_a_single_plugin_is_named_as_unused_whatever_its_name(
    collect, path, document
):
    files = {"tom.py": CATCH, document: ""}
    folder = collect({f"Lou/{name}": files[name] for name in files} | {"Lou.zip": zipped(files)})
    with hand_ins_at(folder / path, Catalog()) as (only,):
        assert [note.partition(" is not used")[0] for note in only.notes()] == [document]


def test_each_pupil_of_the_sample_class_has_a_hand_in_of_their_own():
    found = found_at(ROOT / "tests/samples/class/hand-ins")
    assert " ".join(found) == "Ana Bob Dan Eve Leo Lou Sam test_Eva Tom Zoe"
    assert found["Tom"] == ["Tom.py"]
    assert found["Lou"] == ["outils.py", "viper.py"]


@pytest.mark.parametrize("line", ["import Leo", "from . import Leo", "import math  # aide, Leo"])
def test_neither_a_comment_nor_a_file_that_names_a_hook_gives_a_helper(collect, line):
    found = found_at(collect({"Tom.py": f"{line}\n{CATCH}", "Leo.py": CATCH, "aide.py": ""}))
    assert found["Tom"] == ["Tom.py"]
    assert list(found) == ["aide", "Leo", "Tom"]


def test_a_hook_in_a_comment_leaves_a_helper_a_helper(collect):
    folder = collect({"jeu.py": "import aide\n" + CATCH, "aide.py": "# pour borne_games"})
    assert found_at(folder) == {"rendus": ["aide.py", "jeu.py"]}


@pytest.mark.parametrize(
    "file", ["test_Eva.py", "_Eva.py", "tests.py", "test_Eva/__init__.py", "Eva/test_bot.py"]
)
def test_a_hand_in_is_loaded_under_a_name_that_loading_would_skip(collect, file):
    with hand_ins_at(collect({file: CATCH, "Zoé.py": CATCH}), Catalog()) as (eva, _zoe):
        assert len(in_hand_in(*eva.folders)) == 1


def test_a_plugins_own_tests_are_no_pupils(collect):
    test = "def test_it(borne_home): pass"
    folder = collect({"jeu.py": CATCH, "test_jeu.py": test, "tests/test_more.py": test})
    with hand_ins_at(folder, Catalog()) as (only,):
        assert [only.shown(file) for file in only.unused] == ["test_jeu.py", "tests"]


def test_every_file_of_a_class_gets_a_line(collect, capsys):
    files = {"Tom.py": "import outils\n" + CATCH, "outils.py": "A = 'a.png'", "a.png": ""}
    files |= {"Leo.py": CATCH, "Paul.pdf": "", "test_it.py": ""}
    whole = zipped({f"4e B/{name}": files[name] for name in files} | {"sujet.pdf": ""})
    found = found_at(collect({"all.zip": whole}) / "all.zip")
    assert list(found) == ["Leo", "Paul", "sujet", "Tom"]
    assert found["Tom"] == ["Tom.py", "a.png", "outils.py"]
    assert capsys.readouterr().err.splitlines() == [
        "a.png is part of: Tom.py",
        "outils.py is part of: Tom.py",
        "test_it.py is not used: by its name, it is a test.",
    ]


def locked():
    data = bytearray(zipped({"jeu.py": CATCH}))
    data[data.rindex(b"PK\1\2") + 8] |= 1
    return data


def linked():
    link = ZipInfo("jeu.py")
    link.external_attr = stat.S_IFLNK << 16
    return zipped({link: "other.py"})


REFUSED = {
    "leads out": lambda: zipped({"..\\jeu.py": CATCH}),
    "/jeu.py leads out": lambda: zipped({"/jeu.py": CATCH}),
    "is a link": linked,
    "password": locked,
    "damaged, or is no zip": lambda: zipped({"jeu.py": CATCH})[:100],
    "2000 files": lambda: zipped(dict.fromkeys(map(str, range(2001)), "")),
    "1 MB": lambda: zipped({"jeu.py": bytes(10**6 + 1)}),
    "20 deep": lambda: zipped({"a/" * 20 + "jeu.py": CATCH}),
    "3 deep": lambda: zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({})})})}),
    "empty": lambda: zipped({".DS_Store": ""}),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_zip_that_is_refused_stops_no_other_hand_in(collect, monkeypatch, words):
    monkeypatch.setattr("launcher.storage.unpacker.MOST_MEGABYTES", 1)
    found = found_at(collect({"Ana.zip": REFUSED[words](), "tom.py": CATCH}))
    assert words in found["Ana"]
    assert found["tom"] == ["tom.py"]


def test_a_name_wins_over_a_folder_only_if_that_holds_no_other_source(collect, monkeypatch):
    monkeypatch.chdir(collect({"snake/notes.txt": "", "tetris/jeu.py": CATCH}))
    plugins = Session().catalog.plugins
    assert not means_path("snake", [plugins["snake"]])
    with pytest.raises(UserError, match="both a name and a folder"):
        means_path("tetris", [plugins["tetris"]])
    monkeypatch.chdir(plugins["tetris"].path.parent)
    assert not means_path("tetris", [plugins["tetris"]])
