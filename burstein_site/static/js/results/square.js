// The square table: which cell has the cursor, and so which game shows below it. cursor.js has the same methods.
//
// A game has two buttons, one in each player's row. A key gives the result of the row's player, so that the cell shows
// what was typed.

import { fold } from "../names.js";
import { message } from "./board.js";

const STEPS = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };

const isBlack = (button) => button.classList.contains("black");
const rowOf = (button) => button.closest("tr");
const nameOf = (row) => row.cells[1].textContent;
const buttonsIn = (node) => [...node.querySelectorAll("button")];

export class SquareCursor {
  #chosen = null; // a button
  #buttons = new Map(); // by board
  #boards = new Map(); // by button
  #signs = JSON.parse(document.getElementById("result-signs").textContent);
  box = document.getElementById("find-board");
  found = document.getElementById("found");
  isChecking = false;

  constructor(boards, table, square) {
    Object.assign(this, { table, square, rows: [...square.tBodies[0].rows] });
    for (const board of boards) {
      const buttons = [...square.querySelectorAll(`[data-game="${board.id}"]`)];
      this.#buttons.set(board, buttons);
      for (const button of buttons) this.#boards.set(button, board);
    }
    // Safari does not focus a button that is clicked.
    square.addEventListener("click", ({ target }) => this.#moveTo(target.closest("button")));
    square.addEventListener("focusin", ({ target }) => this.#boards.has(target) && this.#choose(target));
    this.box.addEventListener("keydown", (event) => this.#onSearchKey(event));
    this.box.addEventListener("input", () => (this.found.textContent = ""));
  }

  get current() {
    const hasFocus = document.activeElement === this.#chosen || this.table.contains(document.activeElement);
    return hasFocus ? this.#boards.get(this.#chosen) : undefined;
  }

  // No cell is chosen at first, so that a key typed just after a reload changes nothing.
  begin() {
    this.#firstOpen(buttonsIn(this.square)).tabIndex = 0;
    this.square.focus({ preventScroll: true });
  }

  labelOf(board) {
    return board.name;
  }

  resultOfKey(result) {
    const [white, black, ...rest] = result.split(":");
    return isBlack(this.#chosen) ? [black, white, ...rest].join(":") : result;
  }

  actionFor(key, target) {
    if (key === "/") return () => this.box.select();
    if (!(key in STEPS) || !(this.square.contains(target) || this.table.contains(target))) return null;
    return () => this.#moveTo(this.#chosen ? this.#neighbour(...STEPS[key]) : this.square.querySelector("[tabindex='0']"));
  }

  paint(boards) {
    for (const board of boards) {
      const results = board.code.split(":");
      const label = `${board.name}, ${board.players.join(" – ")}: ${board.believed.label}`;
      for (const button of this.#buttons.get(board)) {
        const sign = this.#signs[results[Number(isBlack(button))]];
        if (button.textContent !== sign) button.textContent = sign;
        if (button.title !== label) button.title = button.ariaLabel = label;
        for (const state of ["sending", "unsaved", "refused"]) button.classList.toggle(state, board.row.classList.contains(state));
      }
    }
  }

  learn({ points }) {
    for (const row of this.rows) row.querySelector("[data-points]").textContent = points[row.dataset.entry] ?? "";
  }

  stayOn(board, options) {
    const buttons = this.#buttons.get(board);
    (buttons.includes(this.#chosen) ? this.#chosen : buttons.find((button) => !isBlack(button))).focus(options);
  }

  // Games come in no order here, so the cursor stays.
  moveOn(board) {
    this.stayOn(board, { preventScroll: true });
  }

  goTo(board) {
    this.stayOn(board);
  }

  refilter() {}

  // The game below the table may cover a cell that the browser takes to be in view.
  #moveTo(element) {
    element?.focus({ preventScroll: true });
    element?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #choose(button) {
    const [before, board] = [this.#boards.get(this.#chosen), this.#boards.get(button)];
    if (before && before !== board) {
      before.row.hidden = true;
      before.unseen = null;
    }
    board.row.hidden = false;
    this.#chosen = button;
    this.square.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    button.tabIndex = 0;
    const column = button.closest("td").cellIndex;
    for (const marked of this.square.querySelectorAll(".marked, .chosen")) marked.classList.remove("marked", "chosen");
    const opponent = this.#buttons.get(board).find((other) => other !== button);
    for (const each of [rowOf(button).cells[1], this.square.tHead.rows[0].cells[column], opponent]) each?.classList.add("marked");
    button.classList.add("chosen");
    const keys = document.getElementById("whose-keys");
    const whose = keys.querySelector("[data-text]");
    whose.textContent = whose.dataset.text.replace("{name}", () => nameOf(rowOf(button)));
    keys.hidden = false;
    document.getElementById("no-game").hidden = true;
  }

  // The next game along the row, or the same cycle's in the next row that has one.
  #neighbour(down, across) {
    const chosen = this.#chosen;
    const inRow = buttonsIn(rowOf(chosen));
    if (across) return inRow[inRow.indexOf(chosen) + across];
    const cell = chosen.closest("td");
    const cycle = buttonsIn(cell).indexOf(chosen);
    for (let index = this.rows.indexOf(rowOf(chosen)) + down; this.rows[index]; index += down) {
      const games = buttonsIn(this.rows[index].cells[cell.cellIndex]);
      if (games.length) return games[cycle] ?? games.at(-1);
    }
    return null;
  }

  #firstOpen(buttons) {
    return buttons.find((button) => !this.#boards.get(button).hasResult) ?? buttons[0];
  }

  // "3 7" or "berg ek" leads to the two players' first game with no result, in the row of the first.
  #onSearchKey(event) {
    if (!["Enter", "Escape"].includes(event.key) || event.isComposing) return;
    event.preventDefault();
    const cells = event.key === "Enter" ? this.#cellsFor(fold(this.box.value).split(/[\s,–-]+/).filter(Boolean)) : [];
    // With no single match the cursor stays here, so that the next key cannot land on a wrong game.
    if (event.key === "Enter" && cells?.length !== 1) {
      this.found.textContent = message(cells?.length === 0 ? "noMatch" : "many");
      return;
    }
    this.box.value = this.found.textContent = "";
    this.#moveTo(cells.length ? this.#firstOpen(cells[0]) : (this.#chosen ?? this.square));
  }

  // The buttons of each cell whose row fits the first word and whose column the second. Null unless there are two words.
  #cellsFor(words) {
    if (words.length !== 2) return null;
    const fits = (row, word) => (/^\d+$/.test(word) ? Number(row.cells[0].textContent) === Number(word) : fold(nameOf(row)).includes(word));
    const [own, opponents] = words.map((word) => this.rows.filter((row) => fits(row, word)));
    const cells = own.flatMap((row) => opponents.map((other) => buttonsIn(row.cells[this.rows.indexOf(other) + 2])));
    return cells.filter((buttons) => buttons.length);
  }
}
