import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rarelex.core import RarelexError, fold
from rarelex.language import Language
from rarelex.language.indexing import index_text

SAYINGS = {
    "de": "Die Anlage erzeugt Strom, wenn der Wind stark genug ist, und sie steht still, wenn er fehlt.",
    "ru": "Установка вырабатывает ток, когда ветер достаточно сильный, и стоит, когда его нет.",
    "ja": "風が十分に強いとき、この装置は電気を作ります。風がないときは止まります。",
    "zh": "当风力足够强的时候，这个设备就会发电。没有风的时候，它就停止工作。",
    "ko": "바람이 충분히 강하면 이 장치는 전기를 만듭니다. 바람이 없으면 장치가 멈춥니다.",
    "th": "เมื่อลมแรงพอ เครื่องนี้จะผลิตไฟฟ้า และเมื่อไม่มีลม เครื่องจะหยุดทำงาน",
}


@pytest.mark.parametrize("code", SAYINGS)
def test_a_text_is_recognised(code):
    assert Language.recognised([SAYINGS[code]]) == Language(code)


def test_what_is_no_language_is_not_named():
    random = np.random.default_rng(0)
    syllables = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
    made_up = [" ".join("".join(random.choice(syllables, 3)) for _ in range(12)) for _ in range(200)]
    assert {Language.recognised(text) for text in (made_up, [], ["12 34", " "])} == {Language()}


def test_codes_and_names():
    assert [Language.of(code).code for code in ("DE", "deu", "pt_br", "")] == ["de", "de", "pt-BR", ""]
    assert Language.of("fi").name == "Finnish"
    with pytest.raises(RarelexError, match="not a language code"):
        Language.of("de!")


@pytest.mark.parametrize(
    ("code", "sentence", "expected"),
    [
        ("zh", "打开数据库，选择PDF文件。", "打开|数据库|，|选择|PDF|文件|。"),
        ("ja", "プレースホルダーを libc.so に挿入", "プレースホルダー|を| libc.so| に|挿入"),
        ("th", "ภาษาไทยในคอมพิวเตอร์", "ภาษา|ไทย|ใน|คอมพิวเตอร์"),
    ],
)
def test_words_without_spaces(code, sentence, expected):
    assert Language(code).tokens(sentence) == expected.split("|")


def test_sentences_without_spaces():
    assert list(Language("zh").sentences("打开文件。好吗？见a?b=C")) == ["打开文件。", "好吗？", "见a?b=C"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("数据库のプレース・。 aİI_-'1ภาษ์😀", max_size=20), st.sampled_from(["ja", "th", "tr", ""]))
def test_tokens_join_up_and_keys_are_folded(text, code):
    language = Language(code)
    assert all("".join(language.tokens(sentence)) == sentence for sentence in language.sentences(text))
    assert fold(language.fold(text)) == language.fold(text)


def test_turkish_has_two_letters_i():
    assert Language("tr").fold("İZİN IŞIK") == "izin ışık"
    assert index_text(["İzin ver, izin al."], Language("tr")).count("izin") == 2


def test_joining():
    assert Language("ja").join(["Open", "Office", "文書", "形式"]) == "Open Office文書形式"
    assert Language("ko").join(["파일", "형식"]) == "파일 형식"


def test_dictionary_forms_and_frequencies():
    english = Language("en")
    words = ["Indices", "driver", "drives", "rotorblades", "xqzzy"]
    assert list(map(english.lemma, words)) == ["index", "driver", "drive", "rotorblade", "xqzzy"]
    assert english.zipf("the") > 7 > english.zipf("Turbine") > english.zipf("xqzzy") == 0
    assert (Language().lemma("Files"), Language().zipf("the"), Language("sw").zipf("na")) == (
        "files",
        None,
        None,
    )


def test_a_term_without_spaces_is_found_however_it_was_cut():
    corpus = index_text(
        ["コマンド ウィンドウを開く。", "次のコマンドウィンドウ。", "コマンド"], Language("ja")
    )
    assert corpus.count("コマンドウィンドウ") == len(corpus.occurrences("コマンド ウィンドウ")) == 2
    assert corpus.spelling("コマンドウィンドウ") == "コマンドウィンドウ"
    assert (corpus.count("ウィンドウコマンド"), corpus.spelling("文書")) == (0, None)


def test_a_clitic_is_detached_even_from_a_word_that_always_has_it():
    corpus = index_text(["l'eau eau l'air air l'arbre arbre l'invite aujourd'hui"], Language("fr"))
    assert [corpus.count(key) for key in ("invite", "l'", "aujourd'hui")] == [1, 4, 1]
    assert corpus.lemma("l'invite") == corpus.lemma("l'") + " " + corpus.lemma("invite")


@pytest.mark.parametrize(
    ("code", "stems", "endings"),
    [
        ("", "balo kemi dusa rinto fale gomu", ["", "ka", "nit"]),
        ("ko", "파일 문단 화면 그림 항목 색상", ["", "을", "이"]),
    ],
)
def test_without_a_dictionary_the_text_teaches_the_endings(code, stems, endings):
    stems = stems.split()
    text = " ".join(stem + ending for stem in stems for ending in endings)
    corpus = index_text([f"{text} {stems[0]}zu"], Language(code))
    assert all(corpus.lemma(stem + ending) == stem for stem in stems for ending in endings)
    assert corpus.lemma(stems[0] + "zu") == stems[0] + "zu"


def test_no_library_loads_until_it_is_needed():
    script = (
        "import sys; from rarelex.language import Language; Language('de').tokens(Language('de').fold('A'));"
        "print({'simplemma', 'wordfreq', 'py3langid', 'icu4py', 'langcodes'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
