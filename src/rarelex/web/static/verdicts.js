// Giving verdicts and taking them back. Nothing is shown as saved before the server says that it is.

import * as list from "./list.js";
import { post, say } from "./server.js";
import { loaded, show, shown } from "./term.js";

const HISTORY = `undo-${document.body.dataset.model}`;
const history = JSON.parse(sessionStorage.getItem(HISTORY) ?? "[]");
// Marks that keep right-to-left words from reordering the message around them.
const isolated = (text) => `\u2068${text}\u2069`;

export async function decide(ruling, { stay = false, ...fields } = {}) {
  await loaded();
  if (shown.term === undefined) return;
  const { term, stamp, chosen, spelling } = shown;
  const decision = { term, stamp, ruling, translation: chosen, ...fields };
  const wasListed = list.rowOf(term) !== undefined;
  const { revision } = await post("/verdicts", decision).catch(async (error) => {
    await show(term, { translation: chosen }).catch(() => {});
    throw new Error(`Not saved. ${error.message}`);
  });
  const onPair = ["accepted", "rejected", "forbidden"].includes(ruling);
  const subject = isolated(fields.corrected || spelling) + (onPair ? ` → ${isolated(decision.translation)}` : "");
  remember(revision, term, `${subject}, ${ruling === "undecided" ? "note" : ruling}`);
  // After a term that was looked up, the review goes on where it was.
  const onward = wasListed ? list.nearest(1, list.isOpen) : list.current;
  const next = stay ? term : (onward ?? list.nearest(1, isOtherOpen, null))?.dataset.term;
  await Promise.all([list.catchUp(), show(next ?? term)]);
  if (next === undefined) say("Saved. No open term is left here. Press G to download the glossary.");
}

export async function acceptAll(pairs) {
  const { revision, accepted } = await post("/sure", pairs);
  remember(revision, shown.term, `${accepted.toLocaleString("en")} accepted at once`);
  await list.catchUp();
  await show((list.nearest(1, list.isOpen, null)?.dataset ?? shown).term);
}

export async function undo() {
  if (history.length === 0) return say("There is nothing to undo in this tab.");
  const { revision, term, what } = history.at(-1);
  await post("/undo", { revision });
  history.pop();
  sessionStorage.setItem(HISTORY, JSON.stringify(history));
  say(`Undone: ${what}`);
  await Promise.all([list.catchUp(), show(term)]);
}

function isOtherOpen(row) {
  return list.isOpen(row) && row !== list.current;
}

function remember(revision, term, what) {
  history.push({ revision, term, what });
  sessionStorage.setItem(HISTORY, JSON.stringify(history));
  say(`Saved: ${what}`);
}
