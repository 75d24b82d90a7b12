// Keys and clicks, and the commands that they stand for.

import { open } from "./dialogs.js";
import * as list from "./list.js";
import { $, inTurn, say } from "./server.js";
import { choices, loaded, show, shown } from "./term.js";
import { correct, type, useSelection } from "./typing.js";
import { decide, undo } from "./verdicts.js";

const POLL = 2000;
const KEYS = {
  Enter: "accept", a: "accept", ShiftEnter: "add", r: "reject", f: "forbid", x: "notTerm", d: "keep",
  t: "type", e: "correct", n: "note", u: "undo", m: "more", v: "view", b: "bulk", g: "download",
  ArrowDown: "next", j: "next", ArrowUp: "previous", k: "previous", ArrowRight: "right", ArrowLeft: "left",
  " ": "scroll", "Shift ": "scrollBack", "/": "search", "?": "help",
};
const REPEATING = ["next", "previous", "right", "left", "scroll", "scrollBack"];

const judge = (ruling, fields) => inTurn(() => decide(ruling, fields));
const whenLoaded = (step) => inTurn(async () => { await loaded(); await step(); });
const visit = (row) => void (row && show(row.dataset.term).catch((error) => say(error.message, true)));
const scroll = (pages) => $("#concordance").scrollBy(0, pages * $("#concordance").clientHeight);
const choose = (translation) => translation && show(shown.term, { translation });
const beside = (step) => choices()[choices().indexOf(shown.chosen) + step];

const COMMANDS = {
  accept: () => useSelection() || judge("accepted"),
  add: () => useSelection(true) || judge("accepted", { beside: true, stay: true }),
  pick: (place) => whenLoaded(() => choices()[place] && decide("accepted", { translation: choices()[place] })),
  reject: () => judge("rejected"),
  forbid: () => judge("forbidden", { stay: true }),
  notTerm: () => judge("not a term"),
  keep: () => judge("do not translate"),
  undo: () => inTurn(undo),
  next: () => inTurn(() => visit(list.nearest(1))),
  previous: () => inTurn(() => visit(list.nearest(-1))),
  right: () => whenLoaded(() => choose(beside(1))),
  left: () => whenLoaded(() => choose(beside(-1))),
  more: () => whenLoaded(() => show(shown.term, { translation: shown.chosen, sentences: shown.sentences * 4 })),
  view: () => ($("#filters label:has(:checked) + label input") ?? $("#filters input")).click(),
  scroll: () => scroll(0.8),
  scrollBack: () => scroll(-0.8),
  search: () => $("#search").select(),
  type,
  correct,
  ...Object.fromEntries(["note", "bulk", "download", "help"].map((name) => [name, () => open(name)])),
};

// On a keyboard laid out for another script, a letter's key counts by its place.
function keyOf({ key, code, shiftKey }) {
  if (key === "Enter" || key === " ") return (shiftKey ? "Shift" : "") + key;
  if (/^Digit/.test(code) && !(key in KEYS)) return code.at(-1);
  return key.length > 1 ? key : /^Key/.test(code) && key > "\x7f" ? code.at(-1).toLowerCase() : key.toLowerCase();
}

function refilter() {
  list.filter();
  if (list.current?.hidden === false) list.select(list.current);
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.defaultPrevented || event.isComposing || $("dialog[open]")) return;
  if (event.key === "Escape") {
    if (target.form?.matches("#typed, #lookup")) target.form.reset();
    getSelection().removeAllRanges();
    refilter();
    return $("#rows").focus();
  }
  const key = keyOf(event);
  const isUndo = (event.ctrlKey || event.metaKey) && key === "z" && !event.shiftKey;
  const isNative = target.matches("input:not([type=radio])") || event.ctrlKey || event.metaKey || event.altKey ||
    (target.matches("button") && /Enter| /.test(key)) || (target.matches("#filters *") && /Arrow|Enter/.test(key));
  const name = isUndo && !target.matches("input") ? "undo" : isNative ? null : /^[1-9]$/.test(key) ? "pick" : KEYS[key];
  if (!name) return;
  event.preventDefault();
  if (!event.repeat || REPEATING.includes(name)) COMMANDS[name](key - 1);
});
document.addEventListener("click", ({ target, detail }) => {
  const name = target.closest("[data-command]")?.dataset.command;
  const row = target.closest("#rows li");
  if (detail > 0 && (name || target.closest("#filters"))) setTimeout(() => $("dialog[open]") || $("#rows").focus());
  if (name) COMMANDS[name]();
  else if (row) inTurn(() => visit(row));
  else if (target.name === "choice") whenLoaded(() => choose(target.value));
});

$("#filters").addEventListener("change", () => inTurn(() => {
  refilter();
  if (list.current?.hidden !== false) visit(list.nearest(1, undefined, null));
}));
// In turn, or a verdict that is still on its way would move on to a row of the narrowed list.
$("#search").addEventListener("input", () => inTurn(refilter));
$("#search").addEventListener("keydown", (event) => {
  if (event.key !== "ArrowDown" || event.isComposing) return;
  event.preventDefault();
  $("#rows").focus();
  inTurn(() => visit(list.nearest(1, undefined, null)));
});
$("#lookup").addEventListener("submit", (event) => {
  const term = $("#search").value.trim();
  event.preventDefault();
  event.target.reset();
  refilter();
  $("#rows").focus();
  if (term) inTurn(() => show(term));
});

list.showProgress();
list.filter();
visit(list.nearest(1, list.isOpen, null) ?? list.nearest(1));
$("#rows").focus();
// A failure here needs no message of its own: the banner shows it.
(function poll() {
  setTimeout(() => list.catchUp().catch(() => {}).then(poll), POLL);
})();
