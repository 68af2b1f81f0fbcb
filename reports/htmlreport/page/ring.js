const ringRadius = 240;

/**
 * Like el, for a picture.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Content[]} content
 */
function shape(tag, attributes, ...content) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  put(element, content);
  return element;
}

/**
 * The point at some degrees clockwise from the top.
 * @param {number} degrees
 * @param {number} radius
 */
function polar(degrees, radius) {
  const radians = (degrees * Math.PI) / 180;
  return `${(radius * Math.sin(radians)).toFixed(1)} ${(-radius * Math.cos(radians)).toFixed(1)}`;
}

/**
 * A line across the ring. The nearer its ends, the nearer it keeps to the rim. The way back bends
 * differently, so that neither hides the other.
 * @param {number} from
 * @param {number} to
 * @param {number} radius
 */
function chord(from, to, radius) {
  const apart = 180 - Math.abs(180 - Math.abs(from - to));
  const bend = radius * ((from < to ? 0.88 : 0.78) - apart / 300);
  return `M${polar(from, radius)}C${polar(from, bend)} ${polar(to, bend)} ${polar(to, radius)}`;
}

/**
 * The band outside a group's states, and its name.
 * @param {State} state Any of the group.
 * @param {number} from
 * @param {number} to
 */
function groupBand(state, from, to) {
  const { role, page } = state;
  const radius = ringRadius + 16;
  const middle = (from + to) / 2;
  const left = middle > 180;
  const fitted = (/** @type {string} */ text) => {
    const characters = [...visible(text)];
    return characters.length > 14 ? `${characters.slice(0, 13).join("")}…` : text;
  };
  const place = `translate(${polar(middle, radius + 9)}) rotate(${middle + (left ? 90 : -90)})`;
  return shape(
    "g",
    { class: "group" },
    shape("title", {}, placeName(state)),
    shape("path", { d: `M${polar(from, radius)}A${radius} ${radius} 0 ${to - from > 180 ? 1 : 0} 1 ${polar(to, radius)}` }),
    shape("text", { transform: place, "text-anchor": left ? "end" : "start" }, shape("tspan", { dy: -2 }, fitted(page)), shape("tspan", { x: 0, dy: 12 }, fitted(role))),
  );
}

/**
 * The states around a ring, group by group, with a line for each two that a move joins.
 * The ring is one tab stop, within which the arrow keys move.
 * @param {State[][]} groups
 * @param {Link[]} links
 * @param {(state: State) => void} choose Is asked to choose a state.
 */
function ring(groups, links, choose) {
  const states = groups.flat();
  // Each group has a margin, so that the names of small ones stay apart.
  const margin = Math.min(5, 180 / groups.length);
  const pitch = (360 - margin * groups.length) / states.length;
  const angles = new Map(groups.flatMap((group, g) => group.map((state) => [state, (states.indexOf(state) + 0.5) * pitch + (g + 0.5) * margin])));
  const angle = (/** @type {State} */ state) => angles.get(state) ?? 0;
  const size = Math.min(9, pitch * 1.9);

  const bands = groups.map((group) => {
    const overhang = Math.min(pitch / 2, 4);
    const band = groupBand(group[0], angle(group[0]) - overhang, angle(group[group.length - 1]) + overhang);
    band.addEventListener("click", () => choose(group[0]));
    return band;
  });
  const dots = states.map((state, i) => {
    const dot = shape("circle", { r: size, transform: `translate(${polar(angle(state), ringRadius)})`, role: "radio" }, shape("title", {}, stateName(state)));
    dot.addEventListener("focus", () => choose(state));
    dot.addEventListener("keydown", (event) => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      dots.at((i + step) % dots.length)?.focus();
    });
    return dot;
  });
  /**
   * @param {Link[]} some
   * @param {Record<string, string>} attributes
   */
  const lines = (some, attributes) => {
    const paths = some.filter(({ from, to }) => from !== to).map(({ from, to }) => chord(angle(from), angle(to), ringRadius - size - 1));
    return unique(paths).map((d) => shape("path", { d, ...attributes }));
  };
  const head = { id: "arrowhead", viewBox: "0 0 10 10", refX: 9, refY: 5, markerWidth: 5, markerHeight: 5, orient: "auto" };
  const chosenLines = shape("g", {});
  const picture = shape(
    "svg",
    { class: "ring", viewBox: "-385 -385 770 770", role: "radiogroup", "aria-label": "States" },
    shape("marker", head, shape("path", { d: "M0 0L10 5L0 10z" })),
    shape("g", { "aria-hidden": "true" }, shape("g", { class: "links" }, lines(links, {})), chosenLines, bands),
    dots,
  );

  /** @param {State} chosen */
  const highlight = (chosen) => {
    const leaving = links.filter(({ from }) => from === chosen);
    const arriving = links.filter(({ to }) => to === chosen);
    chosenLines.replaceChildren(...lines(arriving, { class: "arriving" }), ...lines(leaving, { class: "leaving", "marker-end": "url(#arrowhead)" }));
    states.forEach((state, i) => {
      dots[i].setAttribute("aria-checked", `${state === chosen}`);
      dots[i].setAttribute("tabindex", state === chosen ? "0" : "-1");
      dots[i].classList.toggle("next", leaving.some(({ to }) => to === state));
    });
  };
  return { picture, highlight };
}
