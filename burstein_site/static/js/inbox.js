// The box that ticks every report on the page.
"use strict";

const all = document.getElementById("tick-all");
if (all) {
  const boxes = [...all.form.querySelectorAll("[name=id]")];
  all.hidden = false;
  all.form.addEventListener("change", (event) => {
    if (event.target === all) for (const box of boxes) box.checked = all.checked;
    const ticked = boxes.filter((box) => box.checked).length;
    all.checked = ticked === boxes.length;
    all.indeterminate = ticked > 0 && !all.checked;
  });
}
