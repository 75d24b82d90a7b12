"""Learning from the verdicts while the review goes on."""

import time
from threading import Event, Thread
from typing import Self

from rarelex.core import RarelexError
from rarelex.jobs.mining.rows import entries
from rarelex.jobs.reviewing.evidence import unreviewed
from rarelex.jobs.reviewing.lesson import learn_apart
from rarelex.jobs.reviewing.rows import OPEN
from rarelex.jobs.reviewing.session import Session
from rarelex.translator import Translator

_TICK = 1.0


class Learner:
    """Learns after every `batch` changes to the termbase, or when fewer have waited for `pause` seconds."""

    def __init__(self, session: Session, batch: int = 10, pause: float = 30) -> None:
        self._session, self._batch, self._pause = session, batch, pause
        self._stopped = Event()
        self.status = ""

    def __enter__(self) -> Self:
        if not self._session.translator.settings.defaults.baseline:  # A paper's preset does not learn.
            Thread(target=self._watch, args=[self._session.termbase.revision()], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()

    def learn(self) -> None:
        terms = [row.entry.term for row in self._session.changes().rows if row.state == OPEN]
        renewed = learn_apart(self._session.folder, terms)
        translator = unreviewed(Translator.load(self._session.folder))
        entries(translator, terms[:1])  # The first answer is slow, and the reviewer should not wait for it.
        self._session.learned(translator, renewed)

    def _watch(self, learned: int) -> None:
        latest, since = learned, time.monotonic()
        while not self._stopped.wait(_TICK):
            try:
                if (revision := self._session.termbase.revision()) != latest:
                    latest, since = revision, time.monotonic()
                waited = time.monotonic() - since >= self._pause
                if latest - learned >= (1 if waited else self._batch):
                    learned, self.status = latest, "Learning from your verdicts…"
                    self.learn()
                    self.status = "Learned from your verdicts"
            except (RarelexError, OSError) as error:
                self.status = f"Could not learn. {error}"
