// Keeps a public page up to date. It asks for its own address, naming the version it shows: 204 means no news.
// The server says how soon it must ask again, so that no result takes more than ten seconds to show.
const { seconds: EVERY = 4, next: FIRST = EVERY } = document.querySelector("meta[name=edition]").dataset;
const LEAST_PAUSE_MS = 500;
const TIMEOUT_MS = 15000;
const FIELDS = "select, input:not([type=hidden])";

const versionOf = (page) => page.querySelector("meta[name=edition]")?.content;
const liveParts = (page) => [...page.querySelectorAll("[data-live], main")];
const offline = document.getElementById("offline");
const siteDown = document.getElementById("site-down");
let pageVersion = versionOf(document);
let failures = 0;
let asking = false;
let isPutOff = false;
let timer;

export const usualHeaders = {};

// The language is named, since a frame has no cookies and another tab may have changed it.
// HX-Request marks it as no visit, so that the visitor's choice of language stands.
export function request(address, headers = {}, cache = "no-cache") {
  const url = new URL(address, location.href);
  url.searchParams.set("lang", document.documentElement.lang);
  return fetch(url, { headers: { "HX-Request": "true", ...usualHeaders, ...headers }, cache, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
}

export const parse = (markup) => new DOMParser().parseFromString(markup, "text/html");

const counterpartOf = (field, fresh) => [...fresh.querySelectorAll(FIELDS)].find(({ name }) => name === field.name);

function keepTyped(old, counterpart) {
  const isTouched = old.options ? !old.selectedOptions[0]?.defaultSelected : old.value !== old.defaultValue;
  const isOffered = counterpart && (!counterpart.options || [...counterpart.options].some(({ value }) => value === old.value));
  if (isTouched && isOffered) counterpart.value = old.value;
}

// The fresh page knows nothing of what was refused.
function keepRefusals(part, fresh) {
  const messages = part.querySelector(".messages:has(.error)");
  if (messages) fresh.prepend(messages.cloneNode(true));
  for (const form of part.querySelectorAll("form:has(.fault:not(:empty), [role=alert])")) {
    const field = form.querySelector(FIELDS);
    if (field) counterpartOf(field, fresh)?.form.replaceWith(form.cloneNode(true));
  }
}

// What the reader did to the page outlives the swap: opened details and fields here, scrolling and focus in refill.
function carryOver(part, fresh) {
  keepRefusals(part, fresh);
  const next = fresh.querySelectorAll("details");
  part.querySelectorAll("details").forEach(({ open }, index) => next[index]?.toggleAttribute("open", open));
  for (const old of part.querySelectorAll(FIELDS)) keepTyped(old, counterpartOf(old, fresh));
}

function refill(part, fresh) {
  const pairs = (selector) => {
    const next = fresh.querySelectorAll(selector);
    return [...part.querySelectorAll(selector)].map((old, index) => [old, next[index]]).filter(([, counterpart]) => counterpart);
  };
  const scrolled = pairs(".sheet").map(([old, counterpart]) => [counterpart, old.scrollLeft]);
  const focused = pairs("a, button:not([data-close]), summary, input, select, textarea, [tabindex]").find(([old]) => old === document.activeElement);
  part.replaceChildren(...fresh.childNodes);
  for (const [sheet, left] of scrolled) sheet.scrollLeft = left;
  focused?.[1].focus({ preventScroll: true });
}

function show(page) {
  const fresh = liveParts(page);
  const top = scrollY;
  liveParts(document).forEach((part, index) => {
    carryOver(part, fresh[index]);
    // Swapping a form that is in use would close a phone's keyboard, so it stays and the rest changes around it.
    const form = document.activeElement.matches("input, select") && document.activeElement.form;
    if (form && part.contains(form)) refillAround(form, part, fresh[index]);
    else refill(part, fresh[index]);
  });
  scrollTo(scrollX, top);
  document.title = page.title;
  pageVersion = versionOf(page);
}

function refillAround(form, part, fresh) {
  let counterpart = counterpartOf(document.activeElement, fresh)?.form;
  if (!counterpart) return refill(part, fresh);
  for (let kept = form; kept !== part && counterpart !== fresh; kept = kept.parentNode, counterpart = counterpart.parentNode) {
    const siblings = [...counterpart.parentNode.childNodes];
    for (const old of [...kept.parentNode.childNodes]) if (old !== kept) old.remove();
    kept.before(...siblings.slice(0, siblings.indexOf(counterpart)));
    kept.after(...siblings.slice(siblings.indexOf(counterpart) + 1));
  }
}

// Counted from when the last request was sent, since its answer is no newer than that.
function pollAfter(seconds, sentAt) {
  clearTimeout(timer);
  timer = setTimeout(poll, Math.max(sentAt + 1000 * Math.min(seconds, EVERY) - performance.now(), LEAST_PAUSE_MS));
}

async function poll() {
  if (asking || document.hidden) return;
  asking = true;
  const sentAt = performance.now();
  let pause = EVERY;
  let isDown = false;
  try {
    const address = location.href;
    const answer = await request(address, { "Burstein-Edition": pageVersion, ...(isPutOff && { "Burstein-Put-Off": 1 }) }, "no-store");
    isDown = answer.status >= 500;
    if (answer.status === 404) {
      // The round was unpaired, or the event made private. Asking goes on, since either may come back.
      document.querySelector("main").replaceChildren(document.getElementById("gone").content.cloneNode(true));
      if (pageVersion) document.dispatchEvent(new Event("page-updated"));
      pageVersion = "";
    } else if (answer.status !== 204) {
      const page = parse(await answer.text());
      if (!answer.ok || !versionOf(page)) throw new Error("not this page");
      if (address === location.href) show(page);
      document.dispatchEvent(new Event("page-updated"));
    }
    // A busy server may put off making the page, or send one that is a little behind.
    // One that puts off again is stuck, and the page may be out of date.
    isDown = isPutOff && answer.headers.has("Retry-After");
    isPutOff = answer.headers.has("Retry-After");
    pause = Number(answer.headers.get(isPutOff ? "Retry-After" : "Burstein-Next") ?? EVERY);
    document.dispatchEvent(new CustomEvent("polled", { detail: answer.headers }));
    failures = isDown ? failures + 1 : 0;
  } catch {
    failures += 1;
  }
  offline.hidden = failures < 2 || isDown;
  siteDown.hidden = failures < 2 || !isDown;
  asking = false;
  pollAfter(pause, sentAt);
}

pollAfter(FIRST, 0);
document.addEventListener("visibilitychange", poll);
addEventListener("online", poll);
