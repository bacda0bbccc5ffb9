// Pairing by hand. Players are swapped in the page at once, and the server reports which rules the new pairing breaks.

import { fold } from "./names.js";

(() => {
  const [editor, seated, unseated, find, status, form, review] =
    ["seating", "seated", "unseated", "find", "held", "proposal", "review"].map((id) => document.getElementById(id));
  const cloneTemplate = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
  const seatsOf = (row) => [...row.querySelectorAll(".seat button")];
  const entryOf = (seat) => Number(seat.dataset.entry ?? 0);
  const idsOf = (row) => seatsOf(row).map(entryOf);
  const isEmpty = (row) => !idsOf(row).some(Boolean);
  const hasNoBoard = (seat) => unseated.contains(seat);
  const byeOf = (seat) => seat.closest("tr").querySelector("select"); // none in a format without byes
  const wordsOf = (text) => fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
  const original = new Map([...seated.rows].map((row) => [row, String(idsOf(row))]));
  let selectedSeat = null;

  function selectSeat(seat) {
    if (selectedSeat) selectedSeat.ariaPressed = "false";
    selectedSeat = seat;
    if (selectedSeat) selectedSeat.ariaPressed = "true";
    const name = selectedSeat?.querySelector(".who").textContent;
    status.textContent = selectedSeat ? status.dataset.held.replace("{name}", () => name) : status.dataset.idle;
  }

  function exchange(one, other) {
    const [here, there] = [one.parentElement, other.parentElement];
    there.append(one);
    here.append(other);
    // The pairing-allocated bye stays with its row. A requested bye moves with its player.
    for (const seat of [one, other]) {
      const bye = byeOf(seat);
      if (hasNoBoard(seat) && !entryOf(seat)) seat.closest("tr").remove();
      else if (bye && bye.value !== "allocated_bye") bye.value = seat.dataset.bye;
    }
  }

  function ensureEmptyBoard() {
    const free = [...seated.rows].find(isEmpty);
    if (free) return free;
    const taken = new Set([...seated.rows].map((row) => Number(row.dataset.number)));
    const number = seated.dataset.tables.split(" ").map(Number).find((table) => !taken.has(table));
    const row = seated.appendChild(cloneTemplate("spare-board"));
    row.dataset.number = row.cells[0].textContent = number;
    return row;
  }

  function pick(seat) {
    if (!selectedSeat || selectedSeat === seat) return selectSeat(selectedSeat ? null : seat);
    if (hasNoBoard(selectedSeat) && hasNoBoard(seat)) {
      const [white, black] = seatsOf(ensureEmptyBoard());
      exchange(selectedSeat, white);
      exchange(seat, black);
    } else {
      exchange(selectedSeat, seat);
    }
    onSeatingChanged();
  }

  function clear(row) {
    for (const seat of seatsOf(row).filter(entryOf)) {
      exchange(seat, seatsOf(unseated.appendChild(cloneTemplate("spare-bench")))[0]);
    }
  }

  function onSeatingChanged() {
    selectSeat(null);
    ensureEmptyBoard();
    for (const row of seated.rows) row.classList.toggle("moved", String(idsOf(row)) !== (original.get(row) ?? "0,0"));
    form.elements.seating.value = JSON.stringify({
      boards: [...seated.rows].map((row) => [row.dataset.number, ...idsOf(row)]),
      byes: seatsOf(unseated).map((seat) => [entryOf(seat), byeOf(seat)?.value]).filter(([, kind]) => kind),
    });
    review.querySelector("#save")?.setAttribute("disabled", "");
    htmx.trigger(form, "reseated");
  }

  function matches() {
    const typed = wordsOf(find.value);
    if (!typed.length) return [];
    const board = [...seated.rows].find((row) => row.dataset.number === find.value.trim());
    if (board) return seatsOf(board);
    const seatsMatching = (fits) => seatsOf(editor).filter((seat) => {
      const words = wordsOf(seat.dataset.spellings ?? "");
      return typed.every((part) => words.some((word) => fits(word, part)));
    });
    // Enter takes the first, so "Berg" must come before "Bergman".
    return [...seatsMatching((word, part) => word === part), ...seatsMatching((word, part) => word.startsWith(part))];
  }

  function filter() {
    const found = matches();
    const rows = new Set(found.map((seat) => seat.closest("tr")));
    for (const row of [...seated.rows, ...unseated.rows]) row.hidden = Boolean(find.value.trim()) && !rows.has(row);
    editor.querySelector(".first-match")?.classList.remove("first-match");
    found[0]?.classList.add("first-match");
  }

  function showAll(seat) {
    find.value = "";
    filter();
    seat.scrollIntoView({ block: "center" });
    find.focus({ preventScroll: true });
  }

  editor.addEventListener("click", ({ target }) => {
    const [seat, row] = [target.closest(".seat button"), target.closest("tr")];
    if (seat) {
      pick(seat);
      if (find.value) showAll(seat);
      else seat.focus({ preventScroll: true });
    } else if (target.matches("[data-swap], [data-remove]")) {
      if (target.matches("[data-swap]")) exchange(...seatsOf(row));
      else clear(row);
      onSeatingChanged();
    }
  });
  unseated.addEventListener("change", onSeatingChanged);
  find.addEventListener("input", filter);
  find.addEventListener("keydown", (event) => {
    if (event.key === "Enter") matches()[0]?.click();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") selectSeat(null);
  });
  // htmx includes the button that was pressed last, but moving a player must never save.
  form.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.triggeringEvent.type !== "submit") detail.formData.delete("reviewed");
  });
  review.addEventListener("htmx:afterSettle", () => {
    const needsReason = Boolean(review.querySelector("[data-needs-reason]"));
    form.elements.reason.ariaInvalid = String(needsReason);
    if (needsReason) form.elements.reason.focus();
  });
  htmx.process(form);
  onSeatingChanged();
})();
