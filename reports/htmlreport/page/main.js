/**
 * The page's sections, in order. One that has nothing to show returns null.
 * @returns {{ id: string, title: string, content: Content }[]}
 */
function sections() {
  return [
    { id: "failures", title: report.cases.some(fails) ? "Failures" : "Warnings", content: failuresSection() },
    { id: "exploration", title: "Exploration", content: explorationSection() },
    { id: "tools", title: "Tools by role and page", content: !report.explores && matrixSection() },
    { id: "journeys", title: "Journeys", content: journeysSection() },
    { id: "cross-checks", title: "Cross-checks", content: crossChecksSection() },
    { id: "coverage", title: "Coverage", content: !report.explores && coverageSection() },
    { id: "cases", title: "Cases", content: casesSection() },
  ];
}

/** Starts from the system's colours. */
function themeSwitch() {
  const root = document.documentElement;
  const toggle = button("Dark", () => choose(root.dataset.theme !== "dark"));
  const choose = (/** @type {boolean} */ dark) => {
    root.dataset.theme = dark ? "dark" : "light";
    toggle.setAttribute("aria-pressed", `${dark}`);
  };
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.addEventListener("change", () => choose(system.matches));
  choose(system.matches);
  return toggle;
}

// The files are joined into one script, all of which has run by then.
document.addEventListener("DOMContentLoaded", () => {
  const [nav, main, header] = ["nav", "main", "header"].map((tag) => document.getElementsByTagName(tag)[0]);
  put(header, [profileVerdicts(), circumstances()]);
  for (const { id, title, content } of sections().filter((section) => section.content)) {
    put(nav, el("a", { href: `#${id}` }, title));
    put(main, el("section", { id }, el("h2", {}, title), content));
  }
  put(nav, themeSwitch());
  document.getElementById("unscripted")?.remove();
});
