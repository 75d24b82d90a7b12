// Translations that the reviewer types, or selects in the concordance.

import { $, get, inTurn, parse } from "./server.js";
import { loaded, show, shown } from "./term.js";
import { decide } from "./verdicts.js";

const field = $("#translation");
const options = $("#completions");
const offer = $("#selected");
let asked = 0;

export function correct() {
  $("#corrected").focus();
  inTurn(async () => {
    await loaded();
    $("#corrected").value ||= shown.spelling ?? "";
  });
}

export function type() {
  field.value = selection()?.side === "target" ? selection().text : field.value;
  field.focus();
}

// Returns whether any words were selected.
export function useSelection(beside = false) {
  const selected = selection();
  if (!selected) return false;
  getSelection().removeAllRanges();
  $("#rows").focus();
  const accept = () => decide("accepted", { translation: selected.text, beside, stay: beside });
  inTurn(selected.side === "target" ? accept : () => show(selected.text));
  return true;
}

function selection() {
  const selected = getSelection();
  if (selected.isCollapsed) return null;
  const within = selected.getRangeAt(0).commonAncestorContainer;
  const side = (within.closest ? within : within.parentElement).closest("[data-side]")?.dataset.side;
  const text = selected.toString().replace(/^[\s\p{Term}…]+|[\s\p{Term}…]+$/gu, "");
  return side && text ? { side, text } : null;
}

function showOffer() {
  const selected = selection();
  offer.hidden = !selected;
  if (!selected) return;
  offer.firstChild.textContent = selected.side === "target" ? "Accept as the translation" : "Look up as a term";
  const box = getSelection().getRangeAt(0).getBoundingClientRect();
  offer.style.left = `${Math.min(box.left, innerWidth - offer.offsetWidth - 12)}px`;
  offer.style.top = `${box.top - offer.offsetHeight - 6}px`;
}

function submit(beside) {
  const [corrected, translation] = [$("#corrected").value.trim(), field.value.trim()];
  if (!corrected && !translation) return;
  $("#typed").reset();
  $("#rows").focus();
  inTurn(async () => {
    await decide("accepted", { corrected, beside, stay: beside, ...(translation && { translation }) }).catch((error) => {
      [$("#corrected").value, field.value] = [corrected, translation];
      throw error;
    });
  });
}

async function complete(isWanted) {
  const turn = ++asked;
  const html = isWanted ? await get("/completions", { typed: field.value, chosen: shown.chosen ?? "" }).catch(() => "") : "";
  if (turn !== asked) return;
  options.replaceChildren(parse(html));
  field.ariaExpanded = String(options.children.length > 0);
  field.removeAttribute("aria-activedescendant");
}

function pick(option) {
  if (!option) return;
  options.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  option.ariaSelected = "true";
  field.setAttribute("aria-activedescendant", option.id);
  field.value = option.dataset.term;
}

field.addEventListener("input", () => complete(true));
field.addEventListener("focus", () => inTurn(async () => {
  await loaded();
  if (document.activeElement === field && !field.value) complete(true);
}));
field.addEventListener("blur", () => complete(false));
options.addEventListener("mousedown", (event) => {
  event.preventDefault();
  pick(event.target.closest("li"));
});
$("#typed").addEventListener("submit", (event) => {
  event.preventDefault();
  submit(false);
});
$("#typed").addEventListener("keydown", (event) => {
  const picked = options.querySelector("[aria-selected]");
  if (event.isComposing) return;
  if (event.key === "Enter") submit(event.shiftKey);
  else if (event.key === "ArrowDown") pick(picked ? picked.nextElementSibling : options.firstElementChild);
  else if (event.key === "ArrowUp") pick(picked?.previousElementSibling);
  else return;
  event.preventDefault();
});
document.addEventListener("selectionchange", showOffer);
$("#concordance").addEventListener("scroll", showOffer);
addEventListener("resize", showOffer);
offer.addEventListener("mousedown", (event) => event.preventDefault());
offer.addEventListener("click", () => useSelection());
