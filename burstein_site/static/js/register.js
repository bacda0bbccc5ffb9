// The registration form is sent in place: a failure keeps what was typed, and the cursor goes to the first mistake.
"use strict";

document.addEventListener("htmx:afterSettle", () => {
  document.querySelector("#fields :is([aria-invalid=true], [role=alert])")?.focus();
});
