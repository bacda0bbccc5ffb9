// The settings form saves itself. The server answers with messages only, so typing is never disturbed.
"use strict";

(() => {
  const form = document.getElementById("settings");
  const state = document.getElementById("save-state");
  let unsent = false;
  let unanswered = false;
  let afterSaving = null;

  // Adds a value that this page is allowed to overwrite, besides the one in `seen`. The server takes any other stored
  // value for someone else's edit.
  function markAsSeen(field, value) {
    const name = `seen:${field}`;
    if (new FormData(form).getAll(name).includes(value)) return;
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }

  form.addEventListener("input", ({ target }) => {
    if (target.form !== form) return;
    unsent = true;
    state.textContent = state.dataset.saving;
  });

  form.addEventListener("htmx:beforeSend", () => {
    unsent = false;
    unanswered = true;
    // The response may be lost, and the next save must not mistake these values for someone else's edit.
    for (const [name, value] of new FormData(form)) if (!name.startsWith("seen")) markAsSeen(name, value);
  });

  form.addEventListener("click", ({ target }) => {
    if (!target.dataset.replace) return;
    markAsSeen(target.dataset.replace, target.value);
    target.closest(".field").querySelector("input, select, textarea").focus();
    form.requestSubmit();
  });

  form.addEventListener("htmx:afterRequest", (event) => {
    unanswered = false;
    if (!event.detail.successful) {
      unsent = true;
      state.textContent = state.dataset.failed;
    } else {
      for (const seenInput of form.querySelectorAll("[name^='seen:']")) seenInput.remove();
      if (unsent) state.textContent = state.dataset.saving;
    }
    for (const field of form.querySelectorAll(".field:not(:has([form]))")) {
      const hasError = field.querySelector(".fault").textContent.trim() !== "";
      for (const input of field.querySelectorAll("input, select, textarea")) input.setAttribute("aria-invalid", hasError);
    }
    if (event.detail.successful && unsent) return; // another save follows
    const [proceed, invalid] = [afterSaving, form.querySelector("[aria-invalid=true]:not([form])")];
    afterSaving = null;
    if (proceed && invalid) invalid.focus();
    else if (event.detail.successful) proceed?.();
  });

  // The page's other forms act on the settings as they are stored, so they wait until what was typed is saved.
  document.addEventListener("submit", (event) => {
    if (event.target === form || !(unsent || unanswered)) return;
    if (!["fill-dates", "lot"].includes(event.target.id)) return;
    event.preventDefault();
    event.stopPropagation();
    const { target, submitter } = event;
    afterSaving = () => target.requestSubmit(submitter?.isConnected ? submitter : null);
    if (unsent) form.requestSubmit();
  }, { capture: true });

  const zone = form.elements.time_zone;
  const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const useOwnZone = document.getElementById("own-zone");
  const offerOwnZone = () => {
    useOwnZone.hidden = zone.value === ownZone || ![...zone.options].some(({ value }) => value === ownZone);
  };
  zone.addEventListener("input", offerOwnZone);
  useOwnZone.addEventListener("click", () => {
    zone.value = ownZone;
    zone.focus();
    zone.dispatchEvent(new Event("input", { bubbles: true }));
  });
  offerOwnZone();

  // Save on leaving the page, so that the last keystrokes are not lost. Leaving also aborts a request under way.
  window.addEventListener("pagehide", () => {
    if (unsent || unanswered) navigator.sendBeacon(form.action, new FormData(form));
  });
})();
