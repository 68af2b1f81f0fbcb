/**
 * Spells out characters that would hide or reorder text.
 * @param {string} text
 */
function visible(text) {
  return text.replace(/(?![\n\t\p{Join_Control}]|\r\n)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) => {
    return `\\u{${character.codePointAt(0)?.toString(16)}}`;
  });
}

/**
 * The only way by which text enters the page.
 * @param {Element} parent
 * @param {Content} content
 */
function put(parent, content) {
  if (Array.isArray(content)) for (const each of content) put(parent, each);
  else if (content) parent.append(typeof content === "string" ? visible(content) : content);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Content[]} content
 */
function el(tag, attributes, ...content) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  put(element, content);
  return element;
}

/**
 * @param {Content} label
 * @param {() => void} act
 */
function button(label, act, style = "") {
  const element = el("button", { type: "button", class: style }, label);
  element.addEventListener("click", act);
  return element;
}

/** @param {Content[]} content */
const muted = (...content) => el("span", { class: "muted" }, content);

/** @param {Content[]} content */
const code = (...content) => el("code", {}, content);

/**
 * @param {string} tone
 * @param {string} label
 */
const badge = (tone, label) => el("span", { class: `badge ${tone}` }, label);

/**
 * @param {number} count
 * @param {string} noun
 */
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
const duration = (seconds) => (seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`);

/**
 * @template T
 * @param {T[]} items
 */
const unique = (items) => [...new Set(items)];

/**
 * A table whose rows each start with their heading.
 * @param {Content[]} headings
 * @param {Content[][]} rows
 */
function table(headings, rows, style = "") {
  const head = headings.map((heading) => el("th", { scope: "col" }, heading));
  const body = rows.map(([first, ...rest]) =>
    el("tr", {}, el("th", { scope: "row" }, first), rest.map((cell) => el("td", {}, cell))),
  );
  const grid = el("table", { class: style }, el("thead", {}, el("tr", {}, head)), el("tbody", {}, body));
  return el("div", { class: "scroll", tabindex: "0" }, grid);
}

/**
 * Labelled values, less those that are empty.
 * @param {[string, Content][]} pairs
 */
function definitions(pairs) {
  return el("dl", {}, pairs.map(([label, value]) => value && el("div", {}, el("dt", {}, label), el("dd", {}, value))));
}

/**
 * A disclosure whose body is built when it first opens.
 * @param {Content} summary
 * @param {() => Content} build
 */
function fold(summary, build, open = false) {
  const body = el("div", { class: "body" });
  const details = el("details", { class: "card" }, el("summary", {}, summary), body);
  const fill = () => body.hasChildNodes() || put(body, build());
  details.addEventListener("toggle", fill);
  details.open = open;
  if (open) fill();
  return details;
}

/**
 * A list that grows on request, so that its length never slows the page.
 * @template T
 * @param {T[]} items
 * @param {number} size
 * @param {(item: T, index: number) => Content} render
 */
function paged(items, size, render) {
  const list = el("ul", {});
  const more = button("", () => {
    const firstNew = list.children.length;
    grow();
    /** @type {HTMLElement | null} */ (list.children[firstNew].querySelector("summary, button"))?.focus();
  }, "more");
  const grow = () => {
    const from = list.children.length;
    put(list, items.slice(from, from + size).map((item, i) => el("li", {}, render(item, from + i))));
    const left = items.length - list.children.length;
    more.hidden = left === 0;
    more.textContent = `Show more (${left} left)`;
  };
  grow();
  return el("div", { class: "paged" }, list, more);
}

/**
 * A command that one click selects, with a button that copies it.
 * @param {string | undefined} text
 */
function command(text) {
  if (!text) return null;
  const shown = code(text);
  const copy = button("Copy", async () => {
    getSelection()?.selectAllChildren(shown);
    try {
      await navigator.clipboard.writeText(shown.textContent ?? "");
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Selected";
    }
  });
  return el("span", { class: "command" }, shown, copy);
}
