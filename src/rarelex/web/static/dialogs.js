// The note, accepting many, the download and the list of keys.

import { $, get, inTurn, parse, request, say } from "./server.js";
import { loaded, shown } from "./term.js";
import { acceptAll, decide } from "./verdicts.js";

const PREPARE = { note: fillNote, bulk: preview };
const SUBMIT = {
  note: (form) => decide("undecided", { ...Object.fromEntries(form), stay: true }),
  bulk: (form) => form.has("term") && acceptAll(form),
  download,
};

export function open(name) {
  const dialog = $(`#${name}`);
  if (name === "note") dialog.firstElementChild.reset();
  if (name === "bulk") $("#sure").replaceChildren();
  complain(dialog, "");
  dialog.showModal();
  if (name === "bulk") $("#percent").select();
  inTurn(async () => PREPARE[name]?.(), (message) => complain(dialog, message));
}

async function fillNote() {
  await loaded();
  for (const field of $("#note").querySelectorAll("textarea")) field.value ||= shown[field.name] ?? "";
}

async function preview() {
  const percent = $("#percent").value;
  const html = percent && (await get("/sure", { percent }));
  if (percent !== $("#percent").value) return;
  $("#sure").replaceChildren(parse(html));
  $("#bulk .primary").disabled = !$("#sure input");
}

async function download(form) {
  const response = await request("/glossary", form);
  const { name, warnings } = JSON.parse(response.headers.get("Rarelex-Download"));
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  say([`Downloaded ${name}.`, ...warnings].join(" "), warnings.length > 0);
}

function complain(dialog, message) {
  dialog.querySelector(".error").textContent = message;
}

// What is accepted is what was on the screen, so nothing can be until the count for the new figure is there.
$("#percent").addEventListener("input", () => {
  $("#bulk .primary").disabled = true;
  inTurn(preview, (message) => complain($("#bulk"), message));
});
$("#note").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches("textarea")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
for (const dialog of document.querySelectorAll("dialog")) {
  const close = () => {
    dialog.close();
    $("#rows").focus();
  };
  dialog.querySelector("[data-close]").addEventListener("click", close);
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = new FormData(event.target);
    close();
    inTurn(() => SUBMIT[dialog.id](form), (message) => {
      dialog.showModal();
      complain(dialog, message);
    });
  });
}
