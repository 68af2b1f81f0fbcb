// Taken before the page, or the probe itself, can replace them.
const nativeSetTimeout = window.setTimeout.bind(window);
const nativeClearTimeout = window.clearTimeout.bind(window);
const nativePostTask = window.scheduler.postTask.bind(window.scheduler);
const nativeThen = Promise.prototype.then;
const NativePromise = Promise;
const uptime = performance.now.bind(performance);

/**
 * Something that the page has started and will react to.
 * @typedef {object} Job
 * @property {number} awaitedUntil Settling waits for the job up to this time.
 * @property {number} due The earliest time at which it can end.
 * @property {Series} [series]
 */

/**
 * Jobs started from one place. A series that goes on and on is polling or animation.
 * @typedef {{ since: number, count: number, waited: number, open: number }} Series
 */

/** The page's outstanding work. */
class Work {
  /** @type {Set<Job>} */
  jobs = new Set();
  /** @type {Map<string, Series>} */
  series = new Map();
  /** @type {(() => void)[]} */
  waiting = [];
  /** Counts awaited jobs, so that settling notices one that came and went. */
  started = 0;

  /** @param {ProbeConfig} config */
  constructor(config) {
    this.config = config;
  }

  /**
   * Records a job that ends by itself after a delay, or at some time within a limit.
   * @param {string} place Where it was started from.
   * @param {{ delay?: number, limit?: number, repeats?: number }} timing
   * @returns {(ran?: boolean) => void} Ends the job.
   */
  begin(place, { delay = 0, limit = Infinity, repeats = Infinity }) {
    const now = uptime();
    const series = this.series.get(place) ?? { since: now, count: 0, waited: 0, open: 0 };
    this.series.set(place, series);
    // Jobs started side by side are one round; only a job that follows another repeats it.
    if (series.open === 0 || now - series.since > this.config.timer) series.count++;
    const endless =
      series.count > repeats ||
      series.waited + delay > this.config.timer ||
      (series.count > 5 && now - series.since > this.config.timer);
    const job = { awaitedUntil: endless ? 0 : now + limit, due: now + delay, series };
    const waitedBefore = series.waited;
    series.open++;
    if (!endless) this.started++;
    this.jobs.add(job);
    return (ran = true) => {
      if (!this.jobs.delete(job)) return;
      series.open--;
      if (ran) series.waited = Math.max(series.waited, waitedBefore + delay);
      for (const wake of this.waiting.splice(0)) wake();
    };
  }

  /**
   * Records something that can bring news at any time, and is never awaited.
   * @returns {() => void} Ends it.
   */
  listen() {
    const job = { awaitedUntil: 0, due: 0 };
    this.jobs.add(job);
    return () => void this.jobs.delete(job);
  }

  /** Forgets series that have ended, so that a debounce is awaited after each action. */
  beginAction() {
    for (const [place, series] of this.series) if (series.open === 0) this.series.delete(place);
  }

  /** Lets the tasks that are queued run. A page that keeps its main thread busy would starve a background task for ever. */
  drain() {
    return within(this.config.timer, (wake) => void nativePostTask(wake, { priority: "background" }));
  }

  /** @returns {Promise<boolean>} Whether the settled page could still change by itself. */
  async settle() {
    // A frame without scripting runs no task, and changes nothing.
    if (matchMedia("(scripting: none)").matches) return false;
    const giveUp = uptime() + this.config.request + this.config.timer;
    for (let seen = -1; uptime() < giveUp; ) {
      let until = 0;
      for (const job of this.jobs) until = Math.max(until, job.awaitedUntil);
      const left = Math.min(until, giveUp) - uptime();
      if (left > 0) {
        seen = -1;
        await within(left, (wake) => this.waiting.push(wake));
      } else if (seen === this.started) {
        break;
      } else {
        seen = this.started;
        await this.drain();
      }
    }
    const horizon = uptime() + this.config.step;
    return [...this.jobs].some((job) => job.due < horizon) || document.getAnimations().some(isEnding);
  }
}

/**
 * Waits for a wake-up call, or for a time.
 * @param {number} limit
 * @param {(wake: () => void) => unknown} arrange
 * @returns {Promise<void>}
 */
function within(limit, arrange) {
  return new NativePromise((resolve) => {
    const timer = nativeSetTimeout(resolve, limit);
    arrange(() => {
      nativeClearTimeout(timer);
      resolve();
    });
  });
}

/** @param {Animation} animation */
function isEnding(animation) {
  return animation.playState === "running" && animation.effect?.getComputedTiming().endTime !== Infinity;
}

/** Names the place that the page is calling from. */
function callSite() {
  return String(new Error().stack);
}
