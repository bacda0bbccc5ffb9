// Asks every few seconds whether the tournament's revision has moved. Mostly the answer is an empty "no".

import { ask, reasonIn } from "./outbox.js";

const EVERY_MS = 2000;

// Returns a function that asks at once. `on.tick(problem)` follows every attempt, with null if all is well.
export function watch(address, revision, on) {
  let timer = 0;
  let busy = false;
  let again = false;

  async function look() {
    again = busy;
    if (busy) return;
    busy = true;
    clearTimeout(timer);
    let problem = null;
    try {
      const response = await ask(`${address}?revision=${revision}`);
      if (!response.ok) {
        problem = await reasonIn(response);
      } else if (response.status === 200) {
        const news = await response.json();
        revision = news.revision;
        on.news(news);
      }
    } catch {
      problem = "";
    }
    busy = false;
    on.tick(problem);
    if (again || !document.hidden) timer = setTimeout(look, again ? 0 : EVERY_MS);
  }

  document.addEventListener("visibilitychange", () => document.hidden || look());
  timer = setTimeout(look, EVERY_MS);
  return look;
}
