// The list of terms. A row that changes keeps its place, and stays in view until the filter is next set.

import { $, parse, request } from "./server.js";

const list = $("#rows");
const rows = new Map([...list.querySelectorAll("li")].map((row) => [row.dataset.term, row]));
const plain = (text) => text.normalize("NFKD").replace(/\p{Mn}/gu, "").toLowerCase();
let state = JSON.parse(document.body.dataset.state);
export let current = null;
// Terms that were fetched before they were asked for. One is dropped when its row changes.
export const ahead = new Map();

export const rowOf = (term) => rows.get(term);
export const isOpen = (row) => row.dataset.state === "open";

export function select(row) {
  current?.removeAttribute("aria-selected");
  current?.removeAttribute("id");
  current = row;
  row.ariaSelected = "true";
  row.id = `row-${performance.now()}`;
  list.setAttribute("aria-activedescendant", row.id);
  row.scrollIntoView({ block: "nearest" });
}

// The nearest row in view below (1) or above (-1) the current one, or from the top, that passes the test.
export function nearest(step, test = () => true, from = current) {
  const all = step > 0 ? [...rows.values()] : [...rows.values()].reverse();
  return all.slice(all.indexOf(from) + 1).find((row) => !row.hidden && test(row));
}

export function filter() {
  const group = $("#filters :checked").value;
  const sought = plain($("#search").value.trim());
  for (const row of rows.values()) {
    const has = (cell) => plain(row.children[cell].textContent).includes(sought);
    row.hidden = !row.dataset.groups.includes(group) || (sought !== "" && !has(0) && !has(1));
  }
  for (const block of list.children) {
    block.style.setProperty("--shown", block.querySelectorAll("li:not([hidden])").length);
  }
  $("#no-rows").hidden = nearest(1, undefined, null) !== undefined;
  $("#lookup button").hidden = !sought;
}

export async function catchUp() {
  const answer = await (await request("/changes", { run: state.run, version: state.version })).json();
  if (answer.run === state.run && answer.version < state.version) return;
  state = answer;
  for (const fresh of [...parse(state.rows).children]) {
    const row = rows.get(fresh.dataset.term);
    ahead.delete(fresh.dataset.term);
    if (row) {
      Object.assign(row.dataset, fresh.dataset);
      row.replaceChildren(...fresh.childNodes);
    } else {
      rows.set(fresh.dataset.term, list.lastElementChild.appendChild(fresh));
      $("#no-rows").hidden = true;
    }
  }
  showProgress();
}

export function showProgress() {
  const count = (group) => state.counts[group] ?? 0;
  const done = count("all") - count("open");
  for (const input of $("#filters").elements) {
    input.nextElementSibling.textContent = count(input.value).toLocaleString("en");
  }
  Object.assign($("#progress"), { max: count("all") || 1, value: done });
  $("#done").textContent = `${done.toLocaleString("en")} of ${count("all").toLocaleString("en")} reviewed`;
  $("#learning").textContent = state.learning;
}
