/**
 * The tools of some comparisons. One that was ever missing or unexpected is marked.
 * @param {Context[]} contexts
 */
function toolChips(contexts) {
  const missing = unique(contexts.flatMap((at) => at.missing ?? []));
  const unexpected = unique(contexts.flatMap((at) => at.unexpected ?? []));
  const right = unique(contexts.flatMap((at) => at.tools ?? [])).filter((name) => !missing.includes(name) && !unexpected.includes(name));
  const chips = [
    ...right.map((name) => el("code", { class: "chip" }, name)),
    ...unexpected.map((name) => el("code", { class: "chip bad unexpected" }, `+ ${name} `, el("i", {}, "unexpected"))),
    ...missing.map((name) => el("code", { class: "chip bad missing" }, `− ${name} `, el("i", {}, "missing"))),
  ];
  return el("div", { class: "chips" }, chips.length > 0 ? chips : muted("no tools"));
}

function matrixSection() {
  const pages = new Map(report.pages?.map((page) => [page.name, page]));
  const visits = report.cases.flatMap((c) => (c.contexts ?? []).filter((at) => at.page).map((at) => ({ c, at })));
  const byPage = Map.groupBy(visits, ({ at }) => at.page ?? "");
  const names = unique([...pages.keys(), ...byPage.keys()]);
  const roles = unique([...[...pages.values()].flatMap((page) => Object.keys(page.tools ?? {})), ...visits.map(({ at }) => at.role)]).sort();
  if (roles.length === 0) return null;

  const rows = names.map((name) => {
    const declared = new Map(Object.entries(pages.get(name)?.tools ?? {}));
    const byRole = Map.groupBy(byPage.get(name) ?? [], ({ at }) => at.role);
    const cells = roles.map((role) => {
      const here = byRole.get(role);
      if (!here && !declared.has(role)) return muted("not declared");
      if (!here) return [badge("doubt", "not visited"), " ", muted(declared.get(role)?.join(", "))];
      const wrong = here.find(({ at }) => isWrong(at));
      return [
        toolChips(here.map(({ at }) => at)),
        wrong && el("small", {}, "First seen in ", caseLink(wrong.c.id)),
      ];
    });
    return [[name, el("small", {}, pages.get(name)?.path)], ...cells];
  });
  return el("div", { class: "card" }, table(["Page", ...roles], rows, "matrix"));
}

function coverageSection() {
  const uncalled = report.coverage.uncalled ?? [];
  const unvisited = report.coverage.unvisited ?? [];
  if (!report.pages && !report.cases.some((c) => c.steps) && uncalled.length + unvisited.length === 0) return null;
  /**
   * @param {string} title
   * @param {string[]} items
   */
  const gaps = (title, items) => {
    const chips = items.map((item) => el("code", { class: "chip doubt" }, item));
    return el("div", { class: "card body" }, part(title, el("div", { class: "chips" }, chips.length > 0 ? chips : muted("None"))));
  };
  return el(
    "div",
    { class: "pair" },
    gaps("Tools discovered and never called", uncalled),
    gaps("Roles and pages never visited", unvisited.map(({ role, page }) => `${role} on ${page}`)),
  );
}
