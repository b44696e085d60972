// An array as a heat map and as a table.

import { type Child, fill, h } from "../dom";
import { bytesOf, decode, grouped, show } from "./elements";

export interface Contents {
  name: string;
  hex: string;
  type: string;
  columns: number;
  /** What it held when it was last shown. */
  before?: string | undefined;
  /** Starts and sizes of what copies in flight will touch. */
  busy?: [number, number][];
  /** More to say of the element at a byte. */
  describe?: (byte: number) => string;
}

type Colour = [number, number, number];

const PAGE_CELLS = 1024;
const CELL_PX = 14;
/** The rows of a heat map are squeezed into this height, down to one pixel each. */
const MAP_PX = 128;
const RAMP: Colour[] = [[38, 28, 88], [45, 104, 142], [42, 170, 130], [244, 226, 70]];
const NOT_FINITE: Colour = [226, 60, 170];
const BUSY: Colour = [240, 130, 30];

const mix = (from: Colour, to: Colour, share: number): Colour => from.map((part, at) => part + ((to[at] ?? part) - part) * share) as Colour;

/** `share` is from 0 to 1. */
function heat(share: number): Colour {
  const place = share * (RAMP.length - 1);
  const [low = BUSY, high = low] = RAMP.slice(Math.floor(place));
  return mix(low, high, place % 1);
}

export function sheet({ name, hex, type, columns, before, busy = [], describe }: Contents): HTMLElement {
  const [values, size] = [decode(hex, type), bytesOf(type)];
  if (values.length === 0) return h("p", { class: "empty" }, "It holds no element of this type.");
  const [rows, pageRows] = [Math.ceil(values.length / columns), Math.ceil(PAGE_CELLS / columns)];
  const finite = values.map(Number).filter(Number.isFinite);
  const [least, most] = [finite.reduce((a, b) => Math.min(a, b), Infinity), finite.reduce((a, b) => Math.max(a, b), -Infinity)];
  const isBusy = new Uint8Array(values.length);
  for (const [start, bytes] of busy) isBusy.fill(1, start / size, Math.ceil((start + bytes) / size));
  const isChanged = (at: number): boolean => before?.length === hex.length && !before.startsWith(hex.slice(2 * size * at, 2 * size * (at + 1)), 2 * size * at);

  const range = finite.length > 0 ? `From ${show(least, type)} (dark) to ${show(most, type)} (bright).` : "No finite value.";
  const summary = range + (busy.length > 0 ? " Orange: a copy in flight will use it." : "");
  const readout = h("p", { class: "readout" }, summary);
  const point = (at: number): void => {
    const value = values[at];
    fill(readout, value === undefined ? summary : `${name}[${at}] = ${show(value, type)}${describe ? `, ${describe(at * size)}` : ""}`);
  };

  const table = h("div", { class: "cells", tabindex: 0, role: "group", "aria-label": `The values of ${name}` });
  const pager = h("p", { class: "readout" });
  const turn = (first: number): void => {
    const cell = (at: number): Child => {
      const value = values[at];
      return value !== undefined && h("td", { class: isBusy[at] ? "busy" : isChanged(at) ? "changed" : null, "data-at": at }, show(value, type));
    };
    const across = Array.from({ length: Math.min(columns, values.length) }, (_, column) => column);
    const down = Array.from({ length: Math.min(pageRows, rows - first) }, (_, row) => (first + row) * columns);
    fill(table, h("table", {},
      h("thead", {}, h("tr", {}, h("td"), across.map((column) => h("th", { scope: "col" }, column)))),
      h("tbody", {}, down.map((start) => h("tr", {}, h("th", { scope: "row" }, start), across.map((column) => cell(start + column))))),
    ));
    const step = (label: string, to: number): Child => h("button", { class: "quiet", "data-key": label, disabled: to < 0 || to >= rows, onclick: () => turn(to) }, label);
    fill(pager, rows > pageRows && [`Rows ${grouped(first)} to ${grouped(first + down.length - 1)} of ${grouped(rows)}`, step("Earlier", first - pageRows), step("Later", first + pageRows)]);
  };
  turn(0);
  table.addEventListener("pointerover", ({ target }) => point(Number((target as HTMLElement).dataset["at"] ?? -1)));

  const canvas = h("canvas", { width: columns, height: rows, role: "img", "aria-label": `A heat map of ${name}` });
  const image = new ImageData(columns, rows);
  for (const [at, value] of values.map(Number).entries()) {
    const colour = Number.isFinite(value) ? heat((value - least) / (most - least) || 0) : NOT_FINITE;
    image.data.set([...(isBusy[at] ? mix(colour, BUSY, 0.8) : colour), 255], 4 * at);
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  Object.assign(canvas.style, { width: `min(100%, ${CELL_PX * columns}px)`, height: `${Math.max(rows, Math.min(CELL_PX * rows, MAP_PX))}px` });
  const under = ({ offsetX, offsetY }: MouseEvent): number => Math.floor((offsetY / canvas.clientHeight) * rows) * columns + Math.floor((offsetX / canvas.clientWidth) * columns);
  canvas.addEventListener("pointermove", (event) => point(under(event)));
  canvas.addEventListener("click", (event) => {
    turn(Math.floor(under(event) / columns / pageRows) * pageRows);
    const cell = table.querySelector<HTMLElement>(`[data-at="${under(event)}"]`);
    if (cell) table.scrollTo(cell.offsetLeft - table.clientWidth / 2, cell.offsetTop - table.clientHeight / 2);
  });
  const map = h("div", { class: "heat", tabindex: 0, role: "group", "aria-label": "Heat map" }, canvas);
  return h("div", { class: "sheet", onpointerleave: () => point(-1) }, map, readout, table, pager);
}
