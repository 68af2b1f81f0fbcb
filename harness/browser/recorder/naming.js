// Naming an element so that the probe's own lookup finds it and nothing else.

/** Ids that a framework makes up differ from one load to the next. */
const madeUpId = /[:«»]|\d{3}|^_r_|^(radix|headlessui|mat|mui|cdk|ember|react)/i;

/**
 * A selector for one element among its siblings and ancestors, as far up as its own root.
 * @param {Element} element
 * @returns {string}
 */
function selectorPath(element) {
  const testId = element.getAttribute("data-testid");
  const own = testId ? `[data-testid=${cssString(testId)}]` : element.id && !madeUpId.test(element.id) ? `#${CSS.escape(element.id)}` : "";
  if (own && queryDeep(own).length === 1) return own;
  const alike = [...(element.parentNode?.children ?? [])].filter((each) => each.localName === element.localName);
  const step = CSS.escape(element.localName) + (alike.length > 1 ? `:nth-of-type(${alike.indexOf(element) + 1})` : "");
  return element.parentElement && element.localName !== "body" ? `${selectorPath(element.parentElement)} > ${step}` : step;
}

/** @param {string} text */
function cssString(text) {
  return `'${text.replace(/['\\]/g, "\\$&").replace(/\n/g, "\\a ")}'`;
}

/**
 * Ways to write an element as a target, the most readable first.
 * @param {Element} element
 */
function spellingsOf(element) {
  const longestName = 60;
  // An editable element's text is its value, not its name.
  const editable = element instanceof HTMLElement && element.isContentEditable;
  const names = (editable ? labelsOf(element) : namesOf(element)).filter((name) => name.length <= longestName);
  const spellings = names.filter((name) => !/^(css|testid|label|text)=/.test(name));
  const testId = element.getAttribute("data-testid");
  if (testId) spellings.push(`testid=${testId}`);
  for (const attribute of ["name", "href"]) {
    const value = element.getAttribute(attribute);
    if (value) spellings.push(`css=${CSS.escape(element.localName)}[${attribute}=${cssString(value)}]`);
  }
  return [...spellings, `css=${selectorPath(element)}`];
}

/**
 * The spellings with which an action would find just this element in this document.
 * @param {Element} element
 * @param {"click" | "fill"} action
 * @returns {Spelling[]}
 */
function targetsOf(element, action) {
  const preferred = action === "click" ? controlSelector : `${fieldSelector},fieldset,[role=radiogroup]`;
  const usable = (/** @type {Element} */ each) => clickableParts(each).length > 0 && !isBehindModal(each);
  return spellingsOf(element).flatMap((target) => {
    const { rank, found } = findTarget(target, preferred, usable);
    const [only] = found;
    const same = only === element || (action === "click" && only && encloses(element, only) && !only.matches(controlSelector));
    return found.length === 1 && same ? [{ target, rank }] : [];
  });
}
