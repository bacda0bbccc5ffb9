// One key per board. The cursor moves on at once, while the results queue up and are sent in order.

import { Board, say, start, tools } from "./results/board.js";
import { Cursor } from "./results/cursor.js";
import { Outbox } from "./results/outbox.js";
import { remark } from "./results/remark.js";
import { watch } from "./results/watch.js";

// Rows are taken away only after such a pause, so that none slides under a thumb or loses a key.
const PAUSE_MS = 2500;
const UNDO_MS = 15000;

const table = document.querySelector("table.entering");
const more = document.getElementById("more");
const until = document.getElementById("more-until");
const news = document.getElementById("result-news");

const outbox = new Outbox(tools.dataset, { answer, rest });
const boards = start.boards.map((saved) => new Board(table.querySelector(`[data-board="${saved.id}"]`), saved, outbox));
const byId = new Map(boards.map((board) => [board.id, board]));
const cursor = new Cursor(boards, table);
const look = watch(tools.dataset.changes, start.revision, { news: learn, tick });

const notices = new Map();
let lastTouch = 0;
let leftAt = -Infinity;
let moveTo = null; // where to go, once this page no longer shows the round as it is
let isMoving = false;
let asked = null; // the board in the dialog, with what it showed as that opened

function announce(name, kind, text, ...choices) {
  const line = text ? remark(`notice ${kind}`, text, ...choices) : null;
  if (line?.textContent === notices.get(name)?.textContent) return;
  notices.get(name)?.remove();
  notices.set(name, line && news.appendChild(line));
}

function paint(changed) {
  for (const board of changed) board.paint();
  const count = (test) => boards.filter(test).length;
  document.getElementById("playing-count").textContent = count((board) => board.isPlaying);
  document.getElementById("checked-count").textContent = `${count((b) => b.saved.checked)}/${count((b) => b.hasResult)}`;
  const unsaved = outbox.items.filter((item) => item.failed).length;
  const ways = outbox.isLoggedOut ? [[say("logIn"), reload]] : [];
  announce("unsaved", "error", unsaved && `${say("unsavedCount", { count: unsaved })} ${outbox.reason}`, ...ways);
  const refused = boards.filter((board) => board.refusal);
  const links = refused.map((board) => [board.number, () => cursor.goTo(board)]);
  announce("refused", "error", refused.length && say("attention"), ...links);
}

// The site asks for the log-in, and then comes back here.
function reload() {
  isMoving = true;
  location.reload();
}

function dropRefusals(board) {
  board.refuse(null);
  for (const item of outbox.refused.filter((each) => each.board === board.id)) dismiss(item);
}

function dismiss(item) {
  outbox.dismiss(item);
  announce(item.token);
}

function announceRefused(item) {
  announce(item.token, "error lost", `${item.name}, ${item.label}: ${item.refusal}`, [say("dismiss"), () => dismiss(item)]);
}

function queue(board, fields) {
  dropRefusals(board);
  board.unseen = null;
  const name = say("boardName", { board: board.number });
  outbox.add({ board: board.id, name, label: start.labels[fields.result], address: board.form.action, fields });
  paint([board]);
}

function enter(board, result, { day = board.saved.until, shown = board.unseen ?? board.code } = {}) {
  const dayBefore = board.saved.until;
  queue(board, { result, shown, until: result === start.postponed ? day : "" });
  if (shown === result || shown === start.playing) return;
  const undo = () => {
    announce("changed");
    queue(board, { result: shown, shown: result, until: dayBefore });
    cursor.goTo(board);
  };
  const words = { board: board.number, before: start.labels[shown], after: start.labels[result] };
  announce("changed", "warning", say("changed", words), [say("undo"), undo]);
  const line = notices.get("changed");
  setTimeout(() => notices.get("changed") === line && announce("changed"), UNDO_MS);
}

function choose(board, result, { scroll, ...details }) {
  const isFinal = result !== start.playing && result !== start.postponed;
  if (cursor.isChecking && isFinal) queue(board, { result, slip: "yes" });
  else enter(board, result, details);
  if (result === start.playing) board.row.focus({ preventScroll: true });
  else cursor.moveOn(board, { scroll });
}

function answer(item, { board: saved, revision, refusal }) {
  const board = byId.get(item.board);
  const { result, slip, until: day } = item.fields;
  const label = start.labels[result];
  if (saved) board?.learn(saved, revision);
  if (refusal && !slip) announce("changed");
  if (refusal && saved && board?.form) {
    const insist = () => {
      enter(board, result, { day, shown: saved.code });
      if (slip) queue(board, { result, slip });
      cursor.moveOn(board, { scroll: false });
    };
    const leave = () => {
      dropRefusals(board);
      board.row.focus();
      paint([board]);
    };
    board.refuse(remark("fault", refusal, [say("insist", { result: label }), insist], [say("leave"), leave]));
  } else if (refusal) {
    announceRefused(item); // Its row is on another page, or about to go.
  }
  paint(board ? [board] : []);
}

function rest() {
  paint(boards);
  if (!outbox.items.length) look();
}

function learn({ revision, layout, gone, badge, boards: states = [] }) {
  const current = cursor.current;
  const before = current?.code;
  for (const saved of states) byId.get(saved.id)?.learn(saved, revision);
  // Whoever types from a slip is not watching the row, so their key must not overwrite this unawares.
  if (current && current.code !== before) current.unseen ??= before;
  paint(boards);
  moveTo = gone ? tools.dataset.desk : layout !== start.layout ? location.pathname : null;
  announce("relaid", "warning", moveTo && say("relaid"));
  if (gone) return;
  document.getElementById("round-state").innerHTML = badge;
  htmx.trigger(document.body, "desk-changed");
}

function tick(problem) {
  announce("offline", "warning", problem !== null && !outbox.items.length && (problem || say("offline")));
  const now = performance.now();
  if (now - lastTouch < PAUSE_MS || more.open) return;
  cursor.refilter();
  // A reload must not cut short a click that is leaving the page, or wipe a refusal that is still unread.
  if (!moveTo || problem !== null || now - leftAt < 4 * PAUSE_MS || news.querySelector(".error")) return;
  isMoving = true;
  if (moveTo === location.pathname) location.reload();
  else location.assign(moveTo);
}

function askMore(board) {
  asked = { board, shown: board.unseen ?? board.code };
  document.getElementById("more-title").textContent = say("boardName", { board: board.number });
  document.getElementById("more-players").textContent = board.players.join(" – ");
  const correct = document.getElementById("more-correct");
  correct.href = board.row.dataset.correction ?? "";
  correct.hidden = !board.hasResult || !board.row.dataset.correction;
  until.value = board.saved.until;
  more.showModal();
}

const pressed = (buttons, key) => [...buttons].find((button) => button.dataset.keys.split(" ").includes(key));

more.addEventListener("submit", (event) => {
  event.preventDefault();
  more.close();
  const result = event.submitter.value;
  if (result) choose(asked.board, result, { scroll: true, day: until.value, shown: asked.shown });
});

table.addEventListener("submit", (event) => {
  event.preventDefault();
  choose(boards.find((board) => board.form === event.target), event.submitter.value, { scroll: false });
});

table.addEventListener("click", (event) => {
  if (event.target.matches("[data-more]")) askMore(boards.find((board) => board.form === event.target.form));
});

table.addEventListener("focusout", (event) => {
  const board = boards.find((each) => each.row.contains(event.target));
  if (board && event.relatedTarget && !board.row.contains(event.relatedTarget)) board.unseen = null;
});

document.addEventListener("keydown", (event) => {
  lastTouch = performance.now();
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  if (event.target.matches("input, select, textarea")) return;
  const key = event.key.toLowerCase();
  const board = cursor.current;
  const isAtWork = event.target === board?.row || event.target === cursor.found;
  const extra = { p: start.postponed, delete: start.playing, backspace: start.playing };
  const result = board?.form && (pressed(board.buttons, key)?.value ?? extra[key]);
  let action = null;
  if (more.open) {
    const button = pressed(more.querySelectorAll("[data-keys]"), key);
    action = button && (() => button.click());
  } else if (key === "/" || (key === "enter" && isAtWork)) {
    action = () => cursor.find();
  } else if ((key === "arrowdown" || key === "arrowup") && (board || isAtWork)) {
    action = () => cursor.step(key === "arrowdown" ? 1 : -1);
  } else if (board?.form && key === "m") {
    action = () => askMore(board);
  } else if (result) {
    action = () => choose(board, result, { scroll: true });
  }
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("arrow")) action();
});

for (const name of ["pointerdown", "wheel"]) {
  document.addEventListener(name, () => (lastTouch = performance.now()), { passive: true });
}

window.addEventListener("beforeunload", (event) => {
  leftAt = performance.now();
  if (outbox.items.length && !isMoving) event.preventDefault();
});

paint(boards);
cursor.begin();
outbox.refused.forEach(announceRefused);
if (outbox.items.length) outbox.send();
