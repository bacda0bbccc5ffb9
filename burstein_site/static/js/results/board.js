// One row of the table: the board as last saved on the server, and what this desk has typed since.

import { fold } from "../names.js";
import { isFor, slugOf } from "./queue.js";
import { notice } from "./notice.js";

export const start = JSON.parse(document.getElementById("round-at-start").textContent);
export const tools = document.getElementById("result-tools");

export const message = (name, values = {}) => tools.dataset[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);

// A congress's page names its sections. Any other belongs to the tournament in its address.
const slugs = tools.dataset.sections?.trim().split(" ") ?? [slugOf(location.href)];
export const isOfThisEvent = (item) => slugs.includes(slugOf(item.address));

export class Board {
  // The saved state from before another desk changed the board under the cursor, if one did.
  unseen = null;
  #warning = null;
  #refusalLine = null;

  constructor(row, saved, resultQueue) {
    Object.assign(this, { row, saved, resultQueue, id: saved.id, playerIds: saved.players, revision: saved.revision ?? start.revision });
    this.number = row.dataset.number ?? row.cells[0].textContent;
    this.place = { round: row.dataset.round, board: this.number, section: row.dataset.section }; // for messages
    this.name = message("boardName", this.place);
    this.form = row.querySelector("form");
    this.buttons = [...row.querySelectorAll("[data-keys]")];
    this.players = [...row.querySelectorAll(".name a")].map((link) => link.textContent);
    this.names = this.players.map(fold);
  }

  owns(item) {
    return item.board === this.id && isFor(item, this.playerIds) && isOfThisEvent(item);
  }

  get unsent() {
    return this.resultQueue.items.filter((item) => this.owns(item));
  }

  // The latest refusal that this row can show and resolve. Any other is shown as a notice of the page.
  get refusal() {
    return this.form && this.resultQueue.refused.findLast((item) => this.owns(item) && item.met);
  }

  // The result and date that the arbiter believes the board has: their own unsent one, or else the saved one.
  get believed() {
    const fields = this.unsent.findLast((item) => !item.fields.slip)?.fields;
    return fields ? { code: fields.result, until: fields.until, label: start.labels[fields.result] } : this.saved;
  }

  get code() {
    return this.believed.code;
  }

  // Whether the board's saved result has become the one that this refused item asked for.
  agreesWith({ fields: { result, until }, revision = 0 }) {
    return this.revision >= revision && this.saved.code === result && (!until || until === this.saved.until);
  }

  get isPlaying() {
    return this.code === start.playing;
  }

  get hasResult() {
    return !this.isPlaying && this.code !== start.postponed;
  }

  get awaitsSlip() {
    return Boolean(this.form) && this.hasResult && !this.saved.checked && !this.refusal && !this.unsent.some((item) => item.fields.slip);
  }

  // Responses can arrive out of order, so the one with the higher revision wins.
  learn(saved, revision) {
    if (revision >= this.revision) Object.assign(this, { saved, revision });
  }

  // Shows the refusal until it is resolved. `choices(board, refusal)` returns its buttons, as `notice` takes them.
  showRefusal(choices) {
    const { refusal } = this;
    const line = refusal ? notice("fault", refusal.refusal, ...choices(this, refusal)) : null;
    if (line) Object.assign(line, { role: "alert", itemKey: refusal.key });
    if (line?.itemKey === this.#refusalLine?.itemKey) return;
    this.#refusalLine?.remove();
    this.#refusalLine = line && this.row.cells[2].appendChild(line);
  }

  paint() {
    const { row, saved } = this;
    const last = this.unsent.at(-1);
    for (const button of this.buttons) {
      button.ariaPressed = String(button.value === saved.code && this.code === saved.code);
      button.classList.toggle("chosen", button.value === last?.fields.result);
    }
    const { label } = saved;
    const hasFailed = Boolean(last) && this.resultQueue.hasFailed(last);
    const inWords = row.querySelector("[data-result]");
    inWords?.replaceChildren(label);
    row.querySelector("[data-note]").textContent = inWords && saved.note === label ? "" : saved.note;
    row.classList.toggle("checked", saved.checked);
    row.classList.toggle("sending", Boolean(last));
    row.classList.toggle("unsaved", hasFailed);
    row.classList.toggle("refused", Boolean(this.refusal));
    const warning = hasFailed ? message("unsaved", { result: start.labels[last.fields.result] }) : "";
    if (warning === (this.#warning?.textContent ?? "")) return;
    this.#warning?.remove();
    this.#warning = warning ? row.cells[2].appendChild(notice("fault", warning)) : null;
  }
}
