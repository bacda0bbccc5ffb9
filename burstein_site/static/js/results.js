// Entering results, with one key per board, on a round's page, the square table or a congress's tables. The cursor
// moves on at once, while the results are queued and sent.

import { Board, isOfThisEvent, message, start, tools } from "./results/board.js";
import { Cursor } from "./results/cursor.js";
import { eventsOf, ResultQueue, refusalOf } from "./results/queue.js";
import { shortcutOf } from "./results/keys.js";
import { notice } from "./results/notice.js";
import { startPolling } from "./results/polling.js";
import { SquareCursor } from "./results/square.js";
import { TableCursor } from "./results/tables.js";

// Rows are hidden, or the page reloaded, only after this long without input, so that no tap or key goes astray.
const PAUSE_MS = 2500;
const UNDO_MS = 15000;

const table = document.querySelector("table.entering");
const more = document.getElementById("more");
const until = document.getElementById("more-until");
const noticeArea = document.getElementById("result-news");

const resultQueue = new ResultQueue(tools.dataset, { answer, afterAttempt });
const boards = start.boards.map((saved) => new Board(table.querySelector(`[data-board="${saved.id}"]`), saved, resultQueue));
const byId = new Map(boards.map((board) => [board.id, board]));
const square = document.getElementById("square");
const cursor = square ? new SquareCursor(boards, table, square) : new (table.id === "by-table" ? TableCursor : Cursor)(boards, table);
const polling = startPolling(tools.dataset.changes, start.revision, { changed: applyChanges, tick });

const notices = new Map();
let lastInputAt = 0;
let leftAt = -Infinity;
let nextUrl = null; // the URL to load, once this page's boards are out of date
let isNavigating = false;
let isUpToDate = false; // by the answer to the last save, so that no poll need follow it
let dialogBoard = null; // the board in the dialog
let undoableBoard = null; // the board whose change can be undone
let refusedElsewhere = []; // the keys of refusals shown as notices, since no row can show them

function announce(name, kind, text, ...choices) {
  const line = text ? notice(`notice ${kind}`, text, ...choices) : null;
  if (line?.textContent === notices.get(name)?.textContent) return;
  notices.get(name)?.remove();
  notices.set(name, line && noticeArea.appendChild(line));
}

function paint(changedBoards) {
  const obsolete = resultQueue.refused.filter((item) => boards.some((board) => board.owns(item) && board.agreesWith(item)));
  if (obsolete.length) resultQueue.dismiss(...obsolete);
  const painted = obsolete.length ? boards : changedBoards;
  for (const board of painted) {
    board.paint();
    board.showRefusal(refusalButtons);
  }
  cursor.paint(painted);
  announceUnsaved();
  announceRefused();
}

function announceUnsaved() {
  const unsaved = resultQueue.items.filter((item) => resultQueue.hasFailed(item));
  const count = unsaved.every(isOfThisEvent) ? unsaved.length : `${unsaved.length} (${eventsOf(unsaved)})`;
  const actions = resultQueue.isLoggedOut ? [[message("logIn"), reload]] : [];
  announce("unsaved", "error", unsaved.length && `${message("unsavedCount", { count })} ${resultQueue.reason}`, ...actions);
}

function announceRefused() {
  const refused = boards.filter((board) => board.refusal);
  const links = refused.map((board) => [cursor.labelOf(board), () => cursor.goTo(board)]);
  announce("refused", "error", refused.length && message("attention"), ...links);
  if (refused.includes(undoableBoard)) announce("changed");
  const others = resultQueue.refused.filter((item) => !refused.some((board) => board.refusal === item));
  for (const key of refusedElsewhere) if (!others.some((item) => item.key === key)) announce(key);
  refusedElsewhere = others.map((item) => item.key);
  for (const item of others) {
    const text = refusalOf(item, { withEvent: !isOfThisEvent(item) });
    announce(item.key, "error lost", text, [message("dismiss"), () => dismiss(item)]);
  }
}

// Reloading leads to the log-in page, which then redirects back here.
function reload() {
  isNavigating = true;
  location.reload();
}

function dismiss(item) {
  resultQueue.dismiss(item);
  paint(boards);
}

function queue(board, fields) {
  board.unseen = null;
  const name = `${board.name}, ${board.players.join(" – ")}`;
  const label = start.labels[fields.result];
  const about = { board: board.id, event: board.row.dataset.event ?? tools.dataset.event, name, label, address: board.form.action };
  resultQueue.add({ ...about, fields: { ...fields, players: board.playerIds } });
  paint([board]);
}

// `shown` is the server's result that this one replaces. If the board has a change waiting, the queue keeps that one's.
function change(board, { code, until }, shown) {
  if (board === undoableBoard) announce("changed");
  queue(board, { result: code, until, shown: shown.code, shown_until: shown.until });
}

function enter(board, code, { day = (board.unseen ?? board.believed).until, shown = board.unseen ?? board.saved } = {}) {
  const before = board.unsent.some((item) => !item.fields.slip) ? board.believed : shown;
  const after = { code, until: code === start.postponed ? day : "" };
  change(board, after, shown);
  if (before.code === code || before.code === start.playing) return;
  const undo = () => {
    change(board, before, after);
    cursor.goTo(board);
  };
  const values = { ...board.place, before: before.label, after: start.labels[code] };
  const actions = before.code in start.labels ? [[message("undo"), undo]] : []; // No key gives some imported results.
  announce("changed");
  announce("changed", "warning", message("changed", values), ...actions);
  undoableBoard = board;
  const line = notices.get("changed");
  setTimeout(() => notices.get("changed") === line && announce("changed"), UNDO_MS);
}

function choose(board, result, { scroll, day }) {
  const isFinal = result !== start.playing && result !== start.postponed;
  announce("checking", "warning", cursor.isChecking && !isFinal && message("checking"));
  if (!cursor.isChecking) enter(board, result, { day });
  else if (isFinal) queue(board, { result, slip: "yes" });
  else return;
  if (result === start.playing) cursor.stayOn(board, { preventScroll: true });
  else cursor.moveOn(board, { scroll });
}

// The buttons of a refusal in a board's row.
function refusalButtons(board, item) {
  const { result, slip, until: day } = item.fields;
  const overwrite = () => {
    enter(board, result, { day, shown: item.met });
    if (slip) queue(board, { result, slip });
    cursor.moveOn(board, { scroll: false });
  };
  const keepSaved = () => {
    board.unseen = null;
    cursor.stayOn(board);
    dismiss(item);
  };
  return [[message("insist", { result: item.label }), overwrite], [message("leave"), keepSaved]];
}

// Someone typing from slips is not watching the row, so their next key must not silently overwrite a result that
// another desk has just entered. `before` is the last saved result that they can have seen.
function guardAgainstOverwrite(board, before) {
  const isCurrent = board === (more.open ? dialogBoard : cursor.current);
  if (isCurrent && (board.saved.code !== before.code || board.saved.until !== before.until)) board.unseen ??= before;
}

function answer(item, { board: saved, revision, refusal, onlyChange }) {
  isUpToDate = false;
  const board = boards.find((each) => each.owns(item));
  if (!board || !saved) return paint(board ? [board] : []);
  const { result, until, slip, shown, shown_until = "" } = item.fields;
  const last = board.saved;
  board.learn(saved, revision);
  if (slip) guardAgainstOverwrite(board, last);
  else if (refusal) guardAgainstOverwrite(board, { code: shown, until: shown_until, label: start.labels[shown] ?? last.label });
  else if (!board.unsent.length) guardAgainstOverwrite(board, { code: result, until: until || saved.until, label: item.label });
  paint([board]);
  isUpToDate = Boolean(onlyChange) && polling.advance(onlyChange.since, revision);
  if (isUpToDate) htmx.trigger(document.body, "board-changed", { ...onlyChange, revision });
}

function afterAttempt() {
  paint(boards);
  if (!resultQueue.items.length && !isUpToDate) polling.now();
  isUpToDate = false;
}

function applyChanges(changes) {
  const { revision, layout, gone, boards: states = [] } = changes;
  for (const saved of states) {
    const board = byId.get(saved.id);
    const last = board?.saved;
    board?.learn(saved, saved.revision ?? revision);
    if (board && board.believed === board.saved) guardAgainstOverwrite(board, last);
  }
  paint(boards);
  nextUrl = gone ? tools.dataset.desk : layout !== start.layout ? location.pathname : null;
  announce("relaid", "warning", nextUrl && message("relaid"));
  if (gone) return;
  cursor.learn(changes);
  htmx.trigger(document.body, "desk-changed");
}

// Shows why polling fails, unless the notice of unsaved results already does.
function announceFailure(answer) {
  const text = answer ? answer.reason || message("down") : message("offline");
  const actions = answer?.status === 403 ? [[message("logIn"), reload]] : [];
  announce("offline", "warning", !answer?.ok && !resultQueue.items.length && text, ...actions);
}

function tick(answer) {
  announceFailure(answer);
  const now = performance.now();
  if (now - lastInputAt < PAUSE_MS || more.open) return;
  cursor.refilter();
  // Do not interrupt a reload, or a click that is leaving the page. Refusals are stored, so they survive the reload.
  if (!nextUrl || isNavigating || !answer?.ok || now - leftAt < 4 * PAUSE_MS) return;
  isNavigating = true;
  if (nextUrl === location.pathname) location.reload();
  else location.assign(nextUrl);
}

function openDialog(board) {
  dialogBoard = board;
  for (const part of more.querySelectorAll("[data-no-slip]")) part.hidden = part.disabled = cursor.isChecking;
  document.getElementById("more-title").textContent = board.name;
  document.getElementById("more-players").textContent = board.players.join(" – ");
  const correct = document.getElementById("more-correct");
  correct.href = board.row.dataset.correction ?? "";
  correct.hidden = !board.hasResult || !board.row.dataset.correction;
  until.value = board.believed.until;
  more.showModal();
}

const buttonForKey = (buttons, key) => [...buttons].find((button) => button.dataset.keys.split(" ").includes(key));

more.addEventListener("submit", (event) => {
  event.preventDefault();
  more.close();
  const result = event.submitter.value;
  if (result) choose(dialogBoard, result, { scroll: true, day: until.value });
});

cursor.pass?.addEventListener("click", () => announce("checking"));

table.addEventListener("submit", (event) => {
  event.preventDefault();
  choose(boards.find((board) => board.form === event.target), event.submitter.value, { scroll: false });
});

table.addEventListener("click", (event) => {
  if (event.target.matches("[data-more]")) openDialog(boards.find((board) => board.form === event.target.form));
});

table.addEventListener("focusout", (event) => {
  const board = boards.find((each) => each.row.contains(event.target));
  if (board && !more.open && event.relatedTarget && !board.row.contains(event.relatedTarget)) board.unseen = null;
});

document.addEventListener("keydown", (event) => {
  lastInputAt = performance.now();
  if (event.defaultPrevented || event.target.matches("input, select, textarea")) return;
  const key = shortcutOf(event);
  const board = cursor.current;
  const extra = { p: start.postponed, delete: start.playing, backspace: start.playing };
  const result = board?.form && (buttonForKey(board.buttons, key)?.value ?? extra[key]);
  let action = null;
  if (more.open) {
    const button = buttonForKey(more.querySelectorAll("[data-keys]:enabled"), key);
    action = button && (() => button.click());
  } else if (board?.form && key === "m") {
    action = () => openDialog(board);
  } else if (result) {
    action = () => choose(board, cursor.resultOfKey(result), { scroll: true });
  } else {
    action = cursor.actionFor(key, event.target);
  }
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("arrow")) action();
});

for (const name of ["pointerdown", "wheel"]) {
  document.addEventListener(name, () => (lastInputAt = performance.now()), { passive: true });
}

window.addEventListener("beforeunload", (event) => {
  leftAt = performance.now();
  if (resultQueue.items.length && !isNavigating) event.preventDefault();
});

paint(boards);
cursor.begin();
resultQueue.dismissAgreed(resultQueue.refused.filter((item) => !boards.some((board) => board.owns(item))));
if (resultQueue.items.length) resultQueue.send();
