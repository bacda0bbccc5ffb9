// A round's page: which boards show, and which of them has the cursor. square.js has the same methods.

import { fold } from "../names.js";
import { message } from "./board.js";

export class Cursor {
  #last = null;
  box = document.getElementById("find-board");
  found = document.getElementById("found");
  filter = document.getElementById("only-playing");
  pass = document.getElementById("second-pass");

  constructor(boards, table) {
    Object.assign(this, { boards, table });
    this.box.addEventListener("input", () => this.refilter());
    this.box.addEventListener("keydown", (event) => this.#onSearchKey(event));
    for (const toggle of [this.filter, this.pass]) toggle.addEventListener("click", () => this.#toggleMode(toggle));
    table.addEventListener("focusin", () => (this.#last = this.current));
  }

  get current() {
    return this.boards.find((board) => board.row.contains(document.activeElement));
  }

  get isChecking() {
    return this.pass.ariaPressed === "true";
  }

  #needsInput = (board) => (this.isChecking ? board.awaitsSlip : board.isPlaying);

  begin() {
    const linked = this.boards.find((board) => `#${board.row.id}` === location.hash);
    (linked ?? this.boards.find(this.#needsInput))?.row.focus();
  }

  labelOf(board) {
    return board.number;
  }

  // The result that a key gives, from the one that its button has.
  resultOfKey(result) {
    return result;
  }

  // What a key does that moves the cursor, or that leads to another round.
  actionFor(key, target) {
    const board = this.current;
    const hasFocus = target === board?.row || target === this.found;
    if (key === "/" || (key === "enter" && hasFocus)) return () => this.#find();
    if ((key === "arrowdown" || key === "arrowup") && (board || hasFocus)) return () => this.#step(key === "arrowdown" ? 1 : -1);
    const link = [...document.querySelectorAll(".pager [data-keys]")].find((each) => each.dataset.keys === key);
    return link && (() => link.click());
  }

  paint() {
    const count = (test) => this.boards.filter(test).length;
    document.getElementById("playing-count").textContent = count((board) => board.isPlaying);
    document.getElementById("checked-count").textContent = `${count((b) => b.saved.checked)}/${count((b) => b.hasResult)}`;
  }

  // Shows what a poll brings besides the boards.
  learn({ badge }) {
    document.getElementById("round-state").innerHTML = badge;
  }

  stayOn(board, options) {
    board.row.focus(options);
  }

  // After the last board the cursor leaves the table, so that an extra key press changes nothing.
  moveOn(board, { scroll }) {
    if (this.box.value) this.#clearBox();
    const next = this.boards.slice(this.boards.indexOf(board) + 1).find(this.#needsInput);
    if (next) next.row.hidden = false;
    (next?.row ?? this.found).focus({ preventScroll: !scroll || !next });
    if (scroll && !next) board.row.scrollIntoView({ block: "nearest" });
  }

  #step(by) {
    const shown = this.boards.filter((board) => !board.row.hidden);
    const back = shown.includes(this.#last) ? this.#last : shown[0];
    (this.current ? shown[shown.indexOf(this.current) + by] : back)?.row.focus();
  }

  #find() {
    this.#clearBox();
    this.box.focus();
  }

  goTo(board) {
    this.#clearBox();
    board.row.hidden = false;
    board.row.focus();
  }

  refilter() {
    const typed = fold(this.box.value).trim();
    const words = typed.split(/[\s,]+/).filter(Boolean);
    const onlyPlaying = this.filter.ariaPressed === "true";
    const current = this.current;
    const shows = (board) => {
      if (/^\d+$/.test(typed)) return Number(board.number) === Number(typed);
      if (typed) return board.names.some((name) => words.every((word) => name.includes(word)));
      return !onlyPlaying || board.isPlaying || board === current || board.refusal || board.unsent.length;
    };
    for (const board of this.boards) board.row.hidden = !shows(board);
    this.table.classList.toggle("filtered", onlyPlaying || Boolean(typed));
    const matches = this.boards.filter((board) => !board.row.hidden);
    const hint = typed && matches.length !== 1 ? message(matches.length ? "many" : "noMatch") : "";
    if (this.found.textContent !== hint) this.found.textContent = hint;
    return matches;
  }

  #clearBox() {
    this.box.value = "";
    this.refilter();
  }

  #toggleMode(toggle) {
    const on = toggle.ariaPressed !== "true";
    this.filter.ariaPressed = this.pass.ariaPressed = "false";
    toggle.ariaPressed = String(on);
    this.table.classList.toggle("checking", this.isChecking);
    document.getElementById("pass-hint").hidden = !this.isChecking;
    this.#clearBox();
    this.boards.find(this.#needsInput)?.row.focus();
  }

  #onSearchKey(event) {
    if (!["Enter", "ArrowDown", "Escape", "/"].includes(event.key) || event.isComposing) return;
    event.preventDefault();
    if (event.key === "/" || event.key === "Escape") this.#clearBox();
    if (event.key === "Escape") this.#step(0);
    const matches = this.refilter();
    if (event.key === "ArrowDown") matches[0]?.row.focus();
    // With no single match the cursor stays here, so that the next key cannot land on a wrong board.
    if (event.key === "Enter" && this.box.value && matches.length === 1) this.goTo(matches[0]);
  }
}
