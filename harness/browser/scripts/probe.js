// The entry point. All scripts of this folder run in one private scope, before the page's own.

/**
 * Replaces a native function with a proxy, which keeps its name, length and toString.
 * @param {any} owner
 * @param {string} name
 * @param {(original: Function, self: any, args: any[]) => unknown} apply
 */
function wrap(owner, name, apply) {
  if (typeof owner?.[name] === "function") owner[name] = new Proxy(owner[name], { apply });
}

/**
 * Has each new instance of a global class observed.
 * @param {string} name
 * @param {(instance: any) => void} observe
 */
function wrapConstructor(name, observe) {
  const globals = /** @type {any} */ (window);
  if (!globals[name]) return;
  globals[name] = new Proxy(globals[name], {
    construct(target, args, subclass) {
      const instance = Reflect.construct(target, args, subclass);
      observe(instance);
      return instance;
    },
  });
  globals[name].prototype.constructor = globals[name];
}

/** @param {ProbeConfig} config */
function installProbe(config) {
  const key = Symbol.for("webmcptest");
  if (key in window) return;
  const globals = /** @type {any} */ (window);
  const send = globals.webmcptestNote;
  const encode = JSON.stringify;
  delete globals.webmcptestNote;
  const tell = (/** @type {Note} */ note) => send?.(encode(note));
  const work = new Work(config);
  let review = () => {};
  // No script of an app can reach the blank page that a tab shows between cases.
  if (document.URL !== "about:blank" || window !== top || opener) {
    watchTimers(work, config);
    watchPromises(work, config);
    watchChannels(work, config);
    watchResidue(tell);
    review = watchWebMCP(tell);
  }
  /**
   * Input reaches the page by another way than our questions do, so the question before it marks the action's start.
   * @template {unknown[]} Args
   * @param {(...args: Args) => unknown} aim
   */
  const beforeInput =
    (aim) =>
    (/** @type {Args} */ ...args) => {
      work.beginAction();
      return aim(...args);
    };
  Object.defineProperty(window, key, {
    value: {
      pinClock,
      leave: () => location.replace("about:blank"),
      wipe,
      writeLocal,
      async settle() {
        const restless = await work.settle();
        review();
        return restless;
      },
      drain: () => work.drain(),
      filled: filledParts,
      beginAction: () => work.beginAction(),
      read: readTarget,
      markup: () => document.documentElement.outerHTML,
      stored: readStorage,
      listLinks,
      aimLink: beforeInput(aimLink),
      firstTextField,
      aimClick: beforeInput(aimClick),
      aimFill: beforeInput(aimFill),
      aimKey: beforeInput(() => document.hasFocus()),
      beginFill: () => filling?.begin(),
      nudged: () => filling?.nudged(),
    },
  });
}
