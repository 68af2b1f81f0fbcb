/** @param {State} state */
const placeName = ({ role, page }) => `${role} on ${page}`;

/** @param {State} state */
const stateName = (state) => placeName(state) + (state.condition && `: ${state.condition}`);

function explorationSection() {
  const { exploration } = report;
  if (!exploration) return null;
  const { moves, walks, sequence, replay } = exploration;
  const states = exploration.states ?? [];
  const links = (exploration.transitions ?? []).map((each) => ({ ...each, from: states[each.from], to: states[each.to] }));
  const covered = `${plural(moves, "move")} in ${plural(walks, "walk")} · ${plural(states.length, "state")} · ${plural(links.length, "transition")}`;
  const facts = definitions([
    ["Seed", code(report.seed)],
    ["Covered", covered],
    ["Fails after", sequence && el("ol", {}, sequence.map((move) => el("li", {}, move)))],
    ["Replay", replay && code(replay)],
  ]);
  return el("div", { class: "card body" }, facts, states.length > 0 && stateMap(states, links));
}

/**
 * The picture, beside the moves of the state that is chosen in it.
 * @param {State[]} states
 * @param {Link[]} links
 */
function stateMap(states, links) {
  const sorted = states.toSorted((a, b) => a.role.localeCompare(b.role) || a.page.localeCompare(b.page) || a.condition.localeCompare(b.condition));
  const groups = [...Map.groupBy(sorted, ({ role, page }) => JSON.stringify([role, page])).values()];
  const panel = el("div", { id: "state", tabindex: "-1" });
  /** @param {State} state */
  const choose = (state) => {
    highlight(state);
    const hadFocus = panel.contains(document.activeElement);
    panel.replaceChildren();
    put(panel, stateDetail(state, groups.find((group) => group.includes(state)) ?? [], links, choose));
    panel.scrollTop = 0;
    if (hadFocus) panel.focus();
  };
  const { picture, highlight } = ring(groups, links, choose);
  choose(states.reduce((busiest, state) => (state.visits > busiest.visits ? state : busiest)));
  const legend = "Each dot is a state, grouped by page and role. Choose one by clicking or with the arrow keys. Solid lines leave it, and dashed ones reach it.";
  return el("div", { class: "map" }, el("div", {}, picture, el("small", {}, legend)), panel);
}

/**
 * @param {State} state
 * @param {State[]} group The states of the same role and page.
 * @param {Link[]} links
 * @param {(state: State) => void} choose
 */
function stateDetail(state, group, links, choose) {
  /** @param {State} other */
  const linkTo = (other) => {
    if (other === state) return muted("this state");
    return button((group.includes(other) && other.condition) || stateName(other), () => choose(other), "link");
  };
  /**
   * @param {string} heading
   * @param {"from" | "to"} far The end at which the other state is.
   * @param {Link[]} some
   */
  const moves = (heading, far, some) => {
    const rows = some.toSorted((a, b) => b.count - a.count).map((link) => [link.move, linkTo(link[far]), `${link.count}`]);
    return rows.length > 0 && table(["Move", heading, "Times"], rows, far);
  };
  const others = group.filter((other) => other !== state);
  return [
    el("h3", {}, stateName(state), " ", muted(plural(state.visits, "visit"))),
    moves("Leads to", "to", links.filter(({ from }) => from === state)) || el("p", { class: "muted" }, "No move was made from here."),
    moves("Comes from", "from", links.filter(({ from, to }) => to === state && from !== state)),
    others.length > 0 && part("Other states of this role and page", el("ul", {}, others.map((other) => el("li", {}, linkTo(other))))),
  ];
}
