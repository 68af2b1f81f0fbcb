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

/** @param {ProbeConfig} config */
function installProbe(config) {
  const key = Symbol.for("webmcptest");
  if (key in window) return;
  if (config.clockOffset !== undefined) pinClock(config.clockOffset);
  const work = new Work(config);
  watchTimers(work, config);
  watchPromises(work, config);
  watchChannels(work, config);
  Object.defineProperty(window, key, {
    value: {
      settle: () => work.settle(),
      beginAction: () => work.beginAction(),
      read: readTarget,
      markup: () => document.documentElement.outerHTML,
      stored: readStorage,
      aimClick,
      aimFill,
      beginFill: () => filling?.begin(),
      nudged: () => filling?.nudged(),
    },
  });
}
