/** Every case, with a search and filters. Rows are built a hundred at a time. */
function casesSection() {
  if (report.cases.length === 0) return null;
  const index = gravestFirst(report.cases).map((c) => ({
    c,
    text: visible([c.id, c.message, c.reason, c.flaky ? "flaky" : "", c.calls?.map((call) => call.tool)].join(" ")).toLowerCase(),
  }));
  const search = el("input", { type: "search", "aria-label": "Search cases", placeholder: "Search ids, messages and called tools ( / )" });
  const filters = /** @type {const} */ (["outcome", "profile", "rule"]).map((key) => {
    const groups = [...Map.groupBy(index, ({ c }) => c[key])];
    const options = groups.map(([value, members]) => el("option", { value }, `${value} (${members.length})`));
    return { key, select: el("select", { "aria-label": `Filter by ${key}` }, el("option", { value: "" }, `Every ${key}`), options) };
  });
  const status = el("span", { class: "muted", role: "status" });
  const list = el("div", { class: "card" });

  const update = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    const chosen = filters.map(({ key, select }) => ({ key, value: select.value })).filter(({ value }) => value);
    const found = index.filter(({ c, text }) => chosen.every(({ key, value }) => c[key] === value) && words.every((word) => text.includes(word)));
    status.textContent = `${found.length} of ${plural(index.length, "case")}`;
    list.replaceChildren(found.length > 0 ? paged(found, 100, ({ c }) => caseRow(c)) : el("p", { class: "body muted" }, "No case matches."));
  };
  const controls = el("div", { class: "controls", role: "search" }, search, filters.map(({ select }) => select), status);
  controls.addEventListener("input", update);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    search.focus();
  });
  update();
  return [controls, list];
}
