// Polls for changes by other desks and by players, and updates the next-step bar and any queue of requests on the page.
// Each poll sends the version (`stamp`) that is shown, and the response is empty if nothing has changed.
"use strict";

(() => {
  const EVERY_MS = 3000;
  const PAUSE_MS = 1000;
  const bar = document.getElementById("next-step");
  const queue = document.getElementById("queue");
  const newRequestNotice = document.getElementById("came-in");
  let stamp = bar.dataset.stamp;
  let queueStamp = stamp;

  const parse = (markup) => new DOMParser().parseFromString(markup, "text/html").body;
  const valuesOf = (node) => [...node.querySelectorAll("[name]:not([name=csrfmiddlewaretoken])")].map(({ value }) => value).join();
  const queuedIn = (node) => Number(node.querySelector("[data-queued]")?.dataset.queued ?? 0);
  const contentOf = (node) => [node.textContent.replace(/\s+/g, " ").trim(), valuesOf(node), queuedIn(node)].join();

  // A next step that has not changed stays as it is: its button may be under the pointer, or have the focus.
  bar.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.shouldSwap) return;
    stamp = detail.xhr.getResponseHeader("Burstein-Stamp") ?? stamp;
    if (contentOf(parse(detail.serverResponse)) === contentOf(bar)) detail.shouldSwap = false;
  });
  bar.addEventListener("htmx:afterSwap", announceRequests);

  // A result that changes only the count of boards in play needs no request, if the bar was up to date before it.
  // The stamp begins with the revision.
  document.body.addEventListener("board-changed", ({ detail: { since, revision, round, note } }) => {
    const count = bar.querySelector(`[data-in-play="${round}"]`);
    if (!count || !stamp.startsWith(`${since}-`) || bar.matches(".htmx-request")) return htmx.trigger(document.body, "desk-changed");
    stamp = stamp.replace(since, revision);
    if (count.textContent !== note) count.textContent = note;
  });

  // On a small screen the bar scrolls away, so a new request is also announced at the bottom until the bar is seen.
  let queued = queuedIn(bar);
  let isBarInView = true;
  new IntersectionObserver((changes) => {
    isBarInView = changes.at(-1).intersectionRatio >= 0.5;
    if (isBarInView) newRequestNotice.hidden = true;
  }, { threshold: 0.5 }).observe(bar);

  function announceRequests() {
    const before = queued;
    queued = queuedIn(bar);
    document.getElementById("queued")?.replaceChildren(queued ? ` (${queued})` : "");
    const link = bar.querySelector("[data-queued] a");
    newRequestNotice.replaceChildren(link?.cloneNode(true) ?? "");
    newRequestNotice.hidden = !link || isBarInView || (newRequestNotice.hidden && queued <= before);
  }

  // Replaces a part's content. Its new buttons are disabled briefly, so that a click meant for the old ones presses
  // none.
  function replaceContent(part, fresh) {
    const focused = part.contains(document.activeElement) && document.activeElement.textContent;
    if (part.querySelector("details[open]")) fresh.querySelector("details")?.setAttribute("open", "");
    const buttons = fresh.querySelectorAll("button:enabled");
    for (const button of buttons) button.disabled = true;
    part.replaceChildren(...fresh.childNodes);
    htmx.process(part);
    setTimeout(() => {
      for (const button of buttons) button.disabled = false;
      if (document.activeElement !== document.body) return;
      [...part.querySelectorAll("a, button, summary")].find(({ textContent }) => textContent === focused)?.focus({ preventScroll: true });
    }, PAUSE_MS);
  }

  // Fetches a part's new content. Null if it has not changed, or if the part is in the middle of a click or a request.
  async function fetchUpdate(part, address) {
    const answer = await fetch(address, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(10000) });
    const markup = await answer.text();
    if (answer.status !== 200 || !answer.headers.has("Burstein-Answer")) return null;
    if (part.matches(":active, .htmx-request") || part.querySelector(".htmx-request")) return null;
    return { fresh: parse(markup), stamp: answer.headers.get("Burstein-Stamp") };
  }

  async function updateBar() {
    const shown = stamp;
    const update = await fetchUpdate(bar, `${bar.getAttribute("hx-get")}&shown=${shown}`);
    if (!update || stamp !== shown) return;
    stamp = update.stamp;
    if (contentOf(update.fresh) === contentOf(bar)) return;
    replaceContent(bar, update.fresh);
    announceRequests();
  }

  const initialRowIds = new Set([...(queue?.querySelectorAll("tr[id]") ?? [])].map(({ id }) => id));
  async function updateQueue() {
    const wanted = stamp;
    const update = await fetchUpdate(queue, location.pathname);
    if (!update) return;
    queueStamp = wanted;
    if (valuesOf(update.fresh) === valuesOf(queue)) return;
    for (const badge of update.fresh.querySelectorAll("[data-new]")) badge.hidden = initialRowIds.has(badge.closest("tr").id);
    replaceContent(queue, update.fresh);
  }

  (async () => {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
      if (document.hidden) continue;
      // Failures are ignored: the next poll tries again, and the server rejects a write from an outdated page.
      await updateBar().catch(() => {});
      if (queue && queueStamp !== stamp) await updateQueue().catch(() => {});
    }
  })();
})();
