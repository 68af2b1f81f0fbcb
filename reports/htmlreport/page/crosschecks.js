/** @param {Reading} reading */
function readingText(reading) {
  const value = reading.missing ? el("i", {}, "no value") : code(reading.value);
  return el("div", { class: reading.odd || reading.missing ? "odd" : "" }, value, reading.odd && el("i", {}, " differs"));
}

/**
 * A row for each fact and a column for each surface.
 * @param {CrossCheck} check
 */
function crossCheck(check) {
  const facts = check.facts ?? [];
  const surfaces = unique(facts.flatMap((fact) => fact.readings?.map((reading) => reading.surface) ?? []));
  const rows = facts.map((fact) => {
    const bySurface = Map.groupBy(fact.readings ?? [], (reading) => reading.surface);
    const cells = surfaces.map((surface) => bySurface.get(surface)?.map(readingText) ?? muted("not asked"));
    return [fact.name, ...cells, fact.agrees ? badge("good", "yes") : badge("bad", "no")];
  });
  return [el("h4", {}, check.title), table(["Fact", ...surfaces, "Agree"], rows, "facts")];
}

function crossChecksSection() {
  const checked = gravestFirst(report.cases.filter((c) => c.crossChecks));
  if (checked.length === 0) return null;
  return paged(checked, 10, (c, i) => {
    const facts = c.crossChecks?.flatMap((check) => check.facts ?? []) ?? [];
    const agreed = `${facts.filter((fact) => fact.agrees).length} of ${plural(facts.length, "fact")} in agreement`;
    return fold([outcomeBadge(c), el("b", {}, c.id), muted(agreed)], () => c.crossChecks?.map(crossCheck), i === 0);
  });
}
