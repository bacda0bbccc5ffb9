// The hall display: pages through each table in turn, showing as many rows at a time as fit the screen.
const MIN_COLUMN_EMS = 32;
const screen = document.getElementById("screen");
const source = document.querySelector("main");
const pause = document.getElementById("pause");
let sectionIndex = 0;
let firstRow = 0;
let nextRow = 0;
let timer;

const sections = () => [...source.children];
const rowsOf = (section) => [...section.querySelectorAll("tbody tr")];

function draw() {
  if (sectionIndex >= sections().length) sectionIndex = 0;
  const section = sections()[sectionIndex];
  const rows = rowsOf(section);
  if (firstRow >= rows.length) firstRow = 0;
  nextRow = firstRow;
  document.getElementById("shown").textContent = "";
  if (!rows.length) return screen.replaceChildren(section.cloneNode(true));

  const columns = document.createElement("div");
  columns.className = "side-by-side";
  screen.replaceChildren(section.querySelector("h2").cloneNode(true), columns);
  const maxColumns = Math.floor(columns.clientWidth / parseFloat(getComputedStyle(columns).fontSize) / MIN_COLUMN_EMS);
  for (let count = 1; count <= Math.max(maxColumns, 1); count++) {
    nextRow = fill(columns, count, section.querySelector("table"), rows);
    if (nextRow === rows.length && firstRow === 0) break;
  }
  document.getElementById("shown").textContent = `${firstRow + 1}–${nextRow} / ${rows.length}`;
}

function fill(columns, count, table, rows) {
  const tables = Array.from({ length: count }, () => table.cloneNode());
  columns.replaceChildren(...tables.map(() => document.createElement("div")));
  let index = firstRow;
  tables.forEach((copy, number) => {
    if (index === rows.length) return;
    columns.children[number].append(copy);
    copy.append(table.tHead.cloneNode(true));
    const body = copy.createTBody();
    while (index < rows.length) {
      const row = body.appendChild(rows[index].cloneNode(true));
      row.removeAttribute("id");
      if (copy.offsetHeight > columns.clientHeight && body.rows.length > 1) return row.remove();
      index += 1;
    }
  });
  return index;
}

function showNext() {
  if (nextRow < rowsOf(sections()[sectionIndex]).length) firstRow = nextRow;
  else [sectionIndex, firstRow] = [sectionIndex + 1, 0];
  draw();
  restartTimer();
}

function restartTimer() {
  clearTimeout(timer);
  if (pause.getAttribute("aria-pressed") !== "true") timer = setTimeout(showNext, 1000 * screen.dataset.seconds);
}

// A new result keeps the current page. A new round goes to its tournament's first page at once, since players are
// waiting for it.
function headlines() {
  const first = new Map();
  sections().forEach((part, index) => {
    if (!first.has(part.dataset.event)) first.set(part.dataset.event, { index, text: part.querySelector("h2")?.textContent });
  });
  return first;
}

let shownHeadlines = headlines();
document.addEventListener("page-updated", () => {
  const changed = [...headlines()].find(([event, { text }]) => text !== shownHeadlines.get(event)?.text);
  shownHeadlines = headlines();
  if (changed) {
    [sectionIndex, firstRow] = [changed[1].index, 0];
    restartTimer();
  }
  draw();
});

pause.addEventListener("click", () => {
  pause.setAttribute("aria-pressed", pause.getAttribute("aria-pressed") !== "true");
  restartTimer();
});
document.getElementById("turn").addEventListener("click", showNext);
document.getElementById("fill").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
});
addEventListener("resize", draw);

const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

document.documentElement.classList.add("paging");
screen.hidden = false;
screen.setAttribute("role", "main");
source.hidden = true;
draw();
restartTimer();
