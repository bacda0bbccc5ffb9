// Keeps a congress's overview up to date. Only the parts that have changed are replaced.

import { request } from "./results/request.js";

const EVERY_MS = 2000;
const WHILE_SEARCHING_MS = 400;
const PAUSE_MS = 800;

const overview = document.getElementById("overview");
const staleNotice = document.getElementById("overview-stale");
let timer = 0;
let busy = false;

const valuesOf = (part) => [...part.querySelectorAll("input:not([name=csrfmiddlewaretoken])")].map(({ name, value }) => name + value).join();
const contentOf = (part) => part.textContent.replace(/\s+/g, " ") + valuesOf(part);

// If its forms now act on something else, their buttons are disabled briefly: a click meant for the old ones presses
// none.
function replace(part, fresh) {
  const focused = part.contains(document.activeElement) && document.activeElement.textContent;
  if (part.querySelector("details[open]")) fresh.querySelector("details")?.setAttribute("open", "");
  const buttons = valuesOf(part) === valuesOf(fresh) ? [] : fresh.querySelectorAll("button:enabled");
  for (const button of buttons) button.disabled = true;
  part.replaceChildren(...fresh.childNodes);
  htmx.process(part);
  setTimeout(() => {
    for (const button of buttons) button.disabled = false;
    if (document.activeElement !== document.body) return;
    [...part.querySelectorAll("a, button, summary")].find(({ textContent }) => textContent === focused)?.focus({ preventScroll: true });
  }, buttons.length ? PAUSE_MS : 0);
}

function show(markup) {
  const fresh = new DOMParser().parseFromString(markup, "text/html").body.firstElementChild;
  const shown = overview.firstElementChild;
  const partsOf = (content) => [...content.querySelectorAll("[data-part]")];
  const idsOf = (content) => partsOf(content).map(({ id }) => id).join();
  if (idsOf(fresh) !== idsOf(shown)) replace(shown, fresh);
  for (const part of partsOf(fresh)) {
    const old = document.getElementById(part.id);
    if (contentOf(old) !== contentOf(part)) replace(old, part);
  }
  shown.dataset.stamp = fresh.dataset.stamp;
}

async function poll() {
  if (busy) return;
  busy = true;
  clearTimeout(timer);
  if (!document.hidden) {
    const answer = await request(`${overview.dataset.poll}?shown=${overview.firstElementChild.dataset.stamp}`, {}, "text");
    staleNotice.hidden = Boolean(answer?.ok);
    staleNotice.textContent = answer?.reason || staleNotice.dataset.text;
    // Not in the middle of a click or a request: the next poll brings it again.
    if (answer?.content && !overview.querySelector(":is(a, button):active, .htmx-request")) show(answer.content);
  }
  busy = false;
  planPoll();
}

function planPoll() {
  timer = setTimeout(poll, overview.querySelector("progress") ? WHILE_SEARCHING_MS : EVERY_MS);
}

overview.addEventListener("htmx:afterRequest", poll);
document.addEventListener("visibilitychange", poll);
planPoll();
