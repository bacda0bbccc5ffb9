// The settings form saves itself. The server answers with messages only, so typing is never disturbed.
"use strict";

(() => {
  const form = document.getElementById("settings");
  const state = document.getElementById("save-state");
  let unsent = false;
  let unanswered = false;

  form.addEventListener("input", () => {
    unsent = true;
    state.textContent = state.dataset.saving;
  });

  form.addEventListener("htmx:beforeSend", () => {
    unsent = false;
    unanswered = true;
  });

  form.addEventListener("htmx:afterRequest", (event) => {
    unanswered = false;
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

  // The last keystrokes before a click on another page must not be lost. Leaving also drops a request under way.
  window.addEventListener("pagehide", () => {
    if (unsent || unanswered) navigator.sendBeacon(form.action, new FormData(form));
  });
})();
