/**
 * Each step with the tools that it left, and the comparison that found those wrong, if one did.
 * @param {Case} c
 */
function stopsOf(c) {
  const wrong = c.contexts?.filter(isWrong) ?? [];
  /** @type {string[]} */
  let tools = [];
  return (c.steps ?? []).map((step) => {
    const before = tools;
    tools = step.tools ?? before;
    const same = (/** @type {Context} */ at) => `${at.tools?.toSorted() ?? ""}` === `${tools.toSorted()}`;
    // The same tools at the same address may have been right earlier, so only a failed step is marked.
    const fault = wrong.find((at) => step.failed && at.role === step.role && at.url === step.url && same(at));
    return { step, before, tools, fault };
  });
}

/**
 * The steps, beside a lane for each tool that is filled for as long as the page offers it.
 * @param {Case} c
 */
function route(c) {
  const stops = stopsOf(c);
  const lanes = unique(stops.flatMap(({ tools, fault }) => [...tools, ...(fault?.missing ?? [])]));
  const manyRoles = unique(stops.map(({ step }) => step.role)).length > 1;
  const rows = stops.map(({ step, before, tools, fault }, i) => {
    const marks = lanes.map((name) => {
      /** @type {(state: string, sign: string, style: string) => Content} */
      const mark = (state, sign, style) => {
        const label = visible(`${name} ${state}`);
        return el("span", { class: `mark ${style}`, role: "img", "aria-label": label, title: label }, sign);
      };
      if (fault?.missing?.includes(name)) return mark("is missing", "?", "missing");
      if (!tools.includes(name)) return before.includes(name) && mark("leaves", "−", "left");
      const appears = !before.includes(name);
      const bar = `bar${appears ? " first" : ""}${stops[i + 1]?.tools.includes(name) ? "" : " last"}`;
      if (fault?.unexpected?.includes(name)) return mark("is unexpected", "!", `${bar} unexpected`);
      return appears ? mark("appears", "+", bar) : mark("stays", "", bar);
    });
    const where = [manyRoles && step.role, step.url, step.line && `line ${step.line}`].filter(Boolean).join(" · ");
    const action = [muted(`${i + 1}  `), step.action, step.failed && [" ", badge("bad", "failed")], el("small", {}, where)];
    return [action, ...marks];
  });
  return [
    table(["Step", ...lanes.map((name) => code(name))], rows, "route"),
    lanes.length > 0 && el("small", {}, "+ appears   − leaves   ! unexpected   ? missing   (tools are judged only at steps that declare them)"),
  ];
}

/** A journey has a case for its steps and one for its tools. The graver speaks for both. */
function journeysSection() {
  const walked = report.cases.filter((c) => c.rule === "journey" || (c.rule === "exact-tools" && (c.contexts?.length ?? 0) > 1));
  const journeys = [...Map.groupBy(walked, (c) => c.id.slice(c.rule.length + 1))].flatMap(([name, cases]) => {
    const shown = cases.find((c) => c.steps && c.contexts) ?? cases.find((c) => c.steps);
    return shown ? [{ name, shown, gravest: gravestFirst(cases)[0] }] : [];
  });
  if (journeys.length === 0) return null;
  return paged(journeys, 20, ({ name, shown, gravest }, i) =>
    fold(
      [outcomeBadge(gravest), el("b", {}, name), muted(plural(shown.steps?.length ?? 0, "step"))],
      () => [route(shown), el("p", {}, caseLink(gravest.id))],
      i === 0,
    ),
  );
}
