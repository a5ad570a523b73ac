// Replays recorded searches. It knows no problem: scenes and sentences come ready made.

const DATA = JSON.parse(document.getElementById("data").textContent);
const MOST_WAITING = 14; // entries of a stack or queue that are spelled out
const ZOOM = 1.25;
const byId = (id) => document.getElementById(id);
const grouped = new Intl.NumberFormat("en").format;
const counted = (n, noun) => `${grouped(n)} ${noun}${n === 1 ? "" : "s"}`;

// The data holds one array per field, and each text once.
function unpack(search) {
  const nodes = search.nodes.parent.map((_, index) => ({ index, children: [] }));
  for (const [field, values] of Object.entries(search.nodes)) {
    const isText = ["kind", "label", "caption", "entry"].includes(field);
    values.forEach((value, index) => (nodes[index][field] = isText ? DATA.texts[value] : value));
  }
  for (const node of nodes) {
    node.parent = nodes[node.parent];
    node.depth = node.parent ? node.parent.depth + 1 : 0;
    node.parent?.children.push(node);
  }
  return nodes;
}

const parsed = (markup) => Object.assign(svgElement("g", {}), { innerHTML: markup }).firstChild;

// One solver: its sentence, scene, stack or queue, and tree.
class Pane {
  constructor(search) {
    this.search = search;
    this.shapes = new Map(); // those in the scene, each with its element
    this.nodes = unpack(search);
    this.numbered = this.nodes.filter((node) => node.number);
    this.answers = this.nodes.filter((node) => node.kind === "answer");
    this.root = byId("pane").content.firstElementChild.cloneNode(true);
    byId("panes").append(this.root);
    this.part(".solver").textContent = search.title;
    this.part(".stopped").textContent = search.stopped;
    this.part(".scene").setAttribute("viewBox", `0 0 ${search.scene.join(" ")}`);
    this.part(".waiting h3").textContent = search.waiting;
    const pick = (node) => jump(node.born);
    this.part(".waiting").addEventListener("click", (event) => {
      const entry = event.target.closest("[data-node]");
      if (entry) pick(this.nodes[entry.dataset.node]);
    });
    this.view = new TreeView(this.part(".search"), this.nodes, search.layout, DATA.glyphs, pick);
    this.part(".in").addEventListener("click", () => this.view.zoom(ZOOM));
    this.part(".out").addEventListener("click", () => this.view.zoom(1 / ZOOM));
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  show(time) {
    const step = Math.min(time, this.search.steps.length - 1);
    if (step === this.step) return;
    this.step = step;
    const [index, sentence] = this.search.steps[step];
    const node = this.nodes[index];
    const path = [];
    for (let above = node; above; above = above.parent) path.push(above);
    path.reverse();
    const isLast = step === this.search.steps.length - 1;
    this.part(".sentence").textContent = DATA.texts[sentence];
    this.part(".sentence").className = `sentence ${isLast ? "" : this.view.kindAt(node, step)}`;
    const soFar = (nodes) => nodes.filter((each) => each.born <= step).length;
    this.part(".tally").textContent =
      `${counted(soFar(this.numbered), "node")}, ${counted(soFar(this.answers), "solution")} so far`;
    this.showScene(path);
    if (this.search.queued) this.showQueue();
    else this.showStack(isLast && this.search.exhausted ? [] : path);
    this.view.show(node, step);
  }

  // Each node lists the shapes in which its scene differs from its parent's.
  showScene(path) {
    const shapes = new Set();
    for (const node of path) {
      for (const shape of node.changes) if (!shapes.delete(shape)) shapes.add(shape);
    }
    const backToFront = [...shapes].sort((a, b) => DATA.layers[a] - DATA.layers[b] || a - b);
    const scene = this.part(".scene");
    for (const [shape, element] of this.shapes) if (!shapes.has(shape)) element.remove();
    let next = scene.firstChild;
    for (const shape of backToFront) {
      if (!this.shapes.has(shape)) this.shapes.set(shape, parsed(DATA.shapes[shape]));
      if (this.shapes.get(shape) === next) next = next.nextSibling;
      else scene.insertBefore(this.shapes.get(shape), next);
    }
    this.shapes = new Map(backToFront.map((shape) => [shape, this.shapes.get(shape)]));
  }

  showStack(path) {
    const stack = path.filter((node) => node.number);
    if (this.top === stack.at(-1)) return;
    this.top = stack.at(-1);
    const entries = stack.slice(-MOST_WAITING).map((node) => this.entry(node, node === this.top));
    if (stack.length > MOST_WAITING) entries.unshift(this.remark(`${stack.length - MOST_WAITING} more`));
    this.list(entries);
    this.part(".waiting ol").scrollTop = this.part(".waiting ol").scrollHeight;
  }

  // The order is the one in which the search really took them.
  showQueue() {
    const queue = this.numbered
      .filter((node) => node.born <= this.step && this.step < node.taken)
      .sort((a, b) => a.taken - b.taken);
    const entries = queue.slice(0, MOST_WAITING).map((node, k) => this.entry(node, k === 0));
    if (queue.length > MOST_WAITING) entries.push(this.remark(`${queue.length - MOST_WAITING} more`));
    this.list(entries);
  }

  list(entries) {
    this.part(".waiting ol").replaceChildren(...(entries.length ? entries : [this.remark("empty")]));
  }

  remark(text) {
    return Object.assign(document.createElement("li"), { textContent: text });
  }

  entry(node, isNext) {
    const item = this.remark(` ${node.entry}`);
    item.prepend(Object.assign(document.createElement("b"), { textContent: node.number }));
    item.dataset.node = node.index;
    item.classList.toggle("next", isNext);
    return item;
  }
}

// One clock drives every pane, so the solver with less to do is seen to finish first.
byId("panes").classList.toggle("pair", DATA.searches.length > 1);
const panes = DATA.searches.map((search) => new Pane(search));
const lastStep = Math.max(...DATA.searches.map((search) => search.steps.length - 1));
const stepsOf = (list) => panes.flatMap((pane) => pane[list].map((node) => node.born)).sort((a, b) => a - b);
const [nodeSteps, answerSteps] = [stepsOf("numbered"), stepsOf("answers")];
let now = 0;
let animation = null;

const after = (steps) => steps.find((step) => step > now);
const before = (steps) => steps.findLast((step) => step < now);

function show(step) {
  now = clamp(step, 0, lastStep);
  for (const pane of panes) pane.show(now);
  byId("scrub").value = now;
  byId("position").textContent = `step ${grouped(now)} of ${grouped(lastStep)}`;
  const idle = { first: now === 0, back: now === 0, forward: now === lastStep, last: now === lastStep,
    solution: after(answerSteps) === undefined };
  for (const [id, isIdle] of Object.entries(idle)) byId(id).setAttribute("aria-disabled", isIdle);
}

function setPlaying(frame) {
  cancelAnimationFrame(animation);
  animation = frame && requestAnimationFrame(frame);
  byId("play").textContent = frame ? "Pause" : "Play";
  for (const pane of panes) pane.part(".sentence").setAttribute("aria-live", frame ? "off" : "polite");
}

function jump(step = now) {
  setPlaying(null);
  show(step);
}

function playOrPause() {
  if (animation) return setPlaying(null);
  if (now === lastStep) show(0);
  let [previous, owed] = [performance.now(), 0.7];
  setPlaying(function frame(time) {
    owed += (clamp(time - previous, 0, 250) / 1000) * byId("speed").value;
    previous = time;
    if (owed >= 1) show(now + Math.floor(owed));
    owed %= 1;
    if (now === lastStep) setPlaying(null);
    else animation = requestAnimationFrame(frame);
  });
}

const zoom = (factor) => () => panes.forEach((pane) => pane.view.zoom(factor));
const BUTTONS = {
  first: () => jump(0),
  back: () => jump(now - 1),
  play: playOrPause,
  forward: () => jump(now + 1),
  solution: () => jump(after(answerSteps)),
  last: () => jump(lastStep),
};
const KEYS = {
  " ": BUTTONS.play, home: BUTTONS.first, end: BUTTONS.last, n: BUTTONS.solution,
  arrowleft: BUTTONS.back, arrowright: BUTTONS.forward,
  pageup: BUTTONS.back, pagedown: BUTTONS.forward, // what a presenter's remote control sends
  arrowup: () => jump(before(nodeSteps)), arrowdown: () => jump(after(nodeSteps)),
  p: () => jump(before(answerSteps)),
  "+": zoom(ZOOM), "=": zoom(ZOOM), "-": zoom(1 / ZOOM),
  escape: () => (byId("legend").open = false),
};
const OWNERS = { " ": "button, summary, select", arrowup: "select", arrowdown: "select" };

for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", () => action());
// A click leaves the focus alone, so that Space goes on meaning play or pause.
for (const control of document.querySelectorAll("button, summary")) {
  control.addEventListener("mousedown", (event) => event.preventDefault());
}
byId("scrub").addEventListener("input", (event) => jump(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isTheControlsOwn = key in OWNERS && event.target.matches(OWNERS[key]);
  if (!KEYS[key] || isTheControlsOwn || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[key]();
});
byId("scrub").max = lastStep;
byId("position").style.minWidth = `${8 + 2 * grouped(lastStep).length}ch`;
jump(0);
