"use strict";
// Text from a run enters the page only as text nodes, never as markup.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const operators = [...document.querySelectorAll("#matrix tbody")];

const PROBLEMS = ["deviates", "lenient", "incomplete"];
const FEATURE_STATES = {
  "works": "conformant",
  "documented but broken": "deviates",
  "undocumented but accepted": "lenient",
  "undocumented, works": "conformant",
  "undocumented and wrong": "deviates",
  "refused wrongly": "lenient",
  "works in part": "conformant",
  "broken": "deviates",
};
const FACT_LABELS = { case: "example", library: "library said", reason: "waived because" };

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
}

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function featureCell(place) {
  if (place === null) return make("td", { "data-state": "not run" }, "not tested");
  const [documented, state, evidence] = data.answers[place];
  const broken = state === "missing" && documented === "yes";
  const look = broken ? "deviates" : FEATURE_STATES[state] || "not run";
  const promise = { yes: "documented", no: "not documented", unclear: "the page is unclear" }[documented];
  const saysPromise = (state === "works" || state.includes("documented")) && documented !== "unclear";
  const detail = [saysPromise ? "" : promise, evidence].filter(Boolean).join("; ");
  return make("td", { "data-state": look }, state, " ", make("small", {}, detail));
}

function featureRows(op) {
  const isDull = (place) => place === null || data.answers[place][1] === "refused as documented";
  const rows = [];
  for (const aspect of ["dtype", "format", "tags"]) {
    const refused = [];
    for (const [own, name, ...places] of data.features[op]) {
      if (own !== aspect) continue;
      if (places.every(isDull)) refused.push([name, places]);
      else rows.push([`${aspect} ${name}`, places.map(featureCell)]);
    }
    const cell = (run) => {
      const names = refused.filter(([, places]) => places[run] !== null).map(([name]) => name);
      if (!names.length) return featureCell(null);
      const list = make("details", {}, make("summary", {}, counted(names.length, aspect)), names.join(" "));
      return make("td", { "data-state": "not run" }, "refused as documented", list);
    };
    if (refused.length) rows.push([`other ${aspect}s`, data.runs.map((_, run) => cell(run))]);
  }
  return rows.map(([name, cells]) => make("tr", { class: "feature" }, make("th", { scope: "row" }, name), ...cells));
}

for (const body of operators) {
  const button = body.querySelector("button");
  button.addEventListener("click", () => {
    const open = button.getAttribute("aria-expanded") === "false";
    button.setAttribute("aria-expanded", open);
    body.replaceChildren(body.rows[0], ...(open ? featureRows(body.dataset.op) : []));
    button.focus();
  });
}

function reproducerOf(seen) {
  if (!seen.reproducer) return ["none was saved; use the replay command"];
  const place = `${seen.reproducer}, in the run's folder `;
  if (!seen.source) return [place];
  const href = URL.createObjectURL(new Blob([seen.source], { type: "text/plain" }));
  const source = make("details", {}, make("summary", {}, "C++ source"), make("pre", {}, seen.source));
  return [place, make("a", { href, download: "reproduce.cpp" }, "download"), source];
}

function sighting(deviation, seen) {
  const extent = [counted(seen.cases, "case"), seen.intermittent && `${seen.intermittent} intermittent`, seen.dtypes.join(" ")];
  const entries = [
    ["rule", deviation.rule || "none is broken: the call is valid"],
    ...Object.entries(seen.facts).map(([name, text]) => [FACT_LABELS[name] || name, text]),
    ["replay", make("div", { class: "command" }, seen.replay), seen.caveat],
    ["reproducer", ...reproducerOf(seen)],
  ];
  return make(
    "div",
    { class: "sighting" },
    make("h3", {}, data.runs[seen.run].label, " ", make("small", {}, extent.filter(Boolean).join("; "))),
    make("dl", {}, ...entries.flatMap(([name, ...value]) => [make("dt", {}, name), make("dd", {}, ...value)])),
  );
}

function deviationItem(deviation) {
  const { op, kind, rule, state, seen } = deviation;
  const cases = counted(seen.reduce((sum, one) => sum + one.cases, 0), "case");
  const titles = [...new Set(seen.map((one) => data.runs[one.run].title))].join(", ");
  const summary = make(
    "summary",
    {},
    make("span", { class: "badge", "data-state": state }, kind.replace("-", " "), state === "waived" && " (waived)"),
    make("b", {}, op),
    make("span", {}, data.meanings[kind]),
    make("small", {}, rule && `rule ${rule}; `, `${cases} on ${titles}`),
  );
  const item = make("details", { class: "deviation" }, summary);
  item.addEventListener("toggle", () => item.append(...seen.map((one) => sighting(deviation, one))), { once: true });
  return item;
}

function observationItem([op, rule, ...texts]) {
  const cell = (text) => make("td", text.startsWith("Warning") ? { "data-state": "lenient" } : {}, text);
  return make("tr", {}, make("th", { scope: "row" }, op, " ", make("small", {}, rule)), ...texts.map(cell));
}

function showPaged(id, items, render, noun, first) {
  const [list, count, more] = [".items", ".count", ".more"].map((name) => byId(id).querySelector(name));
  const showUpTo = (end) => {
    list.append(...items.slice(list.children.length, end).map(render));
    const shown = list.children.length;
    more.hidden = shown === items.length;
    count.textContent = shown ? (more.hidden ? "" : `${shown} of `) + counted(items.length, noun) : "None.";
  };
  list.replaceChildren();
  more.onclick = () => showUpTo(list.children.length + 200);
  showUpTo(first);
}

for (const one of data.deviations) {
  const told = one.seen.flatMap((seen) => [...seen.dtypes, ...Object.values(seen.facts)]);
  one.text = [one.op, one.kind, one.kind.replace("-", " "), one.rule, ...told].join(" ").toLowerCase();
}

function applyFilters() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const matches = (text) => words.every((word) => text.includes(word));
  const [kind, run, problems] = [byId("kind").value, byId("run").value, byId("problems").checked];
  const inRun = (number) => run === "" || number === Number(run);

  const deviations = data.deviations
    .filter((one) => matches(one.text) && (!kind || one.kind === kind) && !(problems && one.state === "waived"))
    .map((one) => ({ ...one, seen: one.seen.filter((seen) => inRun(seen.run)) }))
    .filter((one) => one.seen.length);
  showPaged("deviations", deviations, deviationItem, "cause", 50);

  const deviating = new Set(deviations.map((one) => one.op));
  for (const body of operators) {
    const { op } = body.dataset;
    const cells = [...body.rows[0].cells].slice(1).filter((_, number) => inRun(number));
    const wanted = deviating.has(op) || (!kind && matches(op.toLowerCase()));
    body.hidden = !wanted || (problems && !cells.some((cell) => PROBLEMS.includes(cell.dataset.state)));
  }
  const shown = operators.filter((body) => !body.hidden).length;
  const part = shown < operators.length ? `${shown} of ` : "";
  byId("matrix").querySelector(".count").textContent = part + counted(operators.length, "operator");

  const observations = data.observations.filter(([op, rule, ...texts]) => {
    const told = texts.filter((_, number) => inRun(number)).join("");
    return !kind && told && (!problems || told.includes("Warning")) && matches(`${op} ${rule} ${told}`.toLowerCase());
  });
  showPaged("observations", observations, observationItem, "observation", 10);

  const others = `:is(#matrix, #observations, #readings) tr > :not(:first-child, :nth-child(${Number(run) + 2}))`;
  hiddenColumns.textContent = run === "" ? "" : others + " { display: none; }";
}

const hiddenColumns = document.head.appendChild(make("style", {}));
document.querySelector("nav").addEventListener("input", applyFilters);
applyFilters();
