// A button that copies a link. A site on plain HTTP has no clipboard object, and falls back on the selection.
"use strict";

for (const button of document.querySelectorAll("[data-copies]")) {
  const box = document.getElementById(button.dataset.copies);
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    box.select();
    const isCopied = await navigator.clipboard?.writeText(box.value).then(() => true, () => false);
    if (!isCopied && !document.execCommand("copy")) return;
    button.textContent = button.dataset.done;
    setTimeout(() => { button.textContent = label; }, 2000);
  });
}
