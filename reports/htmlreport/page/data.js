/** @type {RunReport} */
const report = JSON.parse(document.getElementById("data")?.textContent ?? "");
const casesById = new Map(report.cases.map((c) => [c.id, c]));
const rulesById = new Map(Object.entries(report.rules ?? {}));

/** The outcomes, gravest first. */
const outcomes = ["fail", "error", "warn", "skipped", "known", "pass", "not-applicable"];

/** @param {Case} c */
const fails = (c) => c.outcome === "fail" || c.outcome === "error" || (c.outcome === "warn" && !!report.run.strict);

/** @param {Case[]} cases */
const gravestFirst = (cases) => cases.toSorted((a, b) => outcomes.indexOf(a.outcome) - outcomes.indexOf(b.outcome));

/** @param {Case} c */
const firstLine = (c) => c.message.split("\n", 1)[0];

/** @param {Context} context */
const isWrong = (context) => !!(context.missing?.length || context.unexpected?.length);

/** @param {Case} c */
function outcomeBadge(c) {
  if (c.outcome === "not-applicable") return badge("", "n/a");
  const tone = fails(c) ? "bad" : c.outcome === "pass" ? "good" : "doubt";
  return badge(tone, c.flaky ? "flaky" : c.outcome);
}
