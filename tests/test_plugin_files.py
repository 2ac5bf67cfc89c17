"""Which files are a plugin's own, and so go into a page."""

import json
import unicodedata

import pytest

from launcher import start
from launcher.storage import folders
from launcher.web.packing.plugin_files import PluginFiles
from tests.driver import EXAMPLES, ROOT, SAMPLES, borne

STRAYS = [
    "notes-4eB.csv",
    "bulletin.ods",
    "scores.txt",
    "todo.txt",
    "rendus/zoe.txt",
    "rendus/b.csv",
]


@pytest.fixture(params=["game.py", "game/__init__.py"])
def source(request):
    return request.param


@pytest.fixture
def scan(tmp_path):
    """Writes a plugin with files around its code. Gives those taken, and those left out."""

    def scan(source, code, files):
        module = tmp_path / "plugins" / source
        files = files if isinstance(files, dict) else dict.fromkeys(files, "")
        for name, data in {module.name: f"HERE = Path(__file__).parent\n{code}", **files}.items():
            (file := module.parent / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data.encode() if isinstance(data, str) else data)
        found = PluginFiles(module.parent if module.stem == "__init__" else module)
        return [
            {file.relative_to(module.parent).as_posix() for file in files if file != module}
            for files in (found.taken, found.left_out)
        ]

    return scan


@pytest.mark.parametrize(
    "code",
    [
        'open(f"{name}.csv")',
        'open(HERE / f"{name}.txt")',
        'open(name + ".csv")',
        'open("%s.txt" % name)',
        'open("{}-{}.csv".format(a, b))',
        'open(f"{folder}/{name}.csv")',
        'open(f"{name}.{ending}")',
        'HERE.glob("*.csv")',
        "os.listdir(HERE)",
        'plural = word + "s"; open(f"{name}.csv")',
        'label = f"n{count}"; open(f"{name}.csv")',
        'canvas.text("rendus", 0, 0); open(f"{name}.csv")',
        'def f():\n    "todo.txt"',
        'wall = "*"',
        'label = f"{word}s/{total}"',
        "open(HERE / name)",
    ],
)
def test_a_pattern_with_no_fixed_part_names_nothing(scan, source, code):
    assert scan(source, code, STRAYS)[0] == set()


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ('open("test_level.txt")', ["test_level.txt"]),
        ('open(f"level{n}.txt")', ["level1.txt", "level22.txt"]),
        ('open("level%02d.csv" % n)', ["level01.csv"]),
        ('open("level{}.txt".format(n))', ["level1.txt"]),
        ('open("level" + str(n) + ".txt")', ["level1.txt"]),
        ('(HERE / f"level{n}").with_suffix(".txt")', ["level1.txt"]),
        ('HERE.glob("level*")', ["level1.txt"]),
        ('open(f"{HERE}/levels/{n}.txt")', ["levels/1.txt"]),
        ('open(os.path.join(HERE, "levels", f"{n}.txt"))', ["levels/1.txt"]),
        (r'open("levels\\1.txt")', ["levels/1.txt"]),
        ('open("./levels/1.txt")', ["levels/1.txt"]),
        ('(HERE / "levels").iterdir()', ["levels/a.txt", "levels/hard/b.txt"]),
        ('(HERE / "levels").iterdir()', ["levels/a.csv", "levels/b.csv"]),
        ('FOLDER = "levels"; os.listdir(FOLDER)', ["levels/a"]),
        ('glob.glob(os.path.dirname(__file__) + "/levels/*.txt")', ["levels/a.txt"]),
        ('def f(folder): folder.glob("*.lvl")\nf(HERE / "levels")', ["levels/a.lvl"]),
        ('for d in ("easy", "hard"): (HERE / d).iterdir()', ["easy/a.txt", "hard/a.txt"]),
        ('def f(name): open(f"data/{name}")\nf("map.txt")', ["data/map.txt"]),
        ('for name in ["rivers"]: open(f"{name}.csv")', ["rivers.csv"]),
        ('text = "a" + open("a.txt" if easy else "b.txt").read()', ["a.txt", "b.txt"]),
        ('open("été.txt")', [unicodedata.normalize("NFD", "été.txt")]),
        ('open("map [old].txt")', ["map [old].txt"]),
        ('open(HERE / "levels" / name)', ["levels/a.txt"]),
        ('open(f"levels/{name}.{ending}")', ["levels/a.txt"]),
        ('open(HERE / f"{n}.txt")', ["1.txt", "2.txt"]),
        ('open(HERE / f"{name}.level.txt")', ["a.level.txt"]),
    ],
)
def test_what_the_code_names_goes_in_and_nothing_else(scan, source, code, names):
    assert scan(source, code, [*names, *STRAYS])[0] == set(names)


@pytest.mark.parametrize(
    "code", ['Path(__file__).with_suffix(".txt")', 'HERE / f"{Path(__file__).stem}.txt"']
)
def test_a_file_named_after_its_module_goes_in(scan, source, code):
    files = {"g.py": code, "g.txt": "", **dict.fromkeys(STRAYS, "")}
    assert scan(source, "from . import g", files)[0] == {"g.py", "g.txt"}


def test_a_numbered_file_in_a_folder_that_is_not_named_stays_out(scan, source):
    assert scan(source, 'open(f"{n}.txt")', ["rendus/1.txt"])[0] == set()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("code", "names"),
    [
        ('open(f"{name}.csv"); KEYS = {"notes": 1, "scores": 2}', ["notes.csv", "scores.csv"]),
        ('open(HERE / "data" / f"{name}.csv")', ["data/notes-4eB.csv"]),
        ('open(HERE / "data" / name)', ["data/notes-4eB.csv"]),
        ('open(f"{n}.csv")', ["2026.csv"]),
    ],
)
def test_a_spreadsheet_that_is_not_named_goes_in_only_if_it_holds_no_word(
    scan, source, code, names, encoding
):
    marks = dict.fromkeys(names, "Inès;12\r\n".encode(encoding))
    assert scan(source, code, marks) == [set(), set(names)]
    grids = dict.fromkeys(names, "0;-1;12\r\n#;P;.\r\n".encode(encoding))
    assert scan(source, code, grids) == [set(names), set()]


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ('open("rivers.csv")', "rivers.csv"),
        ('open(f"quiz{n}.csv")', "quiz1.csv"),
        ('(HERE / "quizzes").glob("*.csv")', "quizzes/rivers.csv"),
        ('def f(folder): folder.glob("*.csv")\nf(HERE / "quizzes")', "quizzes/rivers.csv"),
        ('ALL = ["rivers"]; setting("", suggestions=ALL); open(f"{theme}.csv")', "rivers.csv"),
        ('theme: Literal["towns", "rivers"]\nopen(f"{theme}.csv")', "rivers.csv"),
    ],
)
def test_a_spreadsheet_of_words_goes_in_if_it_is_named_listed_or_chosen(scan, source, code, name):
    assert scan(source, code, {name: "Loire;1006", "notes.csv": "Ines;12"})[0] == {name}


def test_naming_one_file_of_a_folder_does_not_name_the_others(scan, source):
    code = 'DATA = HERE / "data"\nopen(DATA / "map.txt")\n(HERE / "levels").iterdir()'
    found = scan(source, code, ["data/map.txt", "data/scores.txt"])
    assert found == [{"data/map.txt"}, {"data/scores.txt"}]


def test_a_spreadsheet_among_listed_levels_stays_out(scan, source):
    found = scan(source, '(HERE / "levels").iterdir()', ["levels/a.txt", "levels/marks.xlsx"])
    assert found == [{"levels/a.txt"}, {"levels/marks.xlsx"}]


def test_only_a_folder_plugin_owns_what_it_lists_beside_its_code(scan):
    assert scan("game.py", 'HERE.glob("*.lvl")', ["a.lvl"])[0] == set()
    assert scan("game/__init__.py", 'HERE.glob("*.lvl")', ["a.lvl", *STRAYS])[0] == {"a.lvl"}


def test_only_a_folder_plugin_owns_pictures_by_their_ending(scan):
    code, names = 'canvas.image(f"{rank}{suit}.png")', ["7h.png", "me.jpg"]
    assert scan("game.py", code, names)[0] == set()
    assert scan("game/__init__.py", code, names)[0] == {"7h.png"}


@pytest.mark.parametrize(
    "index",
    [
        "intro.txt\r\nworld/l'été 2.txt\r\n",
        "intro.txt\nworld/l'été 2.txt".encode("cp1252"),
        "intro.txt\nworld/l'été 2.txt".encode("utf-16"),
        "1;intro.txt;easy\n2;world\\l'été 2.txt;hard",
        json.dumps({"levels": ["intro.txt", "./world/l'été 2.txt"]}),
    ],
)
def test_a_data_file_names_others(scan, source, index):
    levels = {"intro.txt": "next index.dat end.txt", "world/l'été 2.txt": "", "end.txt": ""}
    files = {"index.dat": index, **levels, **dict.fromkeys(STRAYS, "")}
    assert scan(source, 'open("index.dat")', files)[0] == {"index.dat", *levels}


def test_a_map_names_a_tileset_which_names_a_picture():
    folder = SAMPLES / "pages" / "tiles"
    names = [file.name for file in PluginFiles(folder / "tiles.py").taken]
    assert names == ["field.tmx", "grass.png", "ground.tsx", "tiles.py"]


def test_a_module_that_is_imported_goes_in_with_what_it_names(scan, source):
    files = {"_rules.py": 'open("a.txt")', "a.txt": "", "locale/fr.po": ""}
    assert scan(source, "from . import _rules", files)[0] == set(files)


def test_all_that_a_folder_plugin_leaves_out_is_listed(scan):
    assert scan("game/__init__.py", "", [*STRAYS, ".env", "tests/a.txt"])[1] == set(STRAYS)


def test_beside_one_file_only_the_kinds_that_it_speaks_of_are_listed(scan):
    assert scan("game.py", 'open(f"{name}.csv")', STRAYS)[1] == {"notes-4eB.csv"}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_records_and_marks_stay_out_even_if_the_code_names_them(
    scan, source, tmp_path, monkeypatch, language
):
    monkeypatch.setenv("BORNE_LANGUAGE", language)
    borne("challenge", "snake", challenge := tmp_path / "defi.json")
    start("snake").record().save(record := tmp_path / "zoe.json")
    as_json = borne("results", challenge, tmp_path, "--json", "--csv", marks := tmp_path / "a.csv")
    files = {
        "data/zoe.json": record.read_bytes(),
        "data/marks.csv": marks.read_bytes(),
        "data/saved-by-excel.txt": "Rang\tJoueur\tScore\tLignes\r\n".encode("utf-16"),
        "data/reworked.csv": "4e B\nJOUEUR; Score; Rang; Note\n",
        "data/marks.json": as_json,
        "data/report.pdf": "",
        "data/questions.csv": "Rank,Country",
        "data/sums.json": '{"format": 1, "result": 24}',
    }
    assert scan(source, f"NAMES = {list(files)}", files)[0] == {
        "data/questions.csv",
        "data/sums.json",
    }


def test_the_players_files_stay_out_even_if_they_lie_beside_the_plugin():
    (kept := folders.plugin_files("pendu")).mkdir(parents=True)
    (kept / "Zoé.txt").write_text("12")
    (plugin := folders.data() / "game.py").write_text('glob.glob("files/*/*.txt")')
    assert PluginFiles(plugin).taken == [plugin]


@pytest.mark.parametrize("folder", [ROOT / "plugins", EXAMPLES])
def test_our_own_plugins_lose_no_file(folder):
    plugins = [*folder.glob("*.py"), *(file.parent for file in folder.glob("*/__init__.py"))]
    taken = {file for plugin in plugins for file in PluginFiles(plugin).taken}
    endings = (".txt", ".png", ".jpg", ".ogg", ".po")
    data = {file for file in folder.rglob("*") if file.suffix in endings}
    elsewhere = {"tests", "starter", "scripts"}  # a script's files are named by its `Game`
    lost = [file for file in data - taken if elsewhere.isdisjoint(file.relative_to(folder).parts)]
    assert lost == []


@pytest.mark.parametrize(
    "code",
    [
        'def save(path): open(path, "w")\nsave("zoe.txt")',
        'def save(text, path="zoe.txt"): open(path, "w")',
        'def save(*, path): open(path, "w")\nsave(path="zoe.txt")',
        'def place(): return HERE / "zoe.txt"\nplace().write_text(text)',
        'class A:\n def __init__(self, p): self.file = p\nopen(A("zoe.txt").file, "a")',
        'class A:\n file: str\n def save(self): open(self.file, "a")\nA("zoe.txt")',
        'def choose():\n global best\n best = "zoe.txt"\nbest = None\nopen(best, "w")',
        'FILES = {1: "zoe.txt"}\nopen(FILES[level], "w")',
        'for name in ["zoe.txt"]: open(name, "w")',
        'open(f"{player}.txt", "w")',
        'open("zoe.txt", mode)',
        'open(file="zoe.txt", mode="w")',
        'os.replace(draft, "zoe.txt")',
        'sqlite3.connect("zoe.txt")',
    ],
)
def test_a_file_that_is_written_to_is_known_however_its_name_gets_there(plugin, code):
    reads = 'def load(path): open(path)\nload("lists/words.txt")\nload("zoe.txt")'
    plugin("game/lists/words.txt", "apple")
    scores = plugin("game/zoe.txt", "Zoé 12")
    plugin("game/__init__.py", f"{reads}\n{code}")
    assert PluginFiles(scores.parent).scores == [scores]


def test_the_name_of_a_written_file_may_come_from_another_module(plugin):
    plugin("game/__init__.py", 'from . import names\nopen(names.BEST, "w")')
    plugin("game/names.py", 'BEST = "best.txt"')
    scores = plugin("game/best.txt", "Zoé 12")
    assert PluginFiles(scores.parent).scores == [scores]


def test_the_word_lists_of_a_game_that_writes_elsewhere_are_no_scores():
    assert PluginFiles(ROOT / "plugins/pendu").scores == []
