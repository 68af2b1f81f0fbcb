function failuresSection() {
  const findings = gravestFirst(report.cases.filter((c) => fails(c) || c.outcome === "warn"));
  if (findings.length === 0) return null;
  const causes = [...Map.groupBy(findings, (c) => report.causes[c.id]).values()];
  const blocked = Map.groupBy(report.cases, (c) => c.blockedBy);
  const list = paged(causes, 20, (cases) => {
    const [first, ...alike] = cases;
    const unreached = cases.flatMap((c) => blocked.get(c.id) ?? []);
    const extent = [
      first.id,
      alike.length > 0 && ` and ${alike.length} more`,
      unreached.length > 0 && ` · ${unreached.length} not reached`,
    ];
    return fold(
      [outcomeBadge(first), el("b", {}, firstLine(first)), muted(extent)],
      () => [
        explanation(first),
        part("With the same cause", alike.length > 0 && paged(alike, 10, caseRow)),
        part("Not reached because of it", unreached.length > 0 && paged(unreached, 10, caseRow)),
        evidence(first),
      ],
      causes.length === 1,
    );
  });
  return [el("p", { class: "muted" }, `${plural(causes.length, "cause")} in ${plural(findings.length, "case")}`), list];
}
