// One key per board. The cursor moves on at once, while the results queue up and are sent in order.
"use strict";

(() => {
  const table = document.querySelector("table.entering");
  if (!table) return;
  const rows = [...table.querySelectorAll("tr[data-board]")];
  const isOpen = (row) => !row.querySelector("[aria-pressed=true], [data-entered], .chosen");

  function send(button) {
    const row = button.closest("tr");
    row.querySelector(".chosen")?.classList.remove("chosen");
    button.classList.add("chosen");
    // The form outlives each swap, so a queued request reads the result that the one before it left.
    htmx.ajax("POST", button.form.action, { source: button.form, values: { result: button.value } });
  }

  function moveOn(row) {
    const later = rows.slice(rows.indexOf(row) + 1);
    later.find(isOpen)?.focus();
  }

  table.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.submitter);
    event.target.closest("tr").focus({ preventScroll: true });
  });

  table.addEventListener("keydown", (event) => {
    const row = event.target.closest("tr[data-board]");
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const key = event.key.toLowerCase();
    const button = [...row.querySelectorAll("[data-keys]")].find((b) => b.dataset.keys.split(" ").includes(key));
    if (!step && !button) return;
    event.preventDefault();
    if (step) {
      rows[rows.indexOf(row) + step]?.focus();
    } else if (!event.repeat) {
      send(button);
      if (!button.hasAttribute("data-stay")) moveOn(row);
    }
  });

  table.addEventListener("htmx:afterRequest", (event) => {
    event.target.closest("tr").classList.toggle("unsaved", !event.detail.successful);
  });

  window.addEventListener("beforeunload", (event) => {
    if (table.querySelector(".chosen")) event.preventDefault();
  });

  rows.find(isOpen)?.focus();
})();
