"""Both console versions: by their names in the assignment, and through the real command."""

import inspect
import io
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from .. import fonctions
from ..classes import Joueur, Pendu
from ..support.gallows import PENDAISON

BORNE = [sys.executable, str(Path(__file__).parents[3] / "main.py")]
SAMPLES = Path(__file__).parent / "samples"


def borne(*arguments, typed=""):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    done = subprocess.run(
        [*BORNE, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=environment | {"PYTHONIOENCODING": "utf-8"},  # a pipe on Windows is not, by itself
    )
    assert "Traceback" not in done.stderr
    return done


@pytest.fixture
def one_word(borne_home):
    (borne_home / "words.txt").write_text("été", "utf-8")
    settings = borne_home / "config" / "settings" / "pendu.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text(f"[pendu]\nwords = '{borne_home / 'words.txt'}'")
    return borne_home / "words.txt"


@pytest.fixture
def typing(monkeypatch):
    return lambda *lines: monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines) + "\n"))


def test_the_names_and_arguments_are_the_assignments():
    expected = {
        fonctions: {
            "choisirMot": "nomFichier",
            "affichePendu": "PENDAISON lettresIncorrectes lettresCorrectes motSecret",
            "proposer": "dejapropose",
            "rejouer": "",
        },
        Pendu: dict.fromkeys(
            ["start_it", "choisirMot", "affichePendu", "jouer", "end_it", "gestionPoints"], "self"
        ),
        Joueur: {
            "creerSauvegarde": "self",
            "sauvegarder": "self motCherche points",
            "trierScores": "self",
        },
    }
    for holder, functions in expected.items():
        for name, arguments in functions.items():
            assert list(inspect.signature(getattr(holder, name)).parameters) == arguments.split()


def test_choisir_mot_takes_any_word_of_the_file():
    assert len({fonctions.choisirMot(str(SAMPLES / "windows.txt")) for _draw in range(300)}) == 6


def test_affiche_pendu_shows_the_gallows_the_misses_and_the_word(capsys):
    assert fonctions.affichePendu(PENDAISON, ["z", "k"], ["e"], "arc-en-ciél") is None
    assert capsys.readouterr().out == f"{PENDAISON[2]}\nMisses: z k\n_ _ _ - e _ - _ _ é _\n"
    assert len(set(PENDAISON)) == 7


def test_proposer_insists_on_one_new_letter(typing, capsys):
    typing("", "4", "ab", "É", " B ")
    assert fonctions.proposer(["e"]) == "b"
    said = capsys.readouterr().out
    assert said.count("not a letter") == 2 and "One letter" in said and "already tried E" in said


def test_rejouer_gives_true_or_false(typing):
    typing("OUI", "peut-être", "n")
    assert [fonctions.rejouer(), fonctions.rejouer()] == [True, False]


def test_a_joueur_has_a_file_and_sorted_scores(borne_home):
    joueur = Joueur("Zoé")
    path = borne_home / "data" / "files" / "pendu" / "annexes" / "joueurs" / "Zoé.txt"
    assert path.read_text("utf-8") == "Résultats de Zoé\n" and joueur.creerSauvegarde() == str(path)
    joueur.sauvegarder("un", 2)
    joueur.sauvegarder("deux", 10)
    assert [score[:2] for score in joueur.trierScores()] == [(10, "deux"), (2, "un")]


def test_many_games_in_a_row_do_not_exhaust_the_stack(typing, monkeypatch, one_word, capsys):
    monkeypatch.setattr(Pendu, "FICHIER_MOTS", str(one_word))
    typing(*"abcdfgo" * 500)
    Pendu("Zoé")
    assert capsys.readouterr().out.count("The word was: été") == 500


def test_the_functional_version_plays_a_win_then_a_loss(one_word):
    done = borne("pendu", "console", "--functional", typed="\n".join("ezzщαβγδεtoabcdfgn"))
    assert done.returncode == 0 and PENDAISON[6] in done.stdout
    assert done.stdout.index("Well done: été") < done.stdout.index("The word was: été")


def test_the_object_version_keeps_the_wins_and_leaves_with_the_three_best(one_word, borne_home):
    games = "abet" + "oet" + "oabcdfg" + "oabcet" + "oaet" + "n"
    done = borne("pendu", "console", typed="\nZoé\n" + "\n".join(games))
    best = done.stdout.partition("Your three best\n")[2].splitlines()[:-1]
    assert [line.split()[:2] for line in best] == [["6", "été"], ["5", "été"], ["4", "été"]]
    (file,) = borne_home.rglob("Zoé.txt")
    assert [line[-1] for line in file.read_text("utf-8").splitlines()[1:]] == list("4635")


@pytest.mark.parametrize("version", [[], ["--functional"]])
def test_end_of_input_and_ctrl_c_leave_cleanly(version):
    assert borne("pendu", "console", *version).returncode == 0
    if os.name == "nt":
        return
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    # A test run started in the background would pass on its deafness to Ctrl-C.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        [*BORNE, "--player", "Zoé", "pendu", "console", *version], **pipes
    ) as game:
        said = b""
        while b"Your letter" not in said:
            said += game.stdout.read1() or pytest.fail(game.stderr.read())
        time.sleep(0.5)  # Python only hears it once it is really waiting for the line
        game.send_signal(signal.SIGINT)
        assert (game.wait(30), game.stderr.read()) == (0, b"") and b"Goodbye" in game.stdout.read()


def test_a_missing_list_is_named_before_any_question(one_word):
    one_word.unlink()
    done = borne("pendu", "console")
    assert (done.returncode, done.stdout) == (1, "") and "words.txt does not exist" in done.stderr


def test_words_says_what_is_played_and_what_is_left_out():
    said = borne("pendu", "words", SAMPLES / "garbled.txt").stdout
    assert "élève\n" in said and "Line 10: “s\\x9cur”" in said and "Played: 6. Left out: 5." in said
    report = json.loads(borne("pendu", "words", SAMPLES / "garbled.txt", "--json").stdout)
    assert report["words"][0] == {"word": "élève", "category": None, "clue": None}
    assert list(report["rejected"][0].items())[:2] == [("line", 7), ("entry", "bateau)")]
