// What every desk page shares: focus follows the work, and a swap spares what is being typed.
"use strict";

(() => {
  // After a swap the cursor goes to the first mistake, or else to wherever the new content asks for it.
  document.addEventListener("htmx:afterSettle", (event) => {
    if (event.target.querySelector("[data-keep]")) return;
    const place = event.target.querySelector("[aria-invalid=true]") ?? event.target.querySelector("[data-focus]");
    place?.focus();
  });

  // A next step that has not changed stays as it is: its button may be under the pointer, or have the focus.
  const wordsOf = (node) => node.textContent.replace(/\s+/g, " ").trim();
  document.getElementById("next-step").addEventListener("htmx:beforeSwap", (event) => {
    const fresh = new DOMParser().parseFromString(event.detail.serverResponse, "text/html").body;
    if (wordsOf(fresh) === wordsOf(event.currentTarget)) event.detail.shouldSwap = false;
  });

  // A table that fetches itself again keeps the rows in which somebody is typing.
  let kept = [];
  let focused = null;
  document.addEventListener("htmx:beforeSwap", (event) => {
    kept = [...event.target.querySelectorAll("[data-keep]")];
    focused = document.activeElement;
  });
  document.addEventListener("htmx:afterSwap", () => {
    for (const row of kept.splice(0)) {
      document.getElementById(row.id)?.replaceWith(row);
      htmx.process(row);
      if (row.contains(focused)) focused.focus();
    }
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") event.target.closest("form")?.querySelector("[data-escape]")?.click();
  });
})();
