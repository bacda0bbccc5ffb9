// Adds what is personal to a page that is the same for everyone: the account menu, the desk's link and messages.
// None of them takes room from the page, so nothing moves when they arrive.
const RETRY_MS = 8000;
const slot = document.getElementById("account");
const visitorCookie = () => document.cookie.match(/(?:^|; )visitor=([^;]*)/)?.[1];
const shownFor = visitorCookie();
const menu = () => document.getElementById("account-menu");

async function fetchParts() {
  const answer = await fetch(slot.dataset.menu, { headers: { "HX-Request": "true" } });
  if (!answer.ok || !answer.headers.has("Burstein-Answer")) throw new Error("no answer");
  return new DOMParser().parseFromString(await answer.text(), "text/html");
}

function show(parts) {
  // The account's language was changed on another device, and the answer has corrected the cookie.
  const isOutdated = visitorCookie() && visitorCookie() !== shownFor;
  if (isOutdated && !parts.querySelector(".notice")) return location.reload();
  for (const id of ["desk-link", "account-menu"]) document.getElementById(id)?.remove();
  slot.parentNode.prepend(...parts.querySelectorAll("#desk-link"));
  slot.append(...parts.querySelectorAll("#account-menu"));
  const notices = parts.getElementById("personal-notices");
  const shown = document.getElementById("personal-notices");
  if (shown) return shown.prepend(...notices.querySelectorAll(".notice:has([data-dismiss-message])"));
  slot.closest("header").append(notices);
  // A parsed script does not run.
  for (const script of notices.querySelectorAll("script")) import(script.getAttribute("src"));
}

const load = () => fetchParts().then(show, () => setTimeout(load, RETRY_MS));

slot.addEventListener("submit", ({ target }) => {
  if (target.elements.next) target.elements.next.value = location.pathname + location.search.replace(/\blang=[^&]*&?/, "");
});
document.addEventListener("click", ({ target }) => {
  if (!slot.contains(target)) menu()?.removeAttribute("open");
  if (target.matches("[data-dismiss-message]")) target.parentNode.remove();
});
slot.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !menu()?.open) return;
  menu().open = false;
  menu().querySelector("summary").focus();
});
// The Back button may bring this page back as it was, after a log-out.
addEventListener("pageshow", ({ persisted }) => persisted && (visitorCookie() === shownFor ? load() : location.reload()));
load();
