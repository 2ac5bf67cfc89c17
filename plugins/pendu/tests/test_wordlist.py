import contextlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from launcher import UserError, start

from ..wordlist import bundled_list, playable_words, read_words

SAMPLES = Path(__file__).parent / "samples"
SIX = ["élève", "forêt", "cœur", "garçon", "arc-en-ciel", "noël"]
PETS = {"chat": "animal", "chien": "animal", "rose": "fleur"}


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "words.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
        return playable_words(tmp_path / "words.txt")

    return read


@pytest.mark.parametrize(
    "name",
    ["clean", "windows", "marked", "utf16", "decomposed", "capitals", "commas", "spaces", "untidy"],
)  # noqa: SIM905
def test_every_way_of_saving_gives_the_same_six_words(name):
    found = read_words(SAMPLES / f"{name}.txt")
    assert (list(found.words), found.rejected) == (SIX, [])


def test_garbled_entries_are_left_out_with_line_and_reason():
    found = read_words(SAMPLES / "garbled.txt")
    assert list(found.words) == SIX and [one.line for one in found.rejected] == [7, 8, 9, 10, 11]
    for one, cause in zip(found.rejected, ["“)”", "“!”", "“2”", "U+009C", "U+FFFD"], strict=True):
        assert cause in one.reason


def test_categories_are_read_and_the_header_is_no_word():
    found = read_words(SAMPLES / "categories.csv")
    categories = ["école", "nature", "corps", "famille", "nature", "fêtes"]
    assert (found.words, found.rejected) == (dict(zip(SIX, categories, strict=True)), [])


def test_phrases_are_entries_that_can_be_won():
    words = list(read_words(SAMPLES / "phrases.txt").words)
    assert words == ["pomme de terre", "aujourd’hui", "l'été"]
    for word in words:
        play = start("pendu", setup={"word": word})
        play.type(word)
        assert play.score == 6


@pytest.mark.parametrize(
    "text",
    [
        "chat;animal\nchien;animal\nrose;fleur",
        "chat\tanimal\rchien\tanimal\rrose\tfleur\r",
        "chat,animal\nchien, Animal\nrose,fleur,,\n,,\n",
        'Word,Category\n"chat","animal"\n"chien","animal"\n"rose","fleur"',
        "Thèmes;Mots\nanimal;chat\nanimal;chien\nfleur;rose",
        "animal;chat\nanimal;chien\nfleur;rose",
        "1;chat;animal\n2;chien;animal\n3;rose;fleur",
        "chat, animal\nchien, animal\nrose, fleur",
        "chat - animal\nchien     animal\nrose : fleur",
        "animal : chat, chien\nfleur : rose, rose",
        "chat\t\tanimal\nchien\tanimal\nrose\tfleur",
        "Nom;Catégorie\nchat;animal\nchien;animal\nrose;fleur",
        "sep=;\nNiveau;Thème;Mot\n1;animal;chat\n2;animal;chien\n1;fleur;rose",
    ],
)
def test_columns_in_any_form(read, text):
    found = read(text)
    assert (found.words, found.rejected) == (PETS, [])


@pytest.mark.parametrize(
    "text",
    [
        "Semaine du goût;\nmot;catégorie\nchat;animal\nchien;animal\nrose;fleur",
        "Ma classe\nchat;animal\nchien;animal\nrose;fleur",
        "Liste de mots\n\nchat\nchien\nrose",
        "Mots\nchat, chien, rose",
        "Animaux\nchat, chien, rose",
        "Les animaux\n=====\nchat\nchien\nrose",
        "Dictée du lundi\n\nchat\nchien\nrose",
    ],
)
def test_a_title_is_not_played_and_is_reported(read, text):
    found = read(text)
    assert list(found.words) == list(PETS)
    assert [rejected.line for rejected in found.rejected] == [1]
    assert "it is taken for a title" in found.rejected[0].reason


@pytest.mark.parametrize(
    "text",
    [
        "chat, chien, rose,\nlys",
        "chat;chien;rose;lys",
        "chat - chien - rose - lys",
        "'chat', 'chien', 'rose', 'lys'",
        "o\tchat\n•\tchien\n1. rose\v– lys",
        "chat, chien, rose\nlys, chat, chien",
        "Niveau;Mot\nfacile;chat\nfacile;chien\ndur;rose\ndur;lys",
        "N°;Mot;Image\n1;chat;a.png\n2;chien;b.png\n3;rose;c.png\n4;lys;d.png",
        "- chat\n- chien\n• rose\n* lys",
    ],
)
def test_other_ways_of_listing(read, text):
    assert list(read(text).words) == ["chat", "chien", "rose", "lys"]


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("a" * 65, "longer than 64"),
        ("kοala", "mixes"),
        ("猫", "not a letter"),
        ("oui, non", "“,”"),
        ("bŽbŽ", "UTF-8"),
        ("ñîáàêà", "UTF-8"),
    ],
)
def test_what_cannot_be_won_or_is_unclear_is_left_out(read, entry, reason):
    found = read(f"{'b' * 64}\n{entry}\nchat")
    assert list(found.words) == ["b" * 64, "chat"]
    assert found.rejected[0].line == 2 and reason in found.rejected[0].reason


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\n--\n", "empty"),
        (b"PK\3\4\0\0\xff", "binary"),
        (b"a" * (2**24 + 1), "16 MB"),
        (b"123", "Line 1"),
        (b"mot;theme\n", "empty"),
        (b"chat, chien\nlion, tigre", "add the header"),
        (b"chat,animal,facile\nbus,ville,moyen", "add the header"),
        (b"a\n" * 2_000_001, "2000000 entries"),
        (("a" + "\u0301\u0323" * 500_000 + "!").encode(), "longer than"),
    ],
    ids=range(10),
)
def test_a_useless_list_names_its_cause(read, data, cause):
    with pytest.raises(UserError, match=cause):
        read(data)


def test_no_other_list_stands_in_for_a_missing_one(tmp_path):
    with pytest.raises(UserError, match="gone.txt does not exist"):
        start("pendu", settings={"words": str(tmp_path / "gone.txt")})


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    st.binary(max_size=30)
    | st.text(max_size=20).map(str.encode)
    | st.text("aéŒщς'- \t\n;,\"\u0301İ", max_size=30).map(str.encode)
)
def test_whatever_is_played_can_be_won_on_its_keyboard(tmp_path_factory, data):
    file = tmp_path_factory.mktemp("fuzz") / "words.txt"
    file.write_bytes(data)
    words = []
    with contextlib.suppress(UserError):
        words = read_words(file).words
    for word in words:
        play = start("pendu", setup={"word": word})
        play.model.tries = 1000
        for letter in play.model.keyboard:
            play.press(f"letter {letter}")
        assert play.model.won


@pytest.mark.parametrize("language", ["english", "french"])
def test_our_lists_are_read_as_a_copy_of_them_is(tmp_path, language):
    copy = tmp_path / "copy.txt"
    copy.write_bytes(bundled_list(language).read_bytes())
    assert read_words(bundled_list(language)) == read_words(copy)
