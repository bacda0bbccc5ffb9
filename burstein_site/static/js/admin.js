// The admin's own behaviour: copying a link, and following a job.
"use strict";

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const box = button.previousElementSibling;
  box.select();
  // There is no clipboard API on plain HTTP, which is how a laptop in a hall is reached.
  const viaClipboard = await navigator.clipboard?.writeText(box.value).then(() => true, () => false);
  if (viaClipboard || document.execCommand("copy")) button.textContent = button.dataset.copy;
});

async function follow(shown) {
  const offline = document.querySelector("[data-offline]");
  try {
    const answer = await fetch(location.pathname, { signal: AbortSignal.timeout(30000) });
    if (answer.status >= 500) throw new Error(answer.statusText);
    const now = new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("[data-follow]");
    // The job has started or ended, or a restore has logged everyone out.
    if (now?.dataset.follow !== shown.dataset.follow) return location.reload();
    if (now.innerHTML !== shown.innerHTML) shown.replaceChildren(...now.childNodes);
    offline.hidden = true;
  } catch {
    offline.hidden = false;
  }
  setTimeout(follow, 1000, shown);
}

for (const shown of document.querySelectorAll("[data-follow]")) setTimeout(follow, 500, shown);
