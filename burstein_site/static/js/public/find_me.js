// "Find me": this phone remembers one entry for each tournament, and shows its board first.
// A congress's own pages show the entry that was chosen last in any of its sections.
import { request, parse, usualHeaders } from "./live_update.js";
import { showIfNew, unpin } from "./new_board.js";

const RETRY_MS = 4000;
const panel = document.getElementById("mine");
const { event: page, congress, sections } = panel.dataset;
const searchForm = [...panel.childNodes];
let event = page; // the address of the tournament whose entry is shown
let shownMarkup = "";
let boardVersion = null; // the version of the board that is shown
let requestCount = 0;
let searchCount = 0;
let searchTimer, retryTimer;

// A browser may forbid storage. The pages then work as if no player had been chosen.
function useStorage(action, key, ...values) {
  try {
    return localStorage[action](key, ...values);
  } catch {
    return null;
  }
}

function whoIsMe() {
  const meIn = (each) => useStorage("getItem", `me ${each}`);
  if (sections) {
    const last = useStorage("getItem", `section ${congress}`);
    const followed = sections.split(" ").filter(meIn);
    event = followed.includes(last) ? last : (followed[0] ?? page);
  }
  return meIn(event);
}

function markRows(me) {
  for (const row of document.querySelectorAll("tr.me")) row.classList.remove("me");
  // In an earlier round, a marked board could be mistaken for the current one.
  if (document.getElementById("later-round")) return;
  const cell = document.querySelector("table.boards") ? ".name" : "th.name";
  const links = document.querySelectorAll(`main tr ${cell} a[href^="${event}players/${Number(me)}/"]`);
  for (const link of links) link.closest("tr").classList.add("me");
}

function goToMyRow() {
  if (location.hash === "#me") document.querySelector("tr.me")?.scrollIntoView({ block: "center" });
}

async function showMine() {
  const me = whoIsMe();
  const requestNumber = ++requestCount;
  clearTimeout(retryTimer);
  markRows(me);
  usualHeaders["Burstein-Player"] = Number(me);
  if (!me) {
    shownMarkup = "";
    unpin();
    return panel.replaceChildren(...searchForm);
  }
  try {
    const answer = await request(`${event}players/${Number(me)}/place/`);
    if (!answer.ok && answer.status !== 404) throw new Error("no answer");
    const markup = answer.ok ? await answer.text() : "";
    if (requestNumber !== requestCount) return;
    boardVersion = answer.headers.get("Burstein-Board");
    if (markup === shownMarkup) return;
    shownMarkup = markup;
    panel.replaceChildren(...(markup ? parse(markup).body.childNodes : searchForm));
    const seat = panel.querySelector("[data-seat]")?.dataset.seat;
    showIfNew(seat && panel, `${event} ${me}`, seat ?? "");
  } catch {
    retryTimer = setTimeout(showMine, RETRY_MS);
  }
}

async function search(form) {
  const requestNumber = ++searchCount;
  const address = `?${new URLSearchParams(new FormData(form))}`;
  const page = parse(await (await request(address)).text());
  if (requestNumber !== searchCount) return;
  document.getElementById("found").replaceChildren(...page.getElementById("found").childNodes);
  history.replaceState(null, "", address);
}

document.addEventListener("input", ({ target }) => {
  if (!target.form?.hasAttribute("data-as-you-type")) return;
  clearTimeout(searchTimer);
  searchTimer = setTimeout(() => search(target.form).catch(() => {}), 250); // The button still works.
});

document.addEventListener("click", ({ target }) => {
  const chosen = target.closest("[data-remember]");
  if (chosen) {
    const chosenIn = chosen.dataset.event ?? event;
    useStorage("setItem", `me ${chosenIn}`, chosen.dataset.remember);
    if (congress) useStorage("setItem", `section ${congress}`, chosenIn);
    if (chosen.dataset.then) location.assign(chosen.dataset.then);
    else showMine().then(() => panel.querySelector("a").focus());
  } else if (target.closest("[data-forget]")) {
    useStorage("removeItem", `me ${event}`);
    showMine();
    panel.querySelector("a").focus();
  } else if (target.closest("a")?.href === location.href) {
    goToMyRow();
  }
});

document.addEventListener("page-updated", () => markRows(whoIsMe()));
document.addEventListener("polled", ({ detail: headers }) => {
  const me = Number(whoIsMe()); // another tab may have chosen someone else
  const isCurrent = (headers.get("Burstein-Board")?.split(" ") ?? [null]).includes(boardVersion);
  if (me !== usualHeaders["Burstein-Player"] || (me && !isCurrent)) showMine();
});
addEventListener("hashchange", goToMyRow);
addEventListener("pageshow", ({ persisted }) => persisted && showMine());
showMine().then(goToMyRow);
