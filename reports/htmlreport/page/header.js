/** The verdict on each profile. A run that broke passes none, and a selection says that it is one. */
function profileVerdicts() {
  const verdicts = Object.entries(report.profiles ?? {}).map(([profile, verdict]) => {
    let shown = badge("doubt", "incomplete");
    if (verdict === "fail" || verdict === "error") shown = badge("bad", verdict);
    else if (verdict === "pass" && !report.problem && !report.run.interrupted) {
      shown = report.run.selection ? badge("doubt", "part passes") : badge("good", "pass");
    }
    return el("li", {}, el("span", {}, profile), shown);
  });
  return el("ul", { id: "profiles", "aria-label": "Verdict for each profile" }, verdicts);
}

/** What was tested, with what, and how to do it again. */
function circumstances() {
  const { run } = report;
  const started = new Date(report.started);
  const when = started.getFullYear() > 1 && `${started.toISOString().slice(0, 16).replace("T", " ")} UTC`;
  const how = [
    when,
    duration(report.seconds),
    run.workers && plural(run.workers, "worker"),
    run.repeat && `each case ${run.repeat} times`,
    run.strict && "strict",
    run.program && `webmcptest ${run.program}`,
  ];
  return el(
    "div",
    { id: "run" },
    report.problem && el("pre", { class: "bad tinted" }, report.problem),
    definitions([
      ["Contract", run.contract],
      ["App", run.app],
      ["Browser", run.browser],
      ["Database", run.database],
    ]),
    definitions([
      ["Run", how.filter(Boolean).join(" · ")],
      ["Selection", run.selection && code(run.selection)],
      ["Notes", run.notes?.map((note) => el("div", {}, note))],
      ["Reproduce", command(run.command && [run.command, run.selection].filter(Boolean).join(" "))],
    ]),
  );
}
