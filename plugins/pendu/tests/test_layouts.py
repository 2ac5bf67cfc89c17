"""Lists as people type and export them: each gives its words, or says which header to add."""

from pathlib import Path

import pytest

from launcher import UserError

from ..wordlist import read_words

SAMPLES = Path(__file__).parent / "samples"
TWO_AND_TWO = {"animaux": ["chat", "chien"], "fruits": ["pomme", "poire"]}
THREE_AND_THREE = {"animaux": ["chat", "chien", "lion"], "fruits": ["pomme", "poire", "kiwi"]}
CLUES = {"chat": "petit félin, qui miaule", "chien": "animal fidèle"}
CATEGORIES_IN = {
    "colon.txt": THREE_AND_THREE,
    "colon-no-break-space.txt": THREE_AND_THREE,
    "colon-one-line.txt": {"animaux": ["chat", "chien", "lion"]},
    "colon-one-word.txt": TWO_AND_TWO | {"couleurs": ["rouge"]},
    "weeks.txt": {"semaine 1": ["chat", "chien", "lapin"], "semaine 2": ["table", "chaise", "lit"]},
    "headings.txt": {
        "les animaux": ["chat", "chien", "lapin"],
        "la maison": ["table", "chaise"],
        "les couleurs": ["rouge", "bleu"],
    },
    "headings-caps.txt": TWO_AND_TWO,
    "headings-colon.txt": TWO_AND_TWO,
    "category-first.csv": {
        "animaux": ["chat", "chien", "lion"],
        "fruits": ["pomme", "orange", "kiwi"],
        "couleurs": ["rouge", "orange", "vert"],
    },
    "comma-in-category.csv": {
        "animaux": ["chat"],
        "animaux, compagnie": ["chien"],
        "fruits": ["pomme"],
    },
    "header-de.csv": {"tiere": ["hund", "katze"], "blumen": ["rose"]},
}


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "words.txt").write_bytes(text.encode())
        return read_words(tmp_path / "words.txt")

    return read


@pytest.mark.parametrize("name", CATEGORIES_IN)
def test_a_sample_gives_every_word_in_its_category_and_nothing_else(name):
    found = read_words(SAMPLES / name)
    assert found.categories == CATEGORIES_IN[name]
    assert set(found.words) == {word for words in found.categories.values() for word in words}
    assert found.rejected == []


def test_a_sample_gives_its_clues():
    found = read_words(SAMPLES / "clues.csv")
    assert found.words == {"chat": "", "chien": ""}
    assert found.clues == CLUES


@pytest.mark.parametrize(
    ("name", "header", "titles", "words"),
    [
        ("definitions.txt", "word : clue", 0, "chat chien lion"),
        ("translations.csv", "word;clue", 1, "chat maison voiture chien"),
        ("themes-in-columns.csv", "word;word", 1, "chat pomme chien poire lapin kiwi"),
    ],
)
def test_an_unclear_sample_is_read_once_it_has_the_header_asked_for(
    read, name, header, titles, words
):
    with pytest.raises(UserError, match=f"{name}, line 1: .*add the header .*“{header}”"):
        read_words(SAMPLES / name)
    lines = (SAMPLES / name).read_text("utf-8").splitlines()
    assert list(read("\n".join([header, *lines[titles:]])).words) == words.split()


@pytest.mark.parametrize(
    "text",
    [
        "1. animaux : chat, chien.\n2. fruits : pomme ; poire.",
        "animaux : chat,\nchien\nfruits : pomme, poire",
        "Animaux\tchat, chien\nFruits\tpomme, poire",
        "animaux;chat\n;chien\nfruits;pomme\n;poire",
        "Thème;Mots\nanimaux;chat\n;chien\nfruits;pomme, poire",
        "mot;catégorie\nchat;animaux\nchien;animaux\nword;category\npomme;fruits\npoire;fruits",
        "Animaux\n-------\nchat\nchien\n\nFruits\n------\npomme\npoire",
        "ANIMAUX\nChat\nChien\nFRUITS\nPomme\nPoire",
        "animaux\n- chat\n- chien\nfruits\n- pomme\n- poire",
        "1. Animaux\n  - Chat\n  - Chien\n2. Fruits\n  - Pomme\n  - Poire",
        "## Animaux\n* chat\n* chien\n**Fruits**\n* pomme\n* poire",
        "Animaux\nchat, chien\nFruits\npomme, poire",
        "ANIMAUX\nchat - cat\nchien - dog\n\nFRUITS\npomme - apple\npoire - pear",
        "mot;indice\nAnimaux;\nchat;miaule\nchien;aboie\nFruits;\npomme;rouge\npoire;verte",
    ],
)
def test_categories_in_any_form(read, text):
    found = read(text)
    assert found.categories == TWO_AND_TWO
    assert len(found.words) == 4
    assert found.rejected == []


@pytest.mark.parametrize(
    "text",
    [
        "mot : définition\nchat : petit félin, qui miaule\nchien : animal fidèle",
        'Word,Clue\nchat,"petit félin,\nqui miaule"\nchien,animal fidèle',
        "word,hint\nchat,petit félin, qui miaule\nchien,animal fidèle",
        "Indice(s);Mot à deviner\npetit félin, qui miaule;chat\nanimal fidèle;chien",
        "mot\tthème\tindice\nchat\t\tpetit félin, qui miaule\nchien\tami\tanimal fidèle",
    ],
)
def test_clues_in_any_form(read, text):
    found = read(text)
    assert list(found.words) == list(CLUES)
    assert found.clues == CLUES


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("couleurs : rouge", "rouge"),
        ("chat\nchien;animal\nrose;fleur\nlys", "chat,chien,rose,lys"),
        ("1;chat\n2;chien", "chat,chien"),
        ("animaux : chat, chien\nfruits :\ncouleurs : rouge", "chat,chien,rouge"),
        ("Les animaux\nchat\nchien\nLa maison\nlit", "chat,chien,lit"),
        ("# Date: hier\n# Source: moi\nanimaux;chat\nanimaux;chien", "chat,chien"),
        ("légumes : pomme de terre, chou rouge", "pomme de terre,chou rouge"),
        ("chat;animal\npomme;fruit\nrouge;couleur", "chat,pomme,rouge"),
        ("orange;fruits\norange;couleurs\nchat;animaux", "orange,chat"),
        ("chat;cat\nmaison;house, home\nvoiture;car, automobile", "chat,maison,voiture"),
        ("chat\nParis\nSNCF\n\nLyon\ntable", "chat,paris,sncf,lyon,table"),
        ("Chat\nChien\n\nPomme\nPoire", "chat,chien,pomme,poire"),
        ("Chat\nchien\nlion", "chat,chien,lion"),
        ("mot\nParis\nchat\nNantes\nchien", "paris,chat,nantes,chien"),
        ("Mots\nmots croisés\njeu de mots", "mots croisés,jeu de mots"),
        ("Classe de CE\n\nAnimaux\nchat\nchien\n\nLes pays\nFrance", "chat,chien,france"),
        ("Thème : animaux\nchat, chien, lion", "chat,chien,lion"),
        ("# Source: moi\nanimaux: chat, chien", "chat,chien"),
    ],
)
def test_the_words_are_those_that_a_person_would_take(read, text, words):
    assert list(read(text).words) == words.split(",")


@pytest.mark.parametrize(
    "text",
    [
        "animaux;chat\nfruits;pomme",
        "chat : cat\nchien : dog",
        "cat: small, furry pet\ndog: loyal, friendly animal",
        "chat, petit félin, qui miaule\nchien, animal fidèle",
        "animaux;fruits\nchat;pomme\nchien;poire",
        "French,English\nChat,Cat\nChien,Dog",
        "Animaux, Fruits, Couleurs\nchat, pomme, rouge\nchien, poire, bleu",
        "Maison,table,lit,chaise\nÉcole,stylo,gomme",
        "chat, animal, facile\nchien, animal, facile\nrose, fleur, dur",
        "\n".join(f"{letter}a;{letter}o" for letter in "bcdfghjklm"),
        "Maison\nlit\ntable\nCuisine\nfour\névier",
        "Animaux\nChat\nChien\n\nFruits\nPomme\nPoire",
    ],
)
def test_two_plausible_readings_ask_for_a_header(read, text):
    with pytest.raises(UserError, match="words.txt, line 1: .*add the header"):
        read(text)


def test_tables_side_by_side_are_refused(read):
    with pytest.raises(UserError, match="line 1: these tables stand side by side"):
        read("mot;thème;mot;thème\nchat;animaux;pomme;fruits")


def test_a_heading_with_no_word_under_it_is_reported(read):
    found = read("Animaux :\nchat\nFruits :\nCouleurs :\nrouge")
    assert [one.entry for one in found.rejected] == ["Fruits :"]


def test_a_row_without_its_word_is_reported_at_its_line(read):
    found = read('mot;indice\nchat;"il\nmiaule"\n;il aboie')
    assert [one.line for one in found.rejected] == [4]


def test_a_path_may_be_pasted_with_its_quotes():
    assert "chat" in read_words(f'"{SAMPLES / "colon.txt"}"').words
