// Requests to the server, and telling the reviewer how they went.

export const $ = (selector) => document.querySelector(selector);
const LOST = "The connection to rarelex is lost. Verdicts that were shown as saved are safe. " +
  "Start “rarelex serve” again, and this page will carry on.";
const PATIENCE = 15_000;
let queue = Promise.resolve();
let failures = 0;

export async function request(path, fields, method = "GET") {
  const form = new URLSearchParams(fields);
  const response = await fetch(method === "GET" ? `${path}?${form}` : path, {
    method,
    body: method === "GET" ? null : form,
    headers: { "Rarelex-Model": document.body.dataset.model },
    signal: path === "/changes" ? AbortSignal.timeout(PATIENCE) : null,
  }).catch(() => null);
  const problem = response === null ? LOST : response.status === 410 ? await response.clone().text() : "";
  if ($("#offline").textContent !== problem) $("#offline").textContent = problem;
  $("#offline").hidden = !problem;
  if (response?.ok) return response;
  throw new Error(response ? await response.text() : "There is no connection.");
}

export const get = async (path, fields) => (await request(path, fields)).text();
export const post = async (path, fields) => (await request(path, fields, "POST")).json();

// The server escapes users' words in all the HTML that it sends.
export function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

export function say(message, isError = false) {
  $("#said").textContent = message;
  $("#said").classList.toggle("error", isError);
}

// Keys pressed faster than the server answers take effect in order. If one step fails, those that wait are
// dropped, since they were meant for terms that have not come up.
export function inTurn(step, complain = (message) => say(message, true)) {
  const before = failures;
  queue = queue.then(async () => {
    try {
      if (failures === before) await step();
    } catch (error) {
      failures += 1;
      complain(error.message);
    }
  });
}
