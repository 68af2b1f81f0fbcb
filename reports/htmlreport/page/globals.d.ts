/** The Go type data, which extends result.Report. A nil slice or map arrives as null. */
interface RunReport {
  verdict: string;
  profiles: Record<string, string> | null;
  problem?: string;
  run: Run;
  started: string;
  seconds: number;
  cases: Case[];
  causes: Record<string, number>;
  exploration?: Exploration;
  explores: boolean;
  seed?: string;
  rules?: Record<string, Rule>;
  pages?: { name: string; path: string; tools: Record<string, string[] | null> | null }[];
  coverage: { uncalled: string[] | null; unvisited: { role: string; page: string }[] | null };
}

interface Run {
  contract?: string;
  app?: string;
  browser?: string;
  database?: string;
  workers?: number;
  strict?: boolean;
  program?: string;
  selection?: string;
  repeat?: number;
  interrupted?: boolean;
  command?: string;
  notes?: string[];
}

interface Exploration {
  moves: number;
  walks: number;
  states: State[] | null;
  transitions: { from: number; to: number; move: string; count: number }[] | null;
  sequence?: string[];
  replay?: string;
}

interface State {
  role: string;
  page: string;
  condition: string;
  visits: number;
}

/** A transition, with its states in place of their indices. */
interface Link {
  from: State;
  to: State;
  move: string;
  count: number;
}

interface Rule {
  level: string;
  holds: string;
  why: string;
  source: string;
}

interface Case {
  id: string;
  rule: string;
  profile: string;
  outcome: string;
  message: string;
  source?: { file: string; line: number; text: string };
  fix?: string;
  rerun?: string;
  seconds: number;
  watch?: { seenIn?: string };
  flaky?: boolean;
  reason?: string;
  blockedBy?: string;
  steps?: Step[];
  contexts?: Context[];
  crossChecks?: CrossCheck[];
  calls?: { tool: string; input: string; output?: string; status: string; seconds: number }[];
  held?: { request: string; fate: string }[];
  console?: string[];
  appLog?: string;
  screenshot?: string;
}

interface Step {
  role: string;
  action: string;
  line?: number;
  url?: string;
  tools?: string[];
  failed?: boolean;
}

interface Context {
  role: string;
  page?: string;
  url: string;
  tools: string[] | null;
  missing?: string[];
  unexpected?: string[];
}

interface CrossCheck {
  title: string;
  facts: { name: string; agrees: boolean; readings: Reading[] | null }[] | null;
}

interface Reading {
  surface: string;
  /** JSON text. */
  value: string;
  missing?: boolean;
  odd?: boolean;
}

/** What an element may hold. Empty values are left out. */
type Content = Node | string | false | null | undefined | Content[];
