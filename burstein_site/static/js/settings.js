// The settings form saves itself. The server answers with messages only, so typing is never disturbed.
"use strict";

(() => {
  const form = document.getElementById("settings");
  const state = document.getElementById("save-state");
  let unsent = false;

  form.addEventListener("input", () => {
    unsent = true;
    state.textContent = state.dataset.saving;
  });

  form.addEventListener("htmx:beforeSend", () => { unsent = false; });

  form.addEventListener("htmx:afterRequest", (event) => {
    if (!event.detail.successful) {
      unsent = true;
      state.textContent = state.dataset.failed;
    } else if (unsent) {
      state.textContent = state.dataset.saving;
    }
    for (const field of form.querySelectorAll(".field")) {
      const wrong = field.querySelector(".fault").textContent.trim() !== "";
      for (const input of field.querySelectorAll("input, select, textarea")) input.setAttribute("aria-invalid", wrong);
    }
  });

  // The last keystrokes before a click on another page must not be lost.
  window.addEventListener("pagehide", () => {
    if (unsent) navigator.sendBeacon(form.action, new FormData(form));
  });
})();
