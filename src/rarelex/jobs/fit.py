"""The main job: vectors or texts, and pairs, in; a Translator out."""

from collections.abc import Sequence
from dataclasses import replace

from rarelex.engine import running_on
from rarelex.jobs.fitting.aligning import align
from rarelex.jobs.fitting.flags import settings_for
from rarelex.jobs.fitting.reading import read
from rarelex.jobs.fitting.request import Request
from rarelex.jobs.fitting.training import discard_checkpoints, train
from rarelex.jobs.inputs import Location, Pairs, Vectors
from rarelex.jobs.learn import learn
from rarelex.translator import Translator


def fit(
    source: Vectors,
    target: Vectors | None = None,
    *,
    seeds: Pairs | None = None,
    dev: Pairs | None = None,
    text: bool = False,
    spaces: Sequence[tuple[Vectors, Vectors]] = (),
    preset: str = "default",
    mapping: str | None = None,
    retrieval: str | None = None,
    self_learning: bool | None = None,
    edit: str | None = None,
    solver: str | None = None,
    max_words: int | None = None,
    keep_text: bool = True,
    out: Location | None = None,
    encoding: str | None = None,
    languages: tuple[str, str] | None = None,
    device: str = "cpu",
    scheduler: str | None = None,
    seed: int = 0,
    encoder: Location | None = None,
    suggestions: Pairs | None = None,
    columns: tuple[str, str] | None = None,
) -> Translator:
    """Learn to translate. The arguments are the flags of `rarelex fit`.

    `source`, `target` and the members of `spaces` are paths, (words, array) pairs or gensim KeyedVectors;
    with `text`, `source` and `target` are text files or folders, and bilingual files need no `target`.
    `seeds`, `dev` and `suggestions` are paths or pairs of words.
    With `out`, the model is saved there, and that place is checked before the work starts.
    """
    methods = {"mapping": mapping, "retrieval": retrieval, "self_learning": self_learning, "edit": edit}
    settings = settings_for(
        preset, seeds is not None, device, scheduler, solver=solver, max_words=max_words, seed=seed, **methods
    )
    dictionaries, reading = (seeds, dev, suggestions), (encoding, languages, columns)
    request = Request(source, target, text, spaces, *dictionaries, *reading, encoder, device, out)
    with running_on(device=device, scheduler=scheduler):
        inputs = read(request, settings)
        vectors = train(inputs, settings, request.checkpoints)
        pair, supervision = align(inputs, vectors, settings)
        translator = replace(learn(pair, supervision, settings), entries=inputs.entries)
    if not keep_text:
        translator = translator.without_text()
    if out is not None:
        translator.save(out)
    if request.checkpoints:
        discard_checkpoints(request.checkpoints)
    return translator
