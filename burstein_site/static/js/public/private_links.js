// Remembers the URL of a player's private page, and links to it. The key is not stored: it stays in a cookie that no
// script can read.
const event = location.pathname.split("/").slice(0, 3).join("/") + "/";
const KEY = `entries ${event}`;
const links = document.getElementById("own-entries");

// A browser may forbid storage. The link then remains the only way in.
function storedPages(key = KEY) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

function store(own) {
  const all = storedPages();
  const before = all[location.pathname];
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...all, [location.pathname]: own }));
    // Choose this entry for "Find me" only the first time, so that "Not me" is not overridden.
    const me = `me ${event}`;
    if (own?.entry && own.entry !== before?.entry && !localStorage.getItem(me)) localStorage.setItem(me, own.entry);
  } catch {}
}

function remember() {
  const page = document.querySelector("[data-entrant]")?.dataset;
  store(page && { name: page.entrant, entry: page.entry });
}

function list() {
  const events = links.dataset.sections?.split(" ") ?? [event];
  const items = events.flatMap((each) => Object.entries(storedPages(`entries ${each}`))).map(([href, { name }]) =>
    Object.assign(document.createElement("a"), { href, textContent: `${links.ariaLabel}: ${name}` }),
  );
  links.replaceChildren(...items);
  links.hidden = !items.length;
}

if (links) {
  // Every page of a tournament loads this script, so a phone that is not logged in need load no other to find that out.
  if (/(^|; )visitor=/.test(document.cookie)) import("./account_menu.js");
  list();
  addEventListener("pageshow", list);
} else {
  remember();
  document.addEventListener("page-updated", remember);
  document.addEventListener("click", ({ target }) => {
    if (target.matches("[value=forget]")) store(undefined);
  });
}
