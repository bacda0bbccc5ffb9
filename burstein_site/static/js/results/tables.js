// A congress's results by table: a number and Enter choose a game, and after its result the cursor is back in the box.
// It has the same methods as cursor.js.

import { fold } from "../names.js";
import { message, start } from "./board.js";

export class TableCursor {
  isChecking = false;
  box = document.getElementById("find-board");
  found = document.getElementById("found");
  #lastLine = document.getElementById("last-entered");
  #last = null;
  #enteredHere = new Map(); // the result that this page gave each board

  constructor(boards, table) {
    this.boards = boards.toSorted((one, other) => one.row.rowIndex - other.row.rowIndex);
    this.table = table;
    this.box.addEventListener("input", () => this.refilter());
    this.box.addEventListener("keydown", (event) => this.#onBoxKey(event));
    table.addEventListener("focusin", ({ target }) => target === this.current?.row && this.#guard(this.current));
  }

  get current() {
    return this.boards.find((board) => board.row.contains(document.activeElement));
  }

  begin() {
    this.#backToBox();
  }

  labelOf(board) {
    return board.name;
  }

  resultOfKey(result) {
    return result;
  }

  actionFor(key) {
    const board = this.current;
    if (key === "/" || key === "escape") return () => this.#backToBox();
    if (board && (key === "arrowdown" || key === "arrowup")) return () => this.#step(board, key === "arrowdown" ? 1 : -1);
    // A number that was begun outside the box, or on a game that was not wanted, must not end as a result.
    return /^\d$/.test(key) ? () => this.#backToBox(key) : null;
  }

  paint() {
    const open = this.boards.filter((board) => board.isPlaying).length;
    document.getElementById("playing-count").textContent = open;
    document.getElementById("none-open").hidden = open > 0;
    const board = this.#last;
    const text = board && !board.refusal ? `${board.name}: ${board.players.join(" – ")}, ${board.believed.label}` : "";
    if (this.#lastLine.textContent !== text) this.#lastLine.textContent = text;
  }

  learn() {}

  stayOn(board) {
    this.moveOn(board, { scroll: true });
  }

  // After a click in the list its rows stay as they are for a moment, so that the next click does not go astray.
  moveOn(board, { scroll }) {
    this.#last = board;
    if (board.unsent.length) this.#enteredHere.set(board, board.code);
    if (scroll || this.box.value) this.#backToBox();
    else this.found.focus({ preventScroll: true });
    this.paint();
  }

  goTo(board) {
    this.box.value = board.number;
    this.refilter();
    board.row.focus();
  }

  refilter() {
    const typed = fold(this.box.value).trim();
    const words = typed.split(/[\s,]+/).filter(Boolean);
    const { current } = this;
    const shows = (board) => {
      if (/^\d+$/.test(typed)) return Number(board.number) === Number(typed);
      if (typed) return board.names.some((name) => words.every((word) => name.includes(word)));
      return board.isPlaying || board === current || board.refusal || board.unsent.length;
    };
    for (const board of this.boards) board.row.hidden = !shows(board);
    const matches = this.#shown;
    this.table.parentElement.hidden = !matches.length;
    const hint = typed && matches.length !== 1 ? message(matches.length ? "many" : "noMatch") : "";
    if (this.found.textContent !== hint) this.found.textContent = hint;
    return matches;
  }

  get #shown() {
    return this.boards.filter((board) => !board.row.hidden);
  }

  // Someone typing from slips does not look whether the table has a result. So a key is sent as if it had none, and
  // the server refuses a different one, unless this page entered that or has already shown the refusal.
  #guard(board) {
    if (!board.hasResult || board.refusal || this.#enteredHere.get(board) === board.code) return;
    board.unseen ??= { code: start.playing, until: "", label: start.labels[start.playing] };
  }

  #step(board, by) {
    const shown = this.#shown;
    (shown[shown.indexOf(board) + by]?.row ?? (by < 0 ? this.box : board.row)).focus();
  }

  #backToBox(typed = "") {
    this.box.value = typed;
    this.box.focus();
    this.refilter();
  }

  #onBoxKey(event) {
    if (!["Enter", "ArrowDown", "Escape", "/"].includes(event.key) || event.isComposing) return;
    event.preventDefault();
    if (event.key === "Escape" || event.key === "/") return this.#backToBox();
    const matches = this.refilter();
    // With no single match the cursor stays here, so that the next key cannot land on a wrong game.
    if (event.key === "ArrowDown" || (this.box.value && matches.length === 1)) matches[0]?.row.focus();
  }
}
