// Results on their way to the server. Each is kept in the browser until it is answered, so neither a lost
// connection nor a reload loses it. Its token lets the server tell when it arrives twice.

const PATIENCE_MS = 8000;
const RETRY_MS = 2000;
const FINAL = [400, 404, 409]; // asking again would get the same answer

export const ask = (address, options = {}) =>
  fetch(address, { ...options, headers: { "HX-Request": "true", ...options.headers }, signal: AbortSignal.timeout(PATIENCE_MS) });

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

  // `on.answer(item, { board, revision, refusal })` for each result, and `on.rest()` after each attempt.
  constructor(prefix, csrf, on) {
    Object.assign(this, { prefix, csrf, on });
    // A key for each result, so that two tabs never write over each other's.
    const kept = withStorage((s) => Object.keys(s).filter((key) => key.startsWith(prefix)).map((key) => JSON.parse(s[key])));
    this.items = (kept ?? []).map((item) => ({ ...item, failed: true })).sort((a, b) => a.order - b.order);
    window.addEventListener("online", () => this.send());
  }

  // `item` has the board's id, its name, the address and the fields to post.
  add(item) {
    const token = crypto.getRandomValues(new Uint32Array(4)).reduce((all, part) => all + part.toString(36), "");
    const order = Math.max(Date.now(), (this.items.at(-1)?.order ?? 0) + 1);
    const kept = { ...item, token, order };
    withStorage((s) => s.setItem(this.prefix + token, JSON.stringify(kept)));
    this.items.push({ ...kept, failed: this.items.some((other) => other.failed) });
    this.send();
  }

  async send() {
    if (this.#busy) return;
    this.#busy = true;
    clearTimeout(this.#retry);
    // One board's results stay in order, but a board that fails holds up no other.
    const stuck = new Set();
    try {
      for (let item; (item = this.items.find((each) => !stuck.has(each.board))); ) {
        if (!(await this.#deliver(item))) stuck.add(item.board);
      }
    } catch {
      this.reason = "";
    }
    for (const item of this.items) item.failed = true;
    if (this.items.length) this.#retry = setTimeout(() => this.send(), RETRY_MS);
    this.#busy = false;
    this.on.rest();
  }

  async #deliver(item) {
    const body = new URLSearchParams({ ...item.fields, token: item.token });
    const response = await ask(item.address, { method: "POST", body, headers: { "X-CSRFToken": this.csrf } });
    this.reason = response.ok ? "" : await reasonIn(response);
    if (!response.ok && !FINAL.includes(response.status)) return false;
    const answer = response.ok ? await response.json() : { refusal: this.reason || response.statusText || `${response.status}` };
    this.items.splice(this.items.indexOf(item), 1);
    withStorage((s) => s.removeItem(this.prefix + item.token));
    this.on.answer(item, answer);
    return true;
  }
}
