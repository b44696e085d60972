// A lane for each warp, one for the copy engine and one for the barriers' phases.
// Events are spaced evenly, in their order: steps would crowd them together.

import { fill, h } from "../../dom";
import type { Place, RunEvent, Trace } from "../../simulator/answers";
import { describe, ENGINE, laneOf, PHASES, warpLane } from "./events";

const LANE_PX = 22;
const EVENT_PX = 6;
/** Of a longer run, those near the step are drawn. */
const DRAWN_EVENTS = 1200;
const DRAWN_WARPS = 16;
/** Copies that overlap are drawn under each other. */
const ENGINE_ROWS = 3;
const LEGEND = { arrive: "arrival", wait: "waiting", pass: "wait over", barrier: "barrier", fence: "fence, group", issue: "copy", matrix: "wgmma" };

function svg(tag: string, attributes: Record<string, string | number>, ...children: (Element | string)[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/** From a step to its place in per cent. */
function scale(steps: number[]): (step: number) => number {
  const known = [...new Set(steps)].toSorted((a, b) => a - b);
  const ranks = new Map(known.map((step, rank) => [step, rank]));
  return (step) => {
    const after = ranks.get(step) ?? known.findIndex((one) => one > step);
    const [low = step, high = step] = [known[after - 1], known[after]];
    const rank = after < 0 ? known.length - 1 : after - (high - step) / (high - low || Infinity);
    return (100 * (rank + 1)) / (known.length + 2);
  };
}

export class Timeline {
  readonly element = h("div", { id: "timeline" });
  private readonly scroller = h("div", { class: "track", tabindex: 0, role: "group", "aria-label": "Timeline" });
  private readonly cursor = svg("line", { class: "cursor", y1: 0, y2: "100%" });
  private drawn: { trace: Trace; page: number; x: (step: number) => number } | null = null;

  constructor(private readonly seek: (step: number) => void, private readonly visit: (place: Place) => void) {}

  private mark(event: RunEvent, shape: Record<string, string | number>, trace: Trace, name: string = event.kind): SVGElement {
    const text = `${describe(event, trace.blocks > 1)}${name === "stuck" ? ", for ever" : ""}`;
    const mark = svg("rect", { class: name, rx: 1, ...shape, "aria-description": `Line ${event.line}: ${text}` });
    mark.addEventListener("click", () => this.seek(event.step));
    return mark;
  }

  private events(trace: Trace, events: RunEvent[], x: (step: number) => number, y: (lane: string) => number): SVGElement[] {
    const hangs = trace.result.diagnostics.some(({ code }) => code === "hang");
    const free = Array<number>(ENGINE_ROWS).fill(0);
    const span = (from: number, to: number) => ({ x: `${from}%`, width: `${Math.max(to - from, 0.1)}%` });
    const [spans, ticks]: [SVGElement[], SVGElement[]] = [[], []];
    for (const [at, event] of events.entries()) {
      const [lane, here] = [laneOf(event), x(event.step)];
      if (event.kind === "land") {
        const row = free.indexOf(Math.min(...free));
        free[row] = event.step;
        spans.push(this.mark(event, { ...span(x(event.start), here), y: y(lane) - 8 + 6 * row, height: 5 }, trace));
        continue;
      }
      ticks.push(this.mark(event, { x: `${here}%`, y: y(lane) - 7, width: 5, height: 14, transform: "translate(-2.5)" }, trace));
      if (event.kind !== "wait" && event.kind !== "barrier") continue;
      const next = events.find((one, later) => later > at && laneOf(one) === lane && one.lanes & event.lanes);
      const isLast = !next && trace.events.findLast((one) => laneOf(one) === lane && one.lanes & event.lanes) === event;
      if (isLast && hangs && !trace.truncated) spans.push(this.mark(event, { ...span(here, 100), y: y(lane) - 4, height: 8 }, trace, "stuck"));
      else if (event.kind === "wait" && next) spans.push(this.mark(event, { ...span(here, x(next.step)), y: y(lane) - 2, height: 4 }, trace));
    }
    return [...spans, ...ticks];
  }

  /** The places of one finding, joined. */
  private finding(places: Place[], x: (step: number) => number, y: (lane: string) => number): SVGElement[] {
    const point = ({ step, block, thread }: Place) => ({ x: `${x(step)}%`, y: y(warpLane(block, thread >> 5)) });
    const joints = places.slice(1).map((place, at) => {
      const [from, to] = [point(places[at] ?? place), point(place)];
      return svg("line", { class: "joint", x1: from.x, y1: from.y, x2: to.x, y2: to.y });
    });
    const rings = places.map((place) => {
      const ring = svg("circle", { class: "culprit", cx: point(place).x, cy: point(place).y, r: 7, "aria-description": `Line ${place.line}: ${place.label}` });
      ring.addEventListener("click", () => this.visit(place));
      return ring;
    });
    return [...joints, ...rings];
  }

  private draw(trace: Trace, step: number, followed: number): void {
    const errors = trace.result.diagnostics.filter(({ severity }) => severity === "error");
    // A call and what it calls are one step.
    const findings = errors.map(({ places = [] }) => places.filter((place, at) => place.step !== places[at - 1]?.step));
    const warps = Math.ceil(trace.threads / 32);
    const wanted = new Set([followed, ...findings.flat().map(({ block }) => block), ...trace.events.map(({ block }) => block)]);
    const blocks = [...wanted].filter((block) => block < trace.blocks).slice(0, Math.max(2, DRAWN_WARPS / warps)).toSorted((a, b) => a - b);
    const all = trace.events.filter(({ block }) => blocks.includes(block));
    const page = Math.floor(Math.max(0, all.filter((event) => event.step <= step).length - 1) / DRAWN_EVENTS);
    if (this.drawn?.trace === trace && this.drawn.page === page) return;

    const events = all.slice(page * DRAWN_EVENTS, (page + 1) * DRAWN_EVENTS);
    const from = page > 0 ? (events[0]?.start ?? 0) : 0;
    const to = all[(page + 1) * DRAWN_EVENTS]?.step ?? trace.result.steps ?? 0;
    const shown = findings.map((places) => places.filter((place) => blocks.includes(place.block) && place.step >= from && place.step <= to));
    const steps = [from, to, ...[...events, ...shown.flat()].map((one) => one.step)];
    const lanes = new Map<string, string>(blocks.flatMap((block) => Array.from({ length: warps }, (_, warp) => [warpLane(block, warp), `${trace.blocks > 1 ? `block ${block}, ` : ""}warp ${warp}`] as const)));
    for (const lane of [ENGINE, PHASES]) if (lane === ENGINE || all.some((event) => laneOf(event) === lane)) lanes.set(lane, lane);
    const [x, keys] = [scale(steps), [...lanes.keys()]];
    const y = (lane: string): number => (keys.indexOf(lane) + 0.5) * LANE_PX;

    const rules = keys.map((lane) => svg("line", { class: "rule", x1: 0, x2: "100%", y1: y(lane), y2: y(lane) }));
    const picture = svg("svg", { width: "100%", height: keys.length * LANE_PX, role: "img", "aria-label": "The events of the run, in lanes" });
    picture.append(...rules, ...this.events(trace, events, x, y), ...shown.flatMap((places) => this.finding(places, x, y)), this.cursor);
    picture.style.minWidth = `${new Set(steps).size * EVENT_PX}px`;
    fill(this.scroller, picture);
    const kinds = new Set<string>(events.map(({ kind }) => kind));
    const left = [blocks.length < trace.blocks && `${blocks.length} of ${trace.blocks} blocks`, events.length < all.length && "events near this step"];
    fill(this.element,
      h("ul", { class: "lanes" }, [...lanes.values()].map((name) => h("li", {}, name))),
      this.scroller,
      h("p", { class: "kinds" },
        Object.entries(LEGEND).map(([kind, label]) => kinds.has(kind) && h("span", { class: kind }, label)),
        errors.length > 0 && h("span", { class: "stuck" }, trace.result.outcome),
        left.filter(Boolean).join(", "),
      ),
    );
    this.drawn = { trace, page, x };
  }

  show(trace: Trace, step: number, followed: number): void {
    this.draw(trace, step, followed);
    const share = this.drawn?.x(step) ?? 0;
    for (const end of ["x1", "x2"]) this.cursor.setAttribute(end, `${share}%`);
    const { scrollLeft, scrollWidth, clientWidth } = this.scroller;
    const place = (share / 100) * scrollWidth;
    if (place < scrollLeft || place > scrollLeft + clientWidth) this.scroller.scrollLeft = place - clientWidth / 2;
  }
}
