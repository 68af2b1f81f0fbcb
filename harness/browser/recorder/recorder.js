// Reports a person's input. These scripts run only while recording, in one scope with a copy of the probe's.

const toggleSelector = "input[type=checkbox],input[type=radio]";
/** Fields whose click only opens a picker, or is reported as a new value. */
const pickedSelector = `${toggleSelector},select,option,input[type=file],input[type=color],input[type=range],input[type^=date],input[type=time],input[type=month],input[type=week]`;
const secretSelector = "input[type=password],[autocomplete$=password],[autocomplete=one-time-code],[autocomplete^=cc-]";

/**
 * The control that an event is meant for, or else the element that it hit.
 * @param {Event} event
 */
function subjectOf(event) {
  const path = event.composedPath().filter((node) => node instanceof Element);
  const control = path.find((each) => each.matches(`${controlSelector},${fieldSelector},label`));
  if (control instanceof HTMLLabelElement && control.control) return control.control;
  return control ?? path.find((each) => each instanceof HTMLElement) ?? path[0];
}

/**
 * What to fill a field with to get its present value. An option goes by its label where that is safe.
 * @param {Element} field
 * @returns {FillValue}
 */
function fillValueOf(field) {
  if (!(field instanceof HTMLSelectElement)) return heldValue(field);
  const chosen = [...field.selectedOptions].map((option) => {
    const label = squeeze(option.label);
    const clash = [...field.options].some((other) => other !== option && (other.value === label || squeeze(other.label) === label));
    return clash ? option.value : label;
  });
  return field.multiple ? chosen : (chosen[0] ?? "");
}

/** @param {string} binding */
function installRecorder(binding) {
  const globals = /** @type {any} */ (window);
  const send = globals[binding];
  const encode = JSON.stringify;
  delete globals[binding];
  const tell = (/** @type {Gesture} */ gesture) => send?.(encode(gesture));

  /** Remembered, because a "show password" button changes a field's type. */
  const secrets = new WeakSet();
  /** @type {{ element: Element, gesture: Gesture, x: number, y: number } | undefined} */
  let pressed;
  /** @type {{ element: Element, gesture: Gesture } | undefined} A label may change while its field is typed in. */
  let edited;
  /** @type {Element | undefined} Where a replay would have the focus. */
  let focused;
  /** @type {Element | undefined} */
  let keyed;

  /** @type {(action: "click" | "fill", element: Element) => Gesture} */
  const name = (action, element) => ({ action, spellings: targetsOf(element, action), element: element.localName });
  /** @type {(element: Element, gesture?: Gesture) => void} */
  const click = (element, gesture = name("click", element)) => {
    [focused, edited] = [element, undefined];
    tell({ ...gesture, focuses: element.matches(":read-write") });
  };
  /** @param {Element} element */
  const fill = (element) => {
    if (edited?.element !== element) edited = { element, gesture: name("fill", element) };
    const again = focused === element;
    focused = element;
    tell({ ...edited.gesture, value: fillValueOf(element), secret: secrets.has(element) || element.matches(secretSelector), again });
  };
  /** @type {<K extends keyof WindowEventMap>(type: K, handle: (element: Element, event: WindowEventMap[K]) => void) => void} */
  const listen = (type, handle) =>
    addEventListener(
      type,
      (event) => {
        const element = subjectOf(event);
        if (event.isTrusted && element) handle(element, event);
      },
      true,
    );
  const begin = () => {
    globals[Symbol.for("webmcptest")]?.beginAction();
    for (const field of queryDeep(secretSelector)) secrets.add(field);
  };

  // The name is taken on the way down, before a menu that opens on the press has changed the page.
  listen("pointerdown", (element, { button, clientX, clientY }) => {
    begin();
    keyed = undefined;
    const counts = button === 0 && !element.matches(`${pickedSelector},html,body,:disabled`);
    pressed = counts ? { element, gesture: name("click", element), x: clientX, y: clientY } : undefined;
  });
  listen("pointerup", (element, { clientX, clientY }) => {
    const drag = 10;
    if (!pressed) return;
    const stayed = Math.hypot(clientX - pressed.x, clientY - pressed.y) < drag;
    if (stayed || (element === pressed.element && element.matches(controlSelector))) click(pressed.element, pressed.gesture);
    pressed = undefined;
  });
  listen("click", (element, event) => {
    const [hit] = event.composedPath();
    if (element.matches(toggleSelector) && hit === element) fill(element);
    else if (element === keyed && event.detail === 0) click(element);
  });
  listen("input", (element) => {
    if (element.matches("input[type=file]")) tell({ action: "upload" });
    else if (!element.matches(toggleSelector)) fill(element);
  });
  listen("keydown", (element, event) => {
    const { key } = event;
    const activates = key === "Enter" || key === " ";
    const native = element.matches("a[href],button,summary,input[type=submit],input[type=button],input[type=reset],input[type=image]");
    keyed = activates && native ? element : undefined;
    if (event.isComposing) return;
    begin();
    if (keyed || element.matches("select")) return;
    const press = () => {
      const held = Object.entries({ Control: event.ctrlKey, Meta: event.metaKey, Alt: event.altKey, Shift: event.shiftKey });
      if (key !== "Escape" && element !== focused && element.matches(":read-write")) click(element);
      tell({ action: "press", key: [...held.filter(([, down]) => down).map(([modifier]) => modifier), key].join("+") });
    };
    if (key === "Escape" || (key === "Enter" && element.matches("input"))) press();
    else if (/^Arrow(Up|Down)$/.test(key) && element.matches("[role=combobox]")) press();
    else if (activates && !element.matches(":read-write,input,body") && element.matches(`${controlSelector},[tabindex]`)) click(element);
    // In a text area Enter is part of the value, unless the page takes the key for itself.
    else if (key === "Enter") addEventListener("keydown", (same) => same === event && event.defaultPrevented && press(), { once: true });
  });

  /** @type {[unknown, string[]][]} The browser does not say who asked for a move in the history. */
  const traversals = [
    [History.prototype, ["back", "forward", "go"]],
    [globals.Navigation?.prototype, ["back", "forward", "traverseTo"]],
  ];
  for (const [owner, methods] of traversals) {
    for (const method of methods) {
      wrap(owner, method, (original, self, args) => {
        tell({ action: "scripted traversal" });
        return Reflect.apply(original, self, args);
      });
    }
  }
}
