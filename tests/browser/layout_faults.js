// What does not fit on the page, as pairs: the fault, in words that are the same in every language, and the text there.
() => {
  const CONTROLS = "a, button, input, select, textarea, summary, label, .badge";
  const SLACK = 1; // pixels, for rounding
  const root = document.querySelector("dialog[open]") ?? document.body;
  const faults = [];
  const style = getComputedStyle;
  const all = (selector) => [...root.querySelectorAll(selector)].filter((each) => each.checkVisibility({ visibilityProperty: true }) && !each.closest(".unseen, .skip"));
  const name = (element) => [element.localName, element.getAttribute("name") ?? element.id, ...element.classList].filter(Boolean).join(".");
  const note = (fault, element, text = element.innerText) => faults.push([`${name(element)} ${fault}`, text.trim().slice(0, 60)]);
  const around = (element, test) => (!element || test(element) ? element : around(element.parentElement, test));
  const scrolls = (element) => style(element).overflowX === "auto";
  const isShortenedOnPurpose = (element) => style(element).textOverflow === "ellipsis" && element.title === element.textContent;

  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) note("is wider than the window", document.body, `${scrollWidth} px`);

  for (const element of [root, ...all(`${CONTROLS}, .sheet, .tabs, .card, .notice, .next, th, td, dt, dd`)]) {
    if (element.matches("body, input, select, textarea") || element.scrollWidth <= element.clientWidth + SLACK) continue;
    if (scrolls(element)) note(`${all(".sheet").indexOf(element) + 1} scrolls sideways`, element, `${element.scrollWidth} px in ${element.clientWidth}`);
    else if (element.clientWidth && !isShortenedOnPurpose(element)) note("is too narrow for its text", element);
  }

  // A field cuts its text off without any sign.
  const ruler = document.createElement("canvas").getContext("2d");
  for (const field of all("select, input[placeholder]")) {
    const { fontSize, fontFamily, paddingLeft, paddingRight } = style(field);
    const [text, arrow] = field.options ? [field.selectedOptions[0]?.text ?? "", 16] : [field.placeholder, 0];
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - arrow;
    ruler.font = `${fontSize} ${fontFamily}`;
    if (ruler.measureText(text).width > room + SLACK) note("cuts its text off", field, text);
  }

  const range = new Range();
  for (const element of all("*")) {
    for (const node of [...element.childNodes].filter((each) => each instanceof Text)) {
      for (const word of node.data.matchAll(/(?<!\S)\p{L}{4,}/gu)) {
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        const parts = [...range.getClientRects()];
        if (parts.some((part) => part.top > parts[0].top + parts[0].height / 2)) note("breaks a word", element, word[0]);
      }
    }
  }

  // What floats above the page, or scrolls in a frame of its own, is compared only with its like.
  const layerOf = (element) => around(element, (each) => scrolls(each) || ["fixed", "absolute", "sticky"].includes(style(each).position));
  const controls = all(CONTROLS).map((element) => ({ element, layer: layerOf(element), boxes: [...element.getClientRects()] }));
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  controls.forEach(({ element, layer, boxes }, place) => {
    for (const other of controls.slice(place + 1)) {
      const overlaps = other.layer === layer && boxes.some((box) => other.boxes.some((its) => meet(box, its)));
      if (overlaps && !element.contains(other.element)) note(`overlaps ${name(other.element)}`, element);
    }
  });
  return faults;
}
