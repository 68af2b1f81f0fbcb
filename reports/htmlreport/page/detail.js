/**
 * @param {string} title
 * @param {Content} content
 */
const part = (title, content) => content && [el("h3", {}, title), content];

/**
 * Opens a case over the page. Closing it gives the focus back.
 * @param {Case} c
 */
function showCase(c) {
  const close = button("Close", () => dialog.close());
  const dialog = el(
    "dialog",
    { "aria-label": visible(c.id), closedby: "any" },
    el("div", { class: "title" }, outcomeBadge(c), el("h2", {}, c.id), close),
    el("div", { class: "body" }, explanation(c), evidence(c)),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {string | undefined} id */
function caseLink(id) {
  const c = casesById.get(id ?? "");
  return c ? button(id, () => showCase(c), "link") : id;
}

/** @param {Case} c */
function caseRow(c) {
  const cells = [outcomeBadge(c), el("span", {}, c.id), muted(firstLine(c)), muted(c.seconds > 0 && duration(c.seconds))];
  return button(cells, () => showCase(c), "row");
}

/**
 * What went wrong, where, and what to do about it.
 * @param {Case} c
 */
function explanation(c) {
  const rule = rulesById.get(c.rule);
  return [
    c.source && el("pre", { class: "source" }, muted(`${c.source.file}:${c.source.line}   `), c.source.text),
    c.message && el("pre", { class: fails(c) ? "bad tinted" : "" }, c.message),
    definitions([
      ["Flaky", c.flaky && "It both passed and failed when repeated."],
      ["Known", c.reason],
      ["Blocked by", caseLink(c.blockedBy)],
      ["Seen in", caseLink(c.watch?.seenIn)],
      ["Fix", c.fix],
      ["Rerun", command(c.rerun)],
      ["Rule", rule && [code(c.rule), ` (${rule.level}) ${rule.holds} `, muted(rule.why, rule.source && ` Source: ${rule.source}`)]],
    ]),
  ];
}

/**
 * What the case saw. A watching rule's finding shows what the case that it was seen in did.
 * @param {Case} c
 */
function evidence(c) {
  const seen = { ...casesById.get(c.watch?.seenIn ?? ""), ...c };
  const log = (/** @type {string | undefined} */ text) => text && el("pre", { class: "log", tabindex: "0" }, text);
  const compared = seen.contexts?.map((at) => [at.role, at.page || at.url, toolChips([at])]);
  const calls = seen.calls?.map((call) => [
    code(call.tool),
    code(call.input),
    code(call.output),
    [call.status, " ", muted(duration(call.seconds))],
  ]);
  const held = seen.held?.map((each) => [code(each.request), each.fate]);
  const picture = seen.screenshot && el("img", { src: `data:image/jpeg;base64,${seen.screenshot}`, alt: "The page when the case ended" });
  return [
    part("Steps", seen.steps && route(seen)),
    part("Tools compared", compared && table(["Role", "Page", "Tools"], compared)),
    part("Cross-checks", seen.crossChecks?.map(crossCheck)),
    part("Screenshot", picture),
    part("Calls", calls && table(["Tool", "Input", "Output", "Status"], calls, "calls")),
    part("Held requests", held && table(["Request", "Fate"], held)),
    part("Console", log(seen.console?.join("\n"))),
    part("App log", log(seen.appLog)),
  ];
}
