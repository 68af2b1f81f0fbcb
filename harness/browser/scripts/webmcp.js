// How a page uses the WebMCP API. The probe reports facts; the rules judge them.

/**
 * Reports each look for a property that an object lacks, while leaving it lacking.
 * @param {object} prototype
 * @param {string[]} names
 * @param {(name: string) => void} onLook
 * @param {(name: string, value: any) => void} [onSet]
 */
function watchMissing(prototype, names, onLook, onSet) {
  /** @type {(name: string | symbol) => void} */
  const look = (name) => void (typeof name === "string" && names.includes(name) && onLook(name));
  const traps = /** @type {ProxyHandler<object>} */ ({
    get(target, name, receiver) {
      look(name);
      return Reflect.get(target, name, receiver);
    },
    has(target, name) {
      look(name);
      return Reflect.has(target, name);
    },
    set(target, name, value, receiver) {
      if (typeof name === "string" && names.includes(name)) onSet?.(name, value);
      return Reflect.set(target, name, value, receiver);
    },
  });
  Object.setPrototypeOf(prototype, new Proxy(Object.create(Object.getPrototypeOf(prototype)), traps));
}

/**
 * @param {(note: Note) => void} tell
 * @returns {() => void} Reports what can be read from the settled document.
 */
function watchWebMCP(tell) {
  const told = new Set();
  /** @type {Reporter} */
  const report = (kind, name = "", detail = "", stack = undefined) => {
    const key = `${kind} ${String(name)} ${detail}`;
    if (told.has(key)) return;
    told.add(key);
    tell({ kind, name: String(name), detail: String(detail), stack: stack ?? callSite() });
  };

  const context = /** @type {any} */ (window).ModelContext?.prototype;
  const spyOn = standInSpy(report);
  watchMissing(Navigator.prototype, ["modelContext"], () => report("legacy", "navigator.modelContext"), (_name, value) => spyOn(value));
  if (context) watchRegistrations(context, report, spyOn);
  else watchMissing(Document.prototype, ["modelContext"], () => report("absent"), (_name, value) => spyOn(value));
  watchDefinitions(spyOn);

  return () => {
    for (const form of document.querySelectorAll("form[toolname],form[tooldescription],form[toolautosubmit]")) reviewForm(form, report);
    for (const meta of document.querySelectorAll("meta[http-equiv=origin-trial i]")) report("token", "", meta.getAttribute("content"));
  };
}

/**
 * @param {any} context The native ModelContext's prototype.
 * @param {Reporter} report
 * @param {(standIn: any) => void} spyOn
 */
function watchRegistrations(context, report, spyOn) {
  const native = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(Document.prototype, "modelContext"));
  wrap(native, "get", (original, self) => {
    report("current");
    return original.call(self);
  });
  Object.defineProperty(Document.prototype, "modelContext", native);

  let registrations = 0;
  let signalled = false;
  wrap(context, "registerTool", (original, self, args) => {
    const [tool, options] = args;
    const stack = callSite();
    registrations++;
    signalled ||= Boolean(options?.signal);
    if (Array.isArray(tool?.inputSchema)) report("array-schema", tool.name);
    const refused = (/** @type {any} */ error) => {
      // The app's own abort is no refusal.
      if (!options?.signal?.aborted) report("refused", tool?.name, `${error?.name}: ${error?.message}`, stack);
      throw error;
    };
    try {
      return nativeThen.call(Reflect.apply(original, self, args), undefined, refused);
    } catch (error) {
      return refused(error);
    }
  });

  const { registerTool } = context;
  Object.defineProperty(context, "registerTool", {
    configurable: true,
    enumerable: true,
    get: () => registerTool,
    set(value) {
      Object.defineProperty(this, "registerTool", { value, writable: true, configurable: true, enumerable: true });
      spyOn(this);
    },
  });

  watchMissing(context, ["provideContext", "unregisterTool"], (name) => {
    if (name === "provideContext") return report("legacy", name);
    // Looking just before registering, or on the way out, shows no need for it. Looking with tools
    // that have no other way to leave does.
    const before = registrations;
    const stack = callSite();
    if (before === 0 || signalled || /unload|pagehide/.test(window.event?.type ?? "")) return;
    setTimeout(() => registrations === before && report("legacy", name, "", stack));
  });
}

/**
 * Makes the function that has an object in the API's place report the tools that it is given.
 * @param {Reporter} report
 * @returns {(standIn: any) => void}
 */
function standInSpy(report) {
  const spies = new WeakSet();
  const offered = (/** @type {any} */ tool) =>
    report("offered", tool?.name, Object.keys(tool?.annotations ?? {}).filter((hint) => tool.annotations[hint] === true));
  const spyOn = (/** @type {any} */ standIn) => {
    const isNative = standIn?.[Symbol.toStringTag] === "ModelContext" && !Object.hasOwn(standIn, "registerTool");
    for (const name of isNative ? [] : ["registerTool", "provideContext"]) {
      const method = standIn?.[name];
      if (typeof method !== "function" || spies.has(method)) continue;
      const spy = new Proxy(method, {
        apply(original, self, args) {
          for (const tool of name === "registerTool" ? [args[0]] : (args[0]?.tools ?? [])) offered(tool);
          return Reflect.apply(original, self, args);
        },
      });
      spies.add(spy);
      Reflect.set(standIn, name, spy);
    }
  };
  return spyOn;
}

/**
 * Notices a polyfill that defines modelContext for itself.
 * @param {(standIn: any) => void} spyOn
 */
function watchDefinitions(spyOn) {
  /** @type {unknown[]} */
  const hosts = [document, navigator, Document.prototype, Navigator.prototype];
  for (const owner of [Object, Reflect]) {
    wrap(owner, "defineProperty", (original, self, args) => {
      const [host, name, descriptor] = args;
      if (name === "modelContext" && hosts.includes(host)) {
        spyOn(descriptor?.value);
        wrap(descriptor, "get", (get, receiver) => {
          const standIn = get.call(receiver);
          spyOn(standIn);
          return standIn;
        });
      }
      return Reflect.apply(original, self, args);
    });
  }
}

/**
 * @param {Element} form
 * @param {Reporter} report
 */
function reviewForm(form, report) {
  const attribute = (/** @type {string} */ name) => Element.prototype.getAttribute.call(form, name)?.trim() ?? "";
  const name = attribute("toolname") || attribute("id") || "unnamed form";
  for (const needed of ["toolname", "tooldescription"]) if (!attribute(needed)) report("form-lacks", name, needed);
  const fields = [...form.querySelectorAll("input,select,textarea")].filter(
    (field) => !field.matches("[type=hidden],[type=submit],[type=button],[type=reset],[type=image],[type=file],:disabled,[readonly]"),
  );
  for (const field of fields) if (!field.getAttribute("name")) report("form-lacks", name, `a name for its field ${describe(field)}`);
  const sensitive = fields.find(
    (field) =>
      field.matches("[type=password],[autocomplete*=cc-],[autocomplete*=one-time-code]") ||
      /^((credit|debit)?.?card.?(number|num|no)|cc.?(number|num)|cvv|cvc|iban)$/i.test(field.getAttribute("name") ?? ""),
  );
  if (sensitive && form.matches("[toolautosubmit]")) report("form-sensitive", name, describe(sensitive));
}

/** Which parts of the page have something to see: "body", and the usual roots of an app. */
function filledParts() {
  /** @type {(node: Node) => boolean} */
  const isFilled = (node) => {
    if (!(node instanceof Element)) return node instanceof Text && node.data.trim() !== "";
    if (!isRendered(node) || node.localName === "noscript") return false;
    return node.matches("img,svg,canvas,video,iframe,embed,object,input,select,textarea,button") || [...renderedChildren(node)].some(isFilled);
  };
  return ["body", "main", "#root", "#app", "#__next"].filter((selector) => {
    const part = document.querySelector(selector);
    return part !== null && isFilled(part);
  });
}
