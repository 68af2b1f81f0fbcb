// Advice on how to act on a target. The input itself comes from the browser, so it is trusted.

/** @type {{ begin: () => void, nudged: () => void } | undefined} The fill that is being made. */
let filling;

/**
 * The part of a control that a person would click: a styled checkbox hides behind its label.
 * @param {Element} element
 */
function clickableParts(element) {
  const labels = element.matches("[type=checkbox],[type=radio]") ? (/** @type {HTMLInputElement} */ (element).labels ?? []) : [];
  return [element, ...labels].filter((part) => isRendered(part) && hasRoom(part));
}

/**
 * @param {string} target
 * @param {string} preferred
 * @param {(element: Element) => Aim | Promise<Aim>} aimAt
 */
async function aimAtTarget(target, preferred, aimAt) {
  const usable = (/** @type {Element} */ element) => clickableParts(element).length > 0 && !isBehindModal(element);
  const { rank, found } = findTarget(target, preferred, usable);
  const [only] = found;
  if (!only) {
    const words = loosen(target.replace(/^\w+=/, "")).split(/\W+/);
    const likeness = (/** @type {string} */ text) => words.filter((word) => text.toLowerCase().includes(word)).length;
    const near = queryDeep(preferred).filter(usable).slice(0, 200).map(describe);
    return { near: near.sort((a, b) => likeness(b) - likeness(a)), mistake: mistakeIn(target) };
  }
  const elements = found.map((element) => ({ description: describe(element) }));
  if (found.length > 1) return { rank, elements };
  const disabled = only.closest(":disabled:not(fieldset),[aria-disabled=true]");
  return { rank, elements, aim: disabled ? { problem: "is disabled" } : await aimAt(only) };
}

/** @param {Element} element */
function isBehindModal(element) {
  const modals = [...document.querySelectorAll("dialog:modal")];
  return Boolean(element.closest("[inert]")) || (modals.length > 0 && !modals.some((modal) => encloses(modal, element)));
}

/** @param {string} target */
function aimClick(target) {
  return aimAtTarget(target, controlSelector, pointOn);
}

/**
 * Finds a point at which a click lands on the element, scrolling if need be.
 * @param {Element} element
 * @returns {Promise<Aim>}
 */
async function pointOn(element) {
  const moving = document.getAnimations().filter((animation) => isEnding(animation) && moves(animation, element));
  if (moving.length > 0) await within(1000, (wake) => NativePromise.allSettled(moving.map((each) => each.finished)).then(wake));

  /** @type {Element | null} */
  let cover = null;
  // A frame may itself be out of view, which only scrolling can mend.
  for (const scroll of window === window.top ? [false, true] : [true]) {
    for (const part of clickableParts(element)) {
      if (scroll) part.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
      for (const box of [...part.getClientRects(), ...[...part.children].map((child) => child.getBoundingClientRect())]) {
        const x = (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2;
        const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
        const hit = elementAt(x, y);
        // Slotted text is hit as its host.
        if (encloses(part, hit) || (hit?.shadowRoot && part.querySelector("slot") && encloses(hit, part))) return { how: "click", x, y };
        cover = hit ?? cover;
      }
    }
  }
  return { problem: cover ? `is covered by ${describe(cover)}` : "is outside the window" };
}

/** @param {Animation} animation @param {Element} element */
function moves({ effect }, element) {
  if (!(effect instanceof KeyframeEffect) || !effect.target || !encloses(effect.target, element)) return false;
  const geometry = /^(transform|translate|scale|left|right|top|bottom|margin|(max)?(width|height))/i;
  return effect.getKeyframes().some((frame) => Object.keys(frame).some((property) => geometry.test(property)));
}

/** @param {number} x @param {number} y */
function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (;;) {
    const inner = hit?.shadowRoot?.elementFromPoint(x, y);
    if (!inner || inner === hit) return hit;
    hit = inner;
  }
}

/**
 * @param {string} target
 * @param {FillValue} value
 * @param {boolean} arrowsChoose Whether arrow keys change a closed select on this system.
 */
function aimFill(target, value, arrowsChoose) {
  return aimAtTarget(target, `${fieldSelector},fieldset,[role=radiogroup]`, (found) => {
    const inner = found.matches(fieldSelector) ? [found] : [...(found.shadowRoot ?? found).querySelectorAll(fieldSelector)];
    const [field] = inner;
    if (inner.length > 1 && inner.every((each) => each.matches("[type=radio],[role=radio]"))) return aimRadio(inner, String(value));
    if (!(field instanceof HTMLElement) || inner.length > 1) return { problem: `is ${describe(found)}, which is not a field` };
    if (typeof heldValue(field) === "boolean") return aimCheckbox(field, value);
    if (field instanceof HTMLSelectElement) return aimSelect(field, [value].flat().map(String), arrowsChoose);
    if (field instanceof HTMLInputElement && /date|time|month|week|range|color/.test(field.type)) return aimPicker(field, String(value));
    if (!field.matches(":read-write")) return { problem: "cannot be typed in" };
    const begin = () => {
      field.focus();
      if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
      else getSelection()?.selectAllChildren(field);
    };
    filling = { begin, nudged() {} };
    return { how: "type", secret: field.matches("[type=password]") };
  });
}

/** @param {Element[]} radios @param {string} value */
function aimRadio(radios, value) {
  const radio = radios.find((each) => each.getAttribute("value") === value) ?? radios.find((each) => namesOf(each).includes(value));
  return radio ? pointOn(radio) : { problem: `has no choice ${JSON.stringify(value)}; it has ${radios.map(describe).join(", ")}` };
}

/**
 * @param {Element} box
 * @param {FillValue} value
 * @returns {Aim | Promise<Aim>}
 */
function aimCheckbox(box, value) {
  if (!/^(true|yes|on|false|no|off)$/i.test(String(value))) return { problem: "is a checkbox or radio button: fill it with true or false" };
  filling = undefined;
  return heldValue(box) === /^(true|yes|on)$/i.test(String(value)) ? { how: "done" } : pointOn(box);
}

/** @param {HTMLSelectElement} select @param {string[]} values @param {boolean} arrowsChoose */
function aimSelect(select, values, arrowsChoose) {
  const options = [...select.options].filter((option) => !option.matches(":disabled") && !option.hidden);
  const chosen = values.map((value) => options.find((each) => each.value === value) ?? options.find((each) => squeeze(each.label) === value));
  if (chosen.includes(undefined)) {
    const offered = options.map((option) => JSON.stringify(option.value)).join(", ");
    return { problem: `has no option ${JSON.stringify(values[chosen.indexOf(undefined)])}; it has ${offered}` };
  }
  const set = () => {
    for (const option of [...select.options]) option.selected = chosen.includes(option);
  };
  const canNudge = arrowsChoose && !select.multiple && options.length > 1;
  return planNudge(select, set, canNudge && (chosen[0] === options[0] ? ["arrowdown", "arrowup"] : ["arrowup", "arrowdown"]));
}

/** @param {HTMLInputElement} field @param {string} value */
function aimPicker(field, value) {
  if (field.readOnly) return { problem: "is read-only" };
  const trial = /** @type {HTMLInputElement} */ (field.cloneNode());
  trial.value = value;
  if (trial.value !== value.toLowerCase() && trial.value !== value) {
    return { problem: `is a ${field.type} field, which cannot hold ${JSON.stringify(value)}` };
  }
  // The prototype's setter goes unnoticed by frameworks that track the value, as a person's edit does.
  const set = () => Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set?.call(field, value);
  const atMaximum = field.type === "range" && Number(value) >= Number(field.max || 100);
  const canNudge = value !== "" && field.type !== "color" && trial.validity.valid;
  return planNudge(field, set, canNudge && (atMaximum ? ["arrowdown", "arrowup"] : ["arrowup", "arrowdown"]));
}

/**
 * Plans to put a value in a field and have two keys announce it. Where keys cannot, the probe does.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {() => void} set
 * @param {string[] | false} keys
 * @returns {Aim}
 */
function planNudge(field, set, keys) {
  const announce = () => {
    set();
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" }));
  };
  const hidden = new AbortController();
  let wanted = "";
  let announced = false;
  filling = {
    begin() {
      field.blur(); // so that a date field starts at its first part
      field.focus();
      if (!keys) return announce();
      set();
      wanted = field.value;
      for (const root of [window, field.getRootNode()]) {
        for (const type of ["keydown", "keyup", "input", "change"]) {
          root.addEventListener(type, (event) => event.stopImmediatePropagation(), { capture: true, signal: hidden.signal });
        }
      }
    },
    nudged() {
      if (hidden.signal.aborted) return announced || announce();
      hidden.abort();
      window.addEventListener("input", () => (announced = field.value === wanted), { capture: true, once: true });
    },
  };
  return keys ? { how: "nudge", keys } : { how: "done" };
}
