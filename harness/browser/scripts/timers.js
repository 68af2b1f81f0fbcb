/** How many frames in a row are awaited before they count as an animation. */
const awaitedFrames = 6;

/**
 * Records timers, animation frames and idle callbacks as work.
 * @param {Work} work
 * @param {ProbeConfig} config
 */
function watchTimers(work, config) {
  /** @type {Map<string, (ran?: boolean) => void>} */
  const open = new Map();

  /**
   * @param {string} pool Functions of one pool share their ids.
   * @param {string} schedule
   * @param {string} cancel
   * @param {(place: string, option: any) => (ran?: boolean) => void} begin
   */
  const watch = (pool, schedule, cancel, begin) => {
    wrap(window, schedule, (original, self, args) => {
      const [callback, option, ...rest] = args;
      if (typeof callback !== "function") return Reflect.apply(original, self, args);
      const place = pool === "frame" ? pool : callSite();
      /** @this {unknown} @param {unknown[]} values */
      function run(...values) {
        open.get(key)?.();
        open.delete(key);
        if (schedule === "setInterval") open.set(key, begin(place, option));
        return Reflect.apply(callback, this, values);
      }
      const id = Reflect.apply(original, self, [run, option, ...rest]);
      const key = pool + id;
      open.set(key, begin(place, option));
      return id;
    });
    wrap(window, cancel, (original, self, args) => {
      open.get(pool + args[0])?.(false);
      open.delete(pool + args[0]);
      return Reflect.apply(original, self, args);
    });
  };

  /** @type {(place: string, delay: unknown) => (ran?: boolean) => void} */
  const timer = (place, delay) => work.begin(place, { delay: Math.max(Number(delay) || 0, 0) });
  watch("timer", "setTimeout", "clearTimeout", timer);
  watch("timer", "setInterval", "clearInterval", timer);
  // These two never come in a frame that is not being painted.
  watch("frame", "requestAnimationFrame", "cancelAnimationFrame", (place) =>
    work.begin(place, { limit: config.timer, repeats: awaitedFrames }),
  );
  watch("idle", "requestIdleCallback", "cancelIdleCallback", (place) =>
    work.begin(place, { limit: config.timer, repeats: awaitedFrames }),
  );

  wrap(Scheduler.prototype, "postTask", (original, self, args) => {
    const delay = Number(args[1]?.delay) || 0;
    if (delay > 0) nativeSetTimeout(timer(callSite(), delay), delay);
    return Reflect.apply(original, self, args);
  });
}
