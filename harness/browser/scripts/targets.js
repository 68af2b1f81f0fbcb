// Finding the elements that a target means.

const prefixedTarget = /^(css|testid|label|text)=(.*)$/s;

/**
 * Every match of a selector, in open shadow roots too.
 * @param {string} selector
 * @param {Document | ShadowRoot} root
 * @returns {Element[]}
 */
function queryDeep(selector, root = document) {
  let found = [...root.querySelectorAll(selector)];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const { shadowRoot } = /** @type {Element} */ (walker.currentNode);
    if (shadowRoot) found = found.concat(queryDeep(selector, shadowRoot));
  }
  return found;
}

/**
 * Whether an element takes part in the layout, even if it is empty.
 * @param {Element | null} element
 * @returns {boolean}
 */
function isRendered(element) {
  if (!element) return false;
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  const hasNoBox = element.localName === "option" || getComputedStyle(element).display === "contents";
  return hasNoBox && isRendered(renderedParent(element));
}

/**
 * Whether an element takes up room, by itself or through what overflows it.
 * @param {Element} element
 * @returns {boolean}
 */
function hasRoom(element) {
  const box = element.getBoundingClientRect();
  if (box.width > 0 && box.height > 0) return true;
  const style = getComputedStyle(element);
  if (style.overflow !== "visible") return false;
  return [...renderedChildren(element)].some((child) =>
    child instanceof Element ? isRendered(child) && hasRoom(child) : style.display === "contents" && Boolean(child.textContent?.trim()),
  );
}

/** @param {Element} element */
function isShown(element) {
  // Something that is fading in or out counts as shown.
  const transparent =
    element.checkVisibility() && !element.checkVisibility({ opacityProperty: true }) && !document.getAnimations().some(isEnding);
  return hasRoom(element) && (!transparent || element.matches("input,select"));
}

/**
 * A name without case, and without the icons, colons and asterisks around it.
 * @param {string} name
 */
function loosen(name) {
  return name.toLowerCase().replace(/^[^\p{L}\p{N}]+(?=\p{L})|[^\p{L}\p{N}]+$/gu, "") || name;
}

/**
 * Ways to match a target, the closest first.
 * @param {string} target
 * @param {string} preferred Selects the elements that a bare name most likely means.
 * @returns {(() => Element[])[]}
 */
function searchesFor(target, preferred) {
  const [, kind = "", written = target] = prefixedTarget.exec(target) ?? [];
  if (kind === "css") return [() => queryDeep(written)];
  if (kind === "testid") return [() => queryDeep(`[data-testid="${CSS.escape(written)}"]`)];

  const wanted = squeeze(written);
  const exact = (/** @type {string} */ name) => name === wanted;
  const loose = (/** @type {string} */ name) => loosen(name) === loosen(wanted);
  const words = new RegExp(`(?<![\\p{L}\\p{N}])${wanted.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")}(?![\\p{L}\\p{N}])`, "u");

  /** @type {(selector: string, names: (element: Element) => string[], test: (name: string) => boolean) => () => Element[]} */
  const named = (selector, names, test) => () => queryDeep(selector).filter((element) => names(element).some(test));
  const known = new Map();
  /** @type {(test: (text: string) => boolean) => () => Element[]} */
  const worded = (test) => () => {
    const found = named("body,body *,:host *", (element) => [squeeze(textIn(element, { known }))], test)().filter(isRendered);
    const outer = new Set(found.map(renderedParent));
    return found.filter((element) => !outer.has(element));
  };
  const labelled = `${fieldSelector},button,fieldset,[aria-label],[aria-labelledby]`;

  if (kind === "text") return [worded(exact), worded(loose), worded((text) => words.test(text))];
  if (kind === "label") {
    return [exact, loose].flatMap((test) => [named(fieldSelector, labelsOf, test), named(labelled, labelsOf, test)]);
  }
  return [
    named(preferred, namesOf, exact),
    named(preferred, namesOf, loose),
    ...[exact, loose].flatMap((test) => [named(labelled, labelsOf, test), named("img[alt]", namesOf, test), worded(test)]),
  ];
}

/**
 * @param {string} target
 * @param {string} preferred
 * @param {(element: Element) => boolean} counts
 */
function findTarget(target, preferred, counts) {
  for (const [rank, search] of searchesFor(target, preferred).entries()) {
    const found = search().filter(counts);
    if (found.length > 0) return { rank, found };
  }
  return { rank: 0, found: [] };
}

/**
 * Says what a target that names nothing was likely meant to be. Left unsaid, it would count as hidden.
 * @param {string} target
 */
function mistakeIn(target) {
  if (prefixedTarget.test(target)) return "";
  if (/^(\(?\/\/|(css|(data-)?test-?id|label|text|id|name|role|xpath|placeholder) ?=)/i.test(target)) {
    return "start it with css=, testid=, label= or text=";
  }
  try {
    return /[#.[>]/.test(target) && queryDeep(target).length > 0 ? `for a selector, write css=${target}` : "";
  } catch {
    return ""; // it is no selector
  }
}

/** @param {string} target */
function readTarget(target) {
  const { rank, found } = findTarget(target, `${fieldSelector},${controlSelector}`, isRendered);
  if (found.length === 0) return { mistake: mistakeIn(target) };
  return { rank, elements: found.map((element) => ({ description: describe(element), value: heldValue(element), shown: isShown(element) })) };
}
