// What a person, or assistive technology, reads on an element.

const fieldSelector =
  "input:not([type=button],[type=submit],[type=reset],[type=image],[type=hidden]),textarea,select,output,meter,progress," +
  "[contenteditable]:not([contenteditable=false]),[role=textbox],[role=combobox],[role=checkbox],[role=switch],[role=radio]";
const controlSelector =
  "a[href],button,summary,input:not([type=hidden]),textarea,select,[onclick],[role=button],[role=link],[role=tab]," +
  "[role^=menuitem],[role=option],[role=treeitem],[role=checkbox],[role=switch],[role=radio],[role=combobox]";

/** @param {string} text */
function squeeze(text) {
  return text.replace(/\s+/g, " ").trim().normalize();
}

/**
 * The nodes that are rendered inside a node, following shadow roots and slots.
 * @param {Element} element
 * @returns {Iterable<Node>}
 */
function renderedChildren(element) {
  if (element instanceof HTMLSlotElement && element.assignedNodes().length > 0) return element.assignedNodes();
  return (element.shadowRoot ?? element).childNodes;
}

/**
 * @param {Element} element
 * @returns {Element | null}
 */
function renderedParent(element) {
  const parent = element.assignedSlot ?? element.parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

/** @param {Element} outer @param {Element | null} inner */
function encloses(outer, inner) {
  while (inner && inner !== outer) inner = renderedParent(inner);
  return inner === outer;
}

/**
 * The visible text inside a node, as written: text-transform is only styling.
 * @param {Node} node
 * @param {{ naming?: boolean, known?: Map<Node, string> }} options Naming reads it as an accessible name does.
 * @returns {string}
 */
function textIn(node, options) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  let text = options.known?.get(node);
  if (text !== undefined) return text;
  text = "";
  const shown = getComputedStyle(node).visibility === "visible";
  const folded = node instanceof HTMLDetailsElement && !node.open;
  for (const child of renderedChildren(node)) {
    if (folded && child.nodeName !== "SUMMARY") continue;
    if (!(child instanceof Element)) {
      if (shown) text += textIn(child, options);
      continue;
    }
    const { display } = getComputedStyle(child);
    if (display === "none" || child.matches("select,textarea,noscript,style,script")) continue;
    if (options.naming && child.ariaHidden === "true") continue;
    const own = options.naming ? (child.ariaLabel ?? child.getAttribute("alt")) : null;
    const gap = child.localName === "br" ? "\n" : /^(inline|contents)/.test(display) ? "" : " ";
    text += gap + (own ?? textIn(child, options)) + gap;
  }
  options.known?.set(node, text);
  return text;
}

/**
 * The names given to an element by labels and ARIA.
 * @param {Element} element
 * @returns {string[]}
 */
function labelsOf(element) {
  const name = (/** @type {Element} */ label) => textIn(label, { naming: true });
  const labels = [...(/** @type {HTMLInputElement} */ (element).labels ?? [])].map(name);
  if (element.hasAttribute("aria-labelledby")) labels.push((element.ariaLabelledByElements ?? []).map(name).join(" "));
  if (element.ariaLabel) labels.push(element.ariaLabel);
  const legend = element.localName === "fieldset" && element.querySelector(":scope > legend");
  if (legend) labels.push(name(legend));
  return labels.map(squeeze).filter(Boolean);
}

/**
 * Every name that a person could know a control by.
 * @param {Element} element
 */
function namesOf(element) {
  const names = labelsOf(element);
  const isButtonInput = element instanceof HTMLInputElement && !element.matches(fieldSelector);
  if (isButtonInput) names.push(element.value || element.type);
  else if (!element.matches("input,textarea,select")) names.push(textIn(element, { naming: true }));
  for (const attribute of ["alt", "placeholder", "title"]) names.push(element.getAttribute(attribute) ?? "");
  return names.map(squeeze).filter(Boolean);
}

/**
 * A field's value, or an element's text.
 * @param {Element} element
 * @returns {FillValue}
 */
function heldValue(element) {
  if (element instanceof HTMLSelectElement) {
    return element.multiple ? [...element.selectedOptions].map((option) => option.value) : element.value;
  }
  if (element instanceof HTMLInputElement) return /^(checkbox|radio)$/.test(element.type) ? element.checked : element.value;
  if (element.matches("textarea,meter,progress")) return String(/** @type {HTMLTextAreaElement} */ (element).value);
  if (element.ariaChecked) return element.ariaChecked === "true";
  const text = textIn(element, {});
  return getComputedStyle(element).whiteSpaceCollapse === "collapse" ? squeeze(text) : text.trim();
}

/** @param {Element} element */
function describe(element) {
  const testId = element.getAttribute("data-testid");
  const mark = testId ? ` testid=${testId}` : element.id ? `#${element.id}` : "";
  const name = namesOf(element)[0] ?? "";
  return `${element.localName}${mark}${name && name.length <= 120 ? ` ${JSON.stringify(name)}` : ""}`;
}
