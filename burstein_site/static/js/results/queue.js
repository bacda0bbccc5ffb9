// The queue of results to send. Each is kept in the browser until it is saved, or its refusal has been dealt with, so
// neither a lost connection nor a reload loses it.
//
// A board has at most one change waiting, which includes the result that the desk last saw on the server. Another key
// press amends that change and keeps its token. The token lets the server recognise a change that arrives twice or
// late, and lets an amendment replace what the same change wrote earlier, even if the desk never got that response.

import { request } from "./request.js";
import { Store } from "./storage.js";

const RETRY_MS = 2000;
const FINAL_STATUSES = [400, 404, 409]; // asking again would get the same answer
const SITE_WIDE_STATUSES = [403, 429, 503]; // every other board would get the same, for now

const newToken = () => crypto.getRandomValues(new Uint32Array(4)).reduce((all, part) => all + part.toString(36), "");

// An item stored by version 0.1.0 has no `event`, so its event is taken from its URL.
export const slugOf = (address) => new URL(address, location.href).pathname.split("/")[2];
const eventOf = (item) => item.event ?? slugOf(item.address);

// A restored backup can give a board's id to another game, so items are matched by players too. Those of 0.1.0 have
// none.
export const isFor = (item, players) => (item.fields.players ?? players) === players;

// Texts for notices that are shown outside the items' own event.
export const eventsOf = (items) => [...new Set(items.map(eventOf))].join(", ");
export const refusalOf = (item, { withEvent }) =>
  `${withEvent ? `${eventOf(item)}, ` : ""}${item.name}, ${item.label}: ${item.refusal}`;

export class ResultQueue {
  #busy = false;
  #retry = 0;
  #failed; // the tokens of the items that an attempt failed to save
  items = []; // waiting
  refused = [];
  reason = ""; // why the server cannot take results just now, if it said
  isLoggedOut = false;

  // `on.answer(item, { board, revision, refusal, onlyChange })` is called for each result. `on.afterAttempt()` is called
  // after each attempt, and after a change by another tab.
  constructor({ outbox: prefix, csrf, gone }, on) {
    Object.assign(this, { csrf, gone, on, store: new Store(prefix) });
    this.#read();
    this.#failed = new Set(this.items.map((item) => item.token));
    if (csrf) window.addEventListener("online", () => this.send());
    window.addEventListener("storage", ({ key }) => {
      if (key !== null && !key.startsWith(prefix)) return;
      this.#read();
      this.#planRetry(); // The other tab sends its own, unless it is closed first.
      on.afterAttempt();
    });
  }

  hasFailed(item) {
    return this.#failed.has(item.token);
  }

  // Queues an item, and drops the board's refusal and its waiting slip check. If a result is already waiting for the
  // board, a new result amends it.
  add(item) {
    this.#read();
    const isSameBoard = (other) => other.address === item.address && isFor(other, item.fields.players);
    const earlier = !item.fields.slip && this.items.find((other) => isSameBoard(other) && !other.fields.slip);
    const order = Math.max(Date.now(), (this.items.at(-1)?.order ?? 0) + 1);
    const added = { ...item, order, token: newToken(), amended: 0 };
    if (earlier) {
      const { shown, shown_until } = earlier.fields;
      Object.assign(added, { token: earlier.token, amended: (earlier.amended ?? 0) + 1 });
      added.fields = { ...item.fields, shown, shown_until };
    }
    if (this.items.some((other) => this.hasFailed(other))) this.#failed.add(added.token);
    this.store.put(added);
    this.dismiss(...this.refused.filter(isSameBoard), ...this.#slipsOf(item));
    this.send();
  }

  dismiss(...items) {
    for (const item of items) this.store.remove(item);
    this.#read();
  }

  // Drops the refusals whose boards have since got the result that was refused. To find out, it posts each result as
  // replacing itself: that changes nothing, and is refused unless the board has that result.
  async dismissAgreed(refused) {
    for (const item of refused) {
      const { result, players, until = "" } = item.fields;
      const answer = await this.#post(item.address, { result, players, until, shown: result, shown_until: until });
      if (answer?.ok && !answer.content.refusal) this.dismiss(item);
    }
    if (refused.length) this.on.afterAttempt();
  }

  async send() {
    if (this.#busy) return;
    this.#busy = true;
    clearTimeout(this.#retry);
    this.#read();
    // A board's items are sent in order, so its slip check follows its result. A board that fails does not block the
    // others.
    const failedAddresses = new Set();
    try {
      for (let item; (item = this.items.find((each) => !failedAddresses.has(each.address))); ) {
        const answer = await this.#post(item.address, { ...item.fields, token: item.token, amended: item.amended });
        const isFinal = answer?.ok || FINAL_STATUSES.includes(answer?.status);
        this.reason = (!isFinal && answer?.reason) || "";
        this.isLoggedOut = answer?.status === 403 && this.reason !== "";
        if (!answer || SITE_WIDE_STATUSES.includes(answer.status)) break;
        if (isFinal) this.#handleResponse(item, answer);
        else failedAddresses.add(item.address);
      }
    } finally {
      this.#failed = new Set(this.items.map((item) => item.token));
      this.#busy = false;
      this.#planRetry();
    }
    this.on.afterAttempt();
  }

  #read() {
    const all = this.store.read();
    this.items = all.filter((item) => !item.refusal);
    this.refused = all.filter((item) => item.refusal);
  }

  #slipsOf({ address }) {
    return this.items.filter((item) => item.address === address && item.fields.slip);
  }

  #planRetry() {
    clearTimeout(this.#retry);
    if (this.items.length && this.csrf) this.#retry = setTimeout(() => this.send(), RETRY_MS);
  }

  async #post(address, fields) {
    const body = new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));
    const answer = await request(address, { method: "POST", body, headers: { "X-CSRFToken": this.csrf, "Burstein-Retries": "1" } });
    this.csrf = answer?.headers.get("Burstein-Token") ?? this.csrf;
    return answer;
  }

  #handleResponse(item, { content, reason }) {
    const { board, revision, refusal, only_change: onlyChange } = content ?? { refusal: this.gone.replace("{reason}", () => reason).trim() };
    this.#read();
    // Ignore a refusal if a later key press has amended the change, or another tab has dealt with it.
    const stillApplies = Boolean(refusal) && this.items.some((other) => other.key === item.key);
    if (stillApplies) {
      this.dismiss(...this.#slipsOf(item).filter((slip) => slip.key !== item.key));
      this.store.put({ ...item, refusal, met: board, revision });
      this.#read();
    } else if (!refusal) {
      this.dismiss(item);
    }
    this.on.answer(item, { board, revision, refusal: stillApplies ? refusal : "", onlyChange });
  }
}
