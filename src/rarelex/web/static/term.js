// The term in view. It changes only when the reviewer acts, so a verdict is always on what they saw.

import * as list from "./list.js";
import { $, get, parse } from "./server.js";

export const shown = $("#term").dataset;
export const choices = () => [...document.querySelectorAll("[name=choice]")].map((input) => input.value);
let wanted = null;
let loading = null;

// Of the terms that are asked for while one loads, only the last is fetched.
export function show(term, more = {}) {
  wanted = { term, ...more };
  const row = list.rowOf(term);
  if (row) list.select(row);
  loading ??= (async () => {
    try {
      for (let asked; asked !== wanted; ) {
        asked = wanted;
        const isPlain = Object.keys(asked).length === 1;
        const html = (isPlain && (await list.ahead.get(asked.term))) || (await get("/term", asked));
        if (asked === wanted) display(parse(html));
      }
      fetchAhead();
    } finally {
      loading = null;
      const row = list.rowOf(shown.term);
      if (row && row !== list.current) list.select(row);
    }
  })();
  return loading;
}

export const loaded = () => loading;

// While the reviewer reads one term, the server prepares the next.
function fetchAhead() {
  const term = list.nearest(1, list.isOpen)?.dataset.term;
  if (term === undefined || list.ahead.has(term)) return;
  list.ahead.clear();
  list.ahead.set(term, get("/term", { term }).catch(() => null));
}

function display(fragment) {
  const [term, concordance] = fragment.children;
  const isNew = term.dataset.term !== shown.term || term.dataset.chosen !== shown.chosen;
  if (document.activeElement.closest("#term, #concordance button")) $("#rows").focus();
  // What was typed for one term and left must not be saved with the next.
  if (term.dataset.term !== shown.term && !$("#typed:focus-within")) $("#typed").reset();
  Object.assign(shown, term.dataset);
  $("#rows").classList.toggle("aside", !list.rowOf(shown.term));
  $("#term").replaceChildren(...term.childNodes);
  $("#concordance").replaceChildren(...concordance.childNodes);
  if (isNew) {
    $("#concordance").scrollTop = 0;
    const said = [...document.querySelectorAll(".choices :checked ~ :not(kbd)")].map((part) => part.textContent.trim());
    $("#spoken").textContent = `${shown.spelling}: ${said.filter(Boolean).join(", ")}`;
  }
}
