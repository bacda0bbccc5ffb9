// Results on their way to the server. Each is kept in the browser until it is saved, or its refusal has been dealt
// with, so neither a lost connection nor a reload loses it. Its token lets the server tell when it arrives twice.

const PATIENCE_MS = 8000;
const RETRY_MS = 2000;
const FINAL = [400, 404, 409]; // asking again would get the same answer
const FOR_ALL = [403, 429, 503]; // so would every other board, for now

// Fails unless the answer is the site's own: a proxy's 404 or a Wi-Fi portal's 200 says nothing of a result.
export async function ask(address, options = {}) {
  const headers = { "HX-Request": "true", ...options.headers };
  const response = await fetch(address, { ...options, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.headers.has("Burstein-Answer")) throw new Error("not the site's answer");
  return response;
}

export const reasonIn = async (response) =>
  response.headers.get("Content-Type")?.startsWith("text/plain") ? response.text() : "";

// A browser may forbid storage or have none left. Results are then sent all the same.
function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

export class Outbox {
  #busy = false;
  #retry = 0;
  reason = ""; // why the server cannot take results just now, if it said
  isLoggedOut = false;

  // `on.answer(item, { board, revision, refusal })` for each result, and `on.rest()` after each attempt.
  constructor({ outbox: prefix, csrf, gone }, on) {
    Object.assign(this, { prefix, csrf, gone, on });
    // A key for each result, so that two tabs never write over each other's.
    const keys = withStorage((s) => Object.keys(s).filter((key) => key.startsWith(prefix))) ?? [];
    const kept = keys.map((key) => withStorage((s) => JSON.parse(s[key]))).filter(Boolean).sort((a, b) => a.order - b.order);
    this.items = kept.filter((item) => !item.refusal).map((item) => ({ ...item, failed: true }));
    this.refused = kept.filter((item) => item.refusal);
    if (csrf) window.addEventListener("online", () => this.send());
  }

  // `item` has the board's id, its name, the result's label, the address and the fields to post.
  add(item) {
    const token = crypto.getRandomValues(new Uint32Array(4)).reduce((all, part) => all + part.toString(36), "");
    const order = Math.max(Date.now(), (this.items.at(-1)?.order ?? 0) + 1);
    const kept = { ...item, token, order };
    this.#keep(kept);
    this.items.push({ ...kept, failed: this.items.some((other) => other.failed) });
    this.send();
  }

  dismiss(item) {
    this.refused = this.refused.filter((other) => other !== item);
    withStorage((s) => s.removeItem(this.prefix + item.token));
  }

  async send() {
    if (this.#busy) return;
    this.#busy = true;
    clearTimeout(this.#retry);
    // One board's results stay in order, but a board that fails holds up no other.
    const stuck = new Set();
    try {
      for (let item; (item = this.items.find((each) => !stuck.has(each.board))); ) {
        const status = await this.#deliver(item);
        if (FOR_ALL.includes(status)) break;
        if (this.items.includes(item)) stuck.add(item.board);
      }
    } catch {
      this.reason = "";
      this.isLoggedOut = false;
    }
    for (const item of this.items) item.failed = true;
    if (this.items.length) this.#retry = setTimeout(() => this.send(), RETRY_MS);
    this.#busy = false;
    this.on.rest();
  }

  #keep(item) {
    withStorage((s) => s.setItem(this.prefix + item.token, JSON.stringify(item)));
  }

  async #deliver(item) {
    const body = new URLSearchParams({ ...item.fields, token: item.token });
    const headers = { "X-CSRFToken": this.csrf, "Burstein-Retries": "1" };
    const response = await ask(item.address, { method: "POST", body, headers });
    this.csrf = response.headers.get("Burstein-Token") ?? this.csrf;
    const reason = response.ok ? "" : await reasonIn(response);
    const isAnswered = response.ok || FINAL.includes(response.status);
    this.reason = isAnswered ? "" : reason;
    this.isLoggedOut = response.status === 403 && reason !== "";
    if (!isAnswered) return response.status;
    const answer = response.ok ? await response.json() : { refusal: reason || this.gone };
    this.items.splice(this.items.indexOf(item), 1);
    if (answer.refusal) {
      this.refused.push(Object.assign(item, { refusal: answer.refusal }));
      this.#keep(item);
    } else {
      this.dismiss(item);
    }
    this.on.answer(item, answer);
    return response.status;
  }
}
