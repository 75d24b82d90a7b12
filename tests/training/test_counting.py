import made_up_texts as made_up
import numpy as np
from scipy.sparse import csr_array

from rarelex.core import unit
from rarelex.language import Language
from rarelex.language.indexing import index_documents
from rarelex.training import counting


def test_the_reduction_is_the_truncated_svd():
    random = np.random.default_rng(0)
    matrix = (random.normal(size=(300, 60)) @ random.normal(size=(60, 400))).astype(np.float32)
    left, spread, _ = np.linalg.svd(matrix, full_matrices=False)
    ours = counting._principal(csr_array(matrix))
    np.testing.assert_allclose(ours @ ours.T, left * spread @ left.T, atol=0.05)


def test_words_of_one_topic_are_neighbours():
    embeddings = counting.count_vectors(index_documents([("text", made_up.texts()[0])], Language()))
    vectors = unit(embeddings.vectors[embeddings.vocabulary.find(made_up.NOUNS)])
    nearest = (vectors @ vectors.T - np.eye(len(vectors))).argmax(axis=1)
    assert np.mean(nearest % made_up.TOPICS == np.arange(len(vectors)) % made_up.TOPICS) > 0.9
