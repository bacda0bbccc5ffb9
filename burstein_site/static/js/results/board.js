// One row of the table: what the server last said of it, and what this desk has typed since.

import { remark } from "./remark.js";

export const start = JSON.parse(document.getElementById("round-at-start").textContent);
export const tools = document.getElementById("result-tools");

export const say = (name, values = {}) => tools.dataset[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);

const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae" };
export const fold = (text) =>
  text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/[øłđıßæ]/g, (letter) => PLAIN_LETTERS[letter]);

export class Board {
  refusal = null; // a remark that stays until the board is dealt with
  unseen = null; // what the row showed before another desk changed it under the cursor
  #warning = null;

  constructor(row, saved, outbox) {
    Object.assign(this, { row, saved, outbox, id: saved.id, revision: start.revision });
    this.number = row.cells[0].textContent;
    this.form = row.querySelector("form");
    this.buttons = [...row.querySelectorAll("[data-keys]")];
    this.players = [...row.querySelectorAll(".name a")].map((link) => link.textContent);
    this.names = this.players.map(fold);
  }

  get unsent() {
    return this.outbox.items.filter((item) => item.board === this.id);
  }

  get code() {
    return this.unsent.findLast((item) => !item.fields.slip)?.fields.result ?? this.saved.code;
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

  // Answers can overtake each other, so the one with the higher revision stands.
  learn(saved, revision) {
    if (revision >= this.revision) Object.assign(this, { saved, revision });
  }

  refuse(line) {
    this.refusal?.remove();
    this.refusal = line;
    if (!line) return;
    line.role = "alert";
    this.row.cells[2].append(line);
  }

  paint() {
    const { row, saved } = this;
    const last = this.unsent.at(-1);
    for (const button of this.buttons) {
      button.ariaPressed = String(button.value === saved.code && this.code === saved.code);
      button.classList.toggle("chosen", button.value === last?.fields.result);
    }
    const label = start.labels[saved.code];
    row.querySelector("[data-result]")?.replaceChildren(label);
    row.querySelector("[data-note]").textContent = this.form || saved.note !== label ? saved.note : "";
    row.classList.toggle("checked", saved.checked);
    row.classList.toggle("sending", Boolean(last));
    row.classList.toggle("unsaved", Boolean(last?.failed));
    row.classList.toggle("refused", Boolean(this.refusal));
    const warning = last?.failed ? say("unsaved", { result: start.labels[last.fields.result] }) : "";
    if (warning === (this.#warning?.textContent ?? "")) return;
    this.#warning?.remove();
    this.#warning = warning ? row.cells[2].appendChild(remark("fault", warning)) : null;
  }
}
