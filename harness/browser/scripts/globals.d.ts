/** Limits, in milliseconds. */
interface ProbeConfig {
  timer: number;
  request: number;
  step: number;
}

/** Advice on acting on an element; see the Go type aim. */
interface Aim {
  problem?: string;
  how?: "click" | "type" | "nudge" | "done";
  x?: number;
  y?: number;
  keys?: string[];
  secret?: boolean;
}

type FillValue = string | boolean | string[];

/** Something that the probe tells the harness unasked; see the Go type note. */
interface Note {
  lasting?: string;
  kind?: string;
  name?: string;
  detail?: string;
  stack?: string;
}

/** Tells the harness a fact, once; see the Go type Fact. */
type Reporter = (kind: string, name?: unknown, detail?: unknown, stack?: string) => void;

/** Prioritized task scheduling, which TypeScript's DOM library lacks. */
declare class Scheduler {
  postTask<T>(task: () => T, options?: { priority?: "user-blocking" | "user-visible" | "background"; delay?: number }): Promise<T>;
}

declare var scheduler: Scheduler;
