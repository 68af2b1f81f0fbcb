/** Limits in milliseconds, and how far the pinned clock is from the real one. */
interface ProbeConfig {
  timer: number;
  request: number;
  step: number;
  clockOffset?: number;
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
