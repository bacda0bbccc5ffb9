// The box in a table's head that ticks every row. A doubtful row is only ever ticked by itself.
"use strict";

for (const all of document.querySelectorAll("[data-tick-all]")) {
  const table = all.closest("table");
  const boxes = [...table.querySelectorAll("tbody [type=checkbox]")];
  const sure = boxes.filter((box) => !box.closest(".doubtful"));
  const follow = () => {
    all.checked = sure.length > 0 && sure.every((box) => box.checked);
    all.indeterminate = !all.checked && boxes.some((box) => box.checked);
  };
  all.addEventListener("change", () => {
    for (const box of all.checked ? sure : boxes) box.checked = all.checked;
  });
  table.addEventListener("change", follow);
  follow();
}
