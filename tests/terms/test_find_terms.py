import json
import re

import numpy as np
import pytest
from articles import BEES, CHINESE, JAPANESE

from rarelex import RarelexError
from rarelex.cli import main
from rarelex.jobs.terms import find_terms
from rarelex.language import Language
from rarelex.language.indexing import index_text
from rarelex.terms.listing import Term
from rarelex.terms.meaning import by_meaning
from rarelex.terms.teaching import taught


def saved(folder, text, name="text.txt", encoding="utf-8"):
    (folder / name).write_text(text, encoding=encoding)
    return folder / name


@pytest.fixture(scope="module")
def article(tmp_path_factory):
    return saved(tmp_path_factory.mktemp("bees"), BEES)


@pytest.fixture(scope="module")
def found(article):
    return {term.term: term for term in find_terms(article)}


def run(*arguments):
    with pytest.raises(SystemExit) as ended:
        main(["terms", *map(str, arguments)])
    return ended.value.code


def test_what_the_text_is_about_comes_first(found):
    first = set(list(found)[:20])
    assert first >= {"hive", "colony", "bee", "beekeeper", "brood chamber", "queen excluder", "varroa mite"}
    assert not first & {"people", "usually", "should", "excluder", "chamber"}
    assert not found.keys() & {"the", "of", "2024", "hive_log.txt", "getHive", "the hive"}


def test_forms_and_variants_share_a_row_and_derived_words_do_not(found):
    assert found["hive"].forms == ("hives",)
    assert found["hive"].count == len(re.findall(r"\bhives?\b", BEES))
    assert found["beekeeper"].forms == ("bee-keeper",)
    assert "honeybee" in found["honey bee"].forms
    assert (found["smoker"].count, found["smoker"].forms) == (2, ())


def test_an_acronym_joins_its_long_form(found):
    assert found["colony collapse disorder"].forms == ("CCD",)
    assert found["colony collapse disorder"].count == 4
    assert "CCD" not in found


def test_a_stop_list_takes_all_forms(article, found):
    left = {term.term for term in find_terms(article, stop=["Hives", "honeybees", "bee keeper", "ccd"])}
    assert {"hive", "beekeeper", "colony collapse disorder"} <= found.keys() - left
    assert "colony" in left


def test_a_verb_at_the_end_of_every_sentence_is_no_term(tmp_path):
    terms = [term.term for term in find_terms(saved(tmp_path, JAPANESE))]
    assert {"巣箱", "巣枠", "女王蜂", "遠心分離機"} <= set(terms[:8])
    assert not {"確認", "入れ"} & set(terms[:5]) and not any(term.endswith("ます") for term in terms)


def test_words_of_two_characters_are_terms(tmp_path):
    assert {"蜂箱", "蜂王", "花粉", "蜜蜂"} <= {
        term.term for term in find_terms(saved(tmp_path, CHINESE), top=6)
    }


def test_the_order_of_paragraphs_does_not_matter(tmp_path, found):
    backwards = saved(tmp_path, "\n\n".join(BEES.splitlines()[::-1]), encoding="utf-16")
    assert find_terms(backwards) == find_terms(saved(tmp_path, "\n\n".join(BEES.splitlines()), "b.txt"))


def test_a_word_of_one_document_ranks_below_one_of_all(tmp_path):
    # Each has other neighbours, or the word would count as a fragment of one phrase.
    uses = [f"They {verb} propolis." for verb in ("gather", "chew", "store", "spread", "sell", "scrape")]

    def score(folder, places):
        (tmp_path / folder).mkdir()
        for number, line in enumerate(BEES.splitlines()[:8]):
            extra = [use for use, at in zip(uses, places, strict=True) if at == number]
            saved(tmp_path / folder, "\n".join([line, *extra]), f"{number}.txt")
        return next(term.score for term in find_terms(tmp_path / folder) if term.term == "propolis")

    assert score("one", [0] * 6) < 0.9 * score("all", range(6))


def test_the_three_formats_agree(article, found, tmp_path, capsys):
    assert run(article, "--top", 30, "--format", "tsv") == 0
    header, *rows = (line.split("\t") for line in capsys.readouterr().out.splitlines())
    assert header == ["term", "count", "score", "forms"]
    expected = [(t.term, t.count, "; ".join(t.forms)) for t in found.values()][:30]
    assert [(term, int(count), forms) for term, count, _, forms in rows] == expected
    assert run(article, "--top", 30, "--out", tmp_path / "t.json") == 0
    written = json.loads((tmp_path / "t.json").read_bytes())
    assert [(row["term"], row["count"], "; ".join(row["forms"])) for row in written] == expected
    assert run(article, "--format", "table") == 0
    assert re.search(r"^hive +\d+ +[01]\.\d+ +hives$", capsys.readouterr().out, re.MULTILINE)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--top", 0], "at least 1"),
        (["--language", "no such"], "language code"),
        (["--out", "a.pdf"], ".tsv"),
    ],
)
def test_mistakes_are_named(article, capsys, arguments, message):
    assert run(article, *arguments) == 2
    assert message in capsys.readouterr().err


def test_a_text_without_words_is_refused(tmp_path):
    with pytest.raises(RarelexError, match="no word that could be a term"):
        find_terms(saved(tmp_path, "1 2 3 + 4\n"))


def test_verdicts_lower_what_resembles_the_refused():
    corpus = index_text(BEES.splitlines(), Language("en"))
    terms = [Term(word, 5, 1 - n / 100) for n, word in enumerate(["really", "often", "mite trap"])]
    after = taught(terms, ["varroa mite", "mite count"], ["usually", "suddenly"], corpus)
    assert [term.term for term in after] == ["mite trap", "often", "really"]
    assert taught(terms, ["varroa mite"], [], corpus) == terms


def test_an_encoder_lifts_what_lies_among_the_best_terms():
    terms = [Term(str(n), 5, 1 / (1 + n / 10)) for n in range(70)]
    on_topic = np.array([n < 25 or n == 55 for n in range(60)])
    vectors = np.random.default_rng(0).normal(size=(60, 20)) + 3 * on_topic[:, None]
    after = by_meaning(terms, vectors)
    assert "55" in [term.term for term in after[:26]]
    assert [term.term for term in after[60:]] == [term.term for term in terms[60:]]
    assert [term.score for term in after] == sorted((term.score for term in after), reverse=True)
