// Search as you type: a combobox whose results fill in the form around it. The markup is parts/player_search.html.
"use strict";

(() => {
  const PAUSE_MS = 150;
  const filled = new WeakMap(); // What the last pick put into each input.
  let hits = [];
  // Responses to earlier searches are dropped.
  let latestSearch = 0;

  const boxOf = (node) => node.closest?.("[data-lookup]");
  const inputOf = (box) => box.querySelector("input");
  const listOf = (box) => box.querySelector("[role=listbox]");
  const activeOf = (box) => box.querySelector("[aria-selected=true]");

  function prepare() {
    for (const box of document.querySelectorAll("[data-lookup]:not(:has([role=combobox]))")) {
      const roles = { role: "combobox", "aria-autocomplete": "list", "aria-expanded": "false", "aria-controls": listOf(box).id };
      for (const [name, value] of Object.entries(roles)) inputOf(box).setAttribute(name, value);
    }
  }

  function element(tag, className, ...content) {
    const node = Object.assign(document.createElement(tag), { className });
    node.append(...content);
    return node;
  }

  function show(box, found, statusText = "") {
    const list = listOf(box);
    hits = found;
    list.replaceChildren(...hits.map((hit, index) => {
      const option = element("li", "",
        element("span", "", hit.name, " ", element("span", "title", hit.title)), element("b", "", hit.rating),
        element("span", "small muted", hit.about), element("span", "small muted", hit.origin));
      option.id = `${list.id}_${index}`;
      option.setAttribute("role", "option");
      return option;
    }));
    list.hidden = !hits.length;
    inputOf(box).setAttribute("aria-expanded", !list.hidden);
    box.querySelector("[data-said]").textContent = statusText;
    activate(box, null);
  }

  function close(box) {
    latestSearch += 1;
    show(box, []);
  }

  function activate(box, option) {
    for (const each of listOf(box).children) each.setAttribute("aria-selected", each === option);
    if (option) inputOf(box).setAttribute("aria-activedescendant", option.id);
    else inputOf(box).removeAttribute("aria-activedescendant");
    option?.scrollIntoView({ block: "nearest" });
  }

  async function search(box) {
    const typed = inputOf(box).value.trim();
    if (typed.length < 2) return close(box);
    const thisSearch = ++latestSearch;
    activate(box, null);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (thisSearch !== latestSearch) return;
    const answer = await fetch(`${box.dataset.lookup}?${new URLSearchParams({ q: typed })}`, { signal: AbortSignal.timeout(10000) })
      .then((response) => response.json())
      .catch(() => ({ hits: [], said: box.dataset.failed }));
    if (thisSearch === latestSearch && box.isConnected) show(box, answer.hits, answer.said);
  }

  // Fills in the form from a result. A value typed by hand is kept if the result has none, or a less exact birth date.
  function pick(box, option) {
    const hit = hits[[...listOf(box).children].indexOf(option)];
    const fields = inputOf(box).form.elements;
    for (const [name, value] of Object.entries(hit.fill)) {
      const field = fields.namedItem(name);
      if (!field) continue;
      const wasAutofilled = field.type === "hidden" || field.value === filled.get(field);
      const typedIsMoreExact = name === "birth_date" && field.value.includes(value);
      if (!wasAutofilled && (value === "" || typedIsMoreExact)) continue;
      field.value = value;
      filled.set(field, field.value);
      if (value !== "") field.closest("details")?.setAttribute("open", "");
    }
    if (!(inputOf(box).name in hit.fill)) inputOf(box).value = hit.name;
    close(box);
    box.querySelector("[data-picked]").textContent = [hit.about, hit.origin].filter(Boolean).join(" · ");
    box.dispatchEvent(new Event("player-picked", { bubbles: true }));
  }

  // When the search box is the name field, editing it clears what the last pick filled in, so that another name is not
  // entered with that ID and rating.
  function clearPick(box) {
    const input = inputOf(box);
    box.querySelector("[data-picked]").textContent = "";
    if (input.name !== "name") return;
    for (const field of input.form.elements) {
      if (field !== input && ("listed" in field.dataset || field.value === filled.get(field))) field.value = "";
      filled.delete(field);
    }
  }

  document.addEventListener("input", (event) => {
    const box = boxOf(event.target);
    if (!box) return;
    clearPick(box);
    search(box);
  });

  document.addEventListener("keydown", (event) => {
    const box = boxOf(event.target);
    if (!box || event.isComposing) return;
    const [list, active] = [listOf(box), activeOf(box)];
    const isOnlyASearch = inputOf(box).name !== "name";
    if (event.key === "ArrowDown" && list.hidden) search(box);
    else if (event.key === "ArrowDown") activate(box, active?.nextElementSibling ?? list.firstElementChild);
    else if (event.key === "ArrowUp" && !list.hidden) activate(box, active?.previousElementSibling ?? list.lastElementChild);
    else if (event.key === "Escape" && !list.hidden) close(box);
    else if (["Enter", "Tab"].includes(event.key) && active) pick(box, active);
    else if (event.key === "Enter" && isOnlyASearch) hits.length === 1 ? pick(box, list.firstElementChild) : activate(box, list.firstElementChild);
    else return void (event.key === "Enter" && close(box));
    if (event.key !== "Tab") event.preventDefault();
    event.stopPropagation();
  }, true);

  // The focus stays in the box while a hit is clicked.
  document.addEventListener("mousedown", (event) => {
    if (event.target.closest("[data-lookup] [role=listbox]")) event.preventDefault();
  });
  document.addEventListener("click", (event) => {
    const option = event.target.closest("[data-lookup] [role=option]");
    if (option) pick(boxOf(option), option);
  });
  document.addEventListener("focusout", (event) => {
    if (boxOf(event.target)) close(boxOf(event.target));
  });
  document.addEventListener("htmx:afterSwap", prepare);
  prepare();
})();
