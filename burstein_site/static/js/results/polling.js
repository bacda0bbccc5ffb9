// Polls every few seconds for changes since the tournament's last known revision. The response is empty if there are
// none.

import { request } from "./request.js";

const EVERY_MS = 2000;

// Returns `now`, which polls at once, and `advance`. `on.tick(answer)` is called after every attempt, with null if the
// site did not respond.
export function startPolling(address, revision, on) {
  let timer = 0;
  let busy = false;
  let again = false;

  async function poll() {
    again = busy;
    if (busy) return;
    busy = true;
    clearTimeout(timer);
    const answer = await request(`${address}?revision=${revision}`);
    busy = false;
    if (again || !document.hidden) timer = setTimeout(poll, again ? 0 : EVERY_MS);
    if (answer?.content) {
      revision = answer.content.revision;
      on.changed(answer.content);
    }
    on.tick(answer);
  }

  // Takes a save's answer for a poll's, if the save is all that has happened since the known revision. Returns whether so.
  function advance(since, latest) {
    if (busy || since !== revision) return false;
    revision = latest;
    clearTimeout(timer);
    timer = setTimeout(poll, EVERY_MS);
    on.tick({ ok: true });
    return true;
  }

  document.addEventListener("visibilitychange", () => document.hidden || poll());
  timer = setTimeout(poll, EVERY_MS);
  return { now: poll, advance };
}
