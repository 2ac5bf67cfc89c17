"""Lists as people type and export them: each gives its words, or says which header to add."""

from pathlib import Path

import pytest

from launcher import UserError

from ..wordlist import excerpt, read_words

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
        ("themes-in-columns.csv", "word;word", 1, "chat pomme chien poire lapin kiwi"),
        (
            "unknown-header.csv",
            "category,word",
            1,
            "cane mela calcio gatto pera tennis topo uva nuoto",
        ),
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
        "catégorie : mots\nanimaux : chat,\nchien\nfruits : pomme, poire",
        "Thème\tMots\nAnimaux\tchat, chien\nFruits\tpomme, poire",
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
        ("chat\nchien;animal\nrose;fleur\nlys", "chat,chien,rose,lys"),
        ("1;chat\n2;chien", "chat,chien"),
        ("animaux : chat, chien\nfruits :\ncouleurs : rouge, vert", "chat,chien,rouge,vert"),
        ("# Date: hier\n# Source: moi\nanimaux;chat\nanimaux;chien", "chat,chien"),
        ("chat;animal\npomme;fruit\nrouge;couleur", "chat,pomme,rouge"),
        ("chat;cat\nmaison;house, home\nvoiture;car, automobile", "chat,maison,voiture"),
        ("chat\nParis\nSNCF\n\nLyon\ntable", "chat,paris,sncf,lyon,table"),
        ("Chat\nChien\n\nPomme\nPoire", "chat,chien,pomme,poire"),
        ("mot\nParis\nchat\nNantes\nchien", "paris,chat,nantes,chien"),
        ("Mots\nmots croisés\njeu de mots", "mots croisés,jeu de mots"),
        ("Classe de CE\n\nAnimaux\nchat\nchien\n\nLes fruits\npomme", "chat,chien,pomme"),
        ("Thème : animaux\nchat, chien, lion", "chat,chien,lion"),
        ("# Source: moi\nanimaux: chat, chien", "chat,chien"),
    ],
)
def test_the_words_are_those_that_a_person_would_take(read, text, words):
    assert list(read(text).words) == words.split(",")


@pytest.mark.parametrize(
    "text",
    [
        "cat: small, furry pet\ndog: loyal, friendly animal",
        "chat, petit félin, qui miaule\nchien, animal fidèle",
        "Animaux, Fruits, Couleurs\nchat, pomme, rouge\nchien, poire, bleu",
        "Maison,table,lit,chaise\nÉcole,stylo,gomme",
        "chat, animal, facile\nchien, animal, facile\nrose, fleur, dur",
        "légumes : pomme de terre, chou rouge",
        "chat : cat\nmaison : house, home",
        "argomento;parola\nanimali;cane\nanimali;gatto",
        "Parola;Traduzione\ncane;chien\ngatto;chat",
        "Les animaux\nchat\nchien\nLa maison\nlit",
        "Maison\nlit\ntable\nCuisine\nfour\névier",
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
    assert [rejected.entry for rejected in found.rejected] == ["Fruits :"]


def test_a_row_without_its_word_is_reported_at_its_line(read):
    found = read('mot;indice\nchat;"il\nmiaule"\n;il aboie')
    assert [rejected.line for rejected in found.rejected] == [4]


def test_a_path_may_be_pasted_with_its_quotes():
    assert "chat" in read_words(f'"{SAMPLES / "colon.txt"}"').words


ANKI = {"le chien": "the dog", "le chat": "the cat"}


@pytest.mark.parametrize(
    ("name", "clues"),
    [
        ("anki-guid.txt", ANKI),
        ("anki-plain.txt", ANKI | {"la maison": "the house"}),
        ("anki-tags.txt", ANKI | {"la maison": "the house"}),
        (
            "pipes.csv",
            {"apple": "pomme", "house": "maison", "road": "route; chemin", "water": "eau"},
        ),
        ("translation.csv", {"dog": "chien", "cat": "chat"}),
        (
            "translations.csv",
            {"chat": "cat", "maison": "house, home", "voiture": "car, automobile", "chien": "dog"},
        ),
    ],
)
def test_a_sample_of_translations_gives_each_term_with_its_clue(name, clues):
    found = read_words(SAMPLES / name)
    assert found.words == dict.fromkeys(clues, "")
    assert found.clues == clues
    assert found.rejected == []


@pytest.mark.parametrize("separator", [";", "\t", "\t\t", "|", " : ", " - ", " = ", " → ", ","])
@pytest.mark.parametrize("header", [[], ["Français", "Anglais"], ["Verbe", "Traduction"]])
def test_two_columns_are_a_word_and_its_clue_whatever_their_endings(read, separator, header):
    clues = {"souris": "mice", "voiture": "car", "auto": "car", "noix": "nuts", "os": "bones"}
    if header == ["Verbe", "Traduction"] and separator == " : ":
        header = ["Mot", "Traduction"]  # before a colon, an unknown name is a word to define
    found = read("\n".join(separator.join(row) for row in [header, *clues.items()]))
    assert found.words == dict.fromkeys(clues, "")
    assert found.clues == clues


def test_a_list_pasted_twice_does_not_make_categories_of_its_clues(read):
    assert read("chat;cat\nchien;dog\n" * 2).clues == {"chat": "cat", "chien": "dog"}


def test_the_second_column_takes_the_rest_of_its_line():
    assert read_words(SAMPLES / "comma-in-category.csv").clues["chien"] == "animaux, compagnie"


def test_an_anki_note_loses_its_tags_and_sounds(read):
    note = '"<b class=""a"">ch</b>at&nbsp;[sound:a.mp3]";"cat<br>puss &amp; kitty";tag'
    assert read(f"#separator:Semicolon\n#html:true\n{note}").clues == {"chat": "cat puss & kitty"}


def test_an_anki_export_is_read_under_a_title_and_with_another_separator(read):
    found = read("Unit one\n#separator:tab\n#tags column:3\nle chat;the cat;animaux")
    assert found.clues == {"le chat": "the cat"}
    assert [rejected.entry for rejected in found.rejected] == ["Unit one"]


def test_a_title_and_a_formula_are_named_among_what_is_left_out():
    found = read_words(SAMPLES / "title.txt")
    assert list(found.words) == ["cratère", "magma", "lave"]
    assert [rejected[:2] for rejected in found.rejected] == [(1, "Les volcans"), (4, "CO2")]


def test_a_word_taken_for_a_title_is_played_under_the_header_asked_for(read):
    assert "add the header “word”" in read("Paris\nchat\nlion").rejected[0].reason
    assert list(read("word\nParis\nchat\nlion").words) == ["paris", "chat", "lion"]


def test_a_word_that_could_name_a_column_is_played(read):
    assert list(read("mot;indice\nchat;miaule\nthème;mot").words) == ["chat", "thème"]


def test_a_line_break_between_stray_quotes_is_a_space(read):
    assert read('chat;cat\nchien;dog,"a\nb"').clues["chien"] == 'dog,"a b"'


def test_a_phrase_alone_is_one_entry():
    assert list(read_words(SAMPLES / "one-phrase.txt").words) == ["pomme de terre"]


@pytest.mark.parametrize(
    "text",
    [
        "mot;indice\nterm;\nthème;mot",
        "o;zéro\nchat;cat",
        'mot;indice;thème\n-able;1. suffixe :;# a\nchat;"miaou;";b,',
        "mot\nWord\nParis\nmots croisés",
        "il était une fois un roi;début",
        *(path.read_text("utf-8") for path in sorted(SAMPLES.glob("anki-*"))),
    ],
)
def test_an_excerpt_reads_back_to_the_same_list(read, tmp_path, text):
    whole = read(text)
    again = read(excerpt(tmp_path / "words.txt"))
    assert (again.words, again.clues) == (whole.words, whole.clues)
    assert again.categories == whole.categories
    assert again.rejected == []


def test_a_first_pair_that_starts_with_a_clues_name_does_not_turn_the_columns_round(read):
    with pytest.raises(UserError, match="line 1: no column is named “word”"):
        read("question;frage\nhouse;haus\ndog;hund")


def test_a_column_of_which_just_half_repeats_asks_for_a_header(read):
    with pytest.raises(UserError, match="line 1: the columns are unclear"):
        read("chat;animaux\nchien;animaux\npomme;fruits\nrouge;couleurs")
