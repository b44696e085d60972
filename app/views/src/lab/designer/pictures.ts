// The tensor with the box on it, and the box as it lies in shared memory.

import { fill, h } from "../../dom";
import { grouped } from "../../simulator/elements";
import type { TensorMap } from "../launch/file";
import { Board, type Square } from "./board";
import type { Cell, Layout } from "./design";

const [CHUNK_BYTES, ROW_BYTES] = [16, 128];
/** Of the tensor, unless the box is larger. */
const SHOWN: Square = [64, 24];
const MOST_SQUARES = 320;
const ARROWS: Record<string, Square> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const both = (value: (axis: 0 | 1) => number): Square => [value(0), value(1)];

interface Shown {
  map: TensorMap;
  layout: Layout;
  corner: number[];
  /** The two dimensions that are drawn. */
  axes: Square;
  /** By how much the box moves along each. */
  pace: Square;
}

export class Pictures {
  readonly element: HTMLElement;
  private readonly tensor = new Board("The tensor. Arrow keys move the box.");
  private readonly tile = new Board("The box in shared memory");
  private readonly plane = h("span", { class: "label" });
  private readonly readout = h("p", { id: "element", class: "callout", role: "status" });
  private shown: Shown | null = null;
  /** The coordinates of the tensor's top left square. */
  private origin: Square = [0, 0];
  private grip: { square: Square; corner: number[] } | null = null;
  private squares = { tensor: new Map<string, Cell>(), tile: new Map<string, Cell>() };

  constructor(private readonly move: (corner: number[]) => void) {
    const { tensor, tile } = this;
    tensor.canvas.addEventListener("pointerdown", (event) => {
      this.grip = { square: tensor.under(event), corner: this.shown?.corner ?? [] };
      tensor.canvas.setPointerCapture(event.pointerId);
    });
    tensor.canvas.addEventListener("lostpointercapture", () => (this.grip = null));
    tensor.canvas.addEventListener("pointermove", (event) => {
      const [square, { grip }] = [tensor.under(event), this];
      if (grip) this.shift(grip.corner, both((axis) => square[axis] - grip.square[axis]));
      else this.point(this.squares.tensor.get(String(square)));
    });
    tensor.element.addEventListener("keydown", (event) => {
      const [way, { shown }] = [ARROWS[event.key], this];
      if (!way || !shown) return;
      event.preventDefault();
      this.shift(shown.corner, both((axis) => way[axis] * shown.pace[axis]));
    });
    tile.canvas.addEventListener("pointermove", (event) => this.point(this.squares.tile.get(String(tile.under(event)))));
    this.element = h("div", { class: "pictures" },
      h("section", { class: "panel" }, h("div", { class: "bar" }, h("h2", {}, "Tensor"), this.plane), tensor.element),
      this.readout,
      h("section", { class: "panel" }, h("div", { class: "bar" }, h("h2", {}, "Shared memory"), h("span", { class: "label" }, "128 bytes to a line: banks 0 to 31. A colour is a 16-byte column of the box.")), tile.element),
    );
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  private shift(from: number[], by: Square): void {
    if (!this.shown) return;
    const { axes, pace, corner } = this.shown;
    const moved = from.map((old, dimension) => {
      const axis = axes.indexOf(dimension) as 0 | 1 | -1;
      return axis === -1 ? old : Math.round((old + by[axis]) / pace[axis]) * pace[axis] || 0;
    });
    if (String(moved) !== String(corner)) this.move(moved);
  }

  /** `null` for an element in another plane than the box's first. */
  private inTensor({ at }: Cell): Square | null {
    const { axes, layout } = this.shown as Shown;
    const isInPlane = at.every((coordinate, dimension) => axes.includes(dimension) || coordinate === layout.cells[0]?.at[dimension]);
    return isInPlane ? both((axis) => (at[axes[axis]] ?? 0) - this.origin[axis]) : null;
  }

  private inTile({ shared }: Cell): Square {
    return [(shared % ROW_BYTES) / (this.shown?.layout.unit_bytes ?? 1), Math.floor(shared / ROW_BYTES)];
  }

  private point(cell: Cell | undefined): void {
    this.tensor.point(cell ? this.inTensor(cell) : null);
    this.tile.point(cell ? this.inTile(cell) : null);
    const filled = cell?.inside === false ? `, outside the tensor and filled with ${this.shown?.map.oob_fill === "nan" ? "NaN" : "zero"},` : "";
    fill(this.readout, cell ? `Element ${cell.at.join(", ")}${filled} lands at byte ${grouped(cell.shared)}, in bank ${cell.bank}.` : "Drag the box. Point at an element of it, in either picture.");
  }

  /** Gives how many squares are drawn, and keeps the box among them. */
  private frame({ map, layout, corner, axes, pace }: Shown, size: Square): Square {
    const along = (axis: 0 | 1): number[] => [corner[axes[axis]] ?? 0, ...layout.cells.map(({ at }) => at[axes[axis]] ?? 0)];
    const [first, last] = [both((axis) => Math.min(...along(axis))), both((axis) => Math.max(...along(axis)))];
    const margin = both((axis) => (axes[axis] < (map.dims?.length ?? 0) ? Math.max(2, pace[axis]) : 0));
    const count = both((axis) => Math.min(MOST_SQUARES, Math.max(Math.min(size[axis], SHOWN[axis]), last[axis] - first[axis] + 1) + 2 * margin[axis]));
    const fits = (axis: 0 | 1, origin: number): boolean => first[axis] >= origin && last[axis] < origin + count[axis];
    if (!this.grip) this.origin = both((axis) => [-margin[axis] || 0, this.origin[axis]].find((origin) => fits(axis, origin)) ?? first[axis] - margin[axis]);
    return count;
  }

  private draw(): void {
    if (!this.shown) return;
    const { map, layout, axes } = this.shown;
    const { cells, unit_bytes: unit } = layout;
    const size = both((axis) => Number(map.dims?.[axes[axis]] ?? 1));
    const count = this.frame(this.shown, size);
    this.tensor.clear(...count);
    for (let at = 0; at < count[0] * count[1]; at++) {
      const square: Square = [at % count[0], Math.floor(at / count[0])];
      const isInside = ([0, 1] as const).every((axis) => square[axis] + this.origin[axis] >= 0 && square[axis] + this.origin[axis] < size[axis]);
      this.tensor.paint(square, isInside ? "#80808050" : "#80808010");
    }
    this.tile.clear(ROW_BYTES / unit, Math.ceil(Math.max(1, ...cells.map(({ shared }) => shared + 1)) / ROW_BYTES));
    this.squares = { tensor: new Map(), tile: new Map() };
    for (const cell of cells) {
      const chunk = Math.floor((((cell.at[0] ?? 0) - (cells[0]?.at[0] ?? 0)) * unit) / CHUNK_BYTES);
      const colour = `oklch(${(cell.at[1] ?? 0) % 2 ? 66 : 76}% 0.14 ${170 + 45 * chunk} / ${cell.inside ? 1 : 0.3})`;
      for (const [name, square] of [["tensor", this.inTensor(cell)], ["tile", this.inTile(cell)]] as const) {
        if (!square) continue;
        this[name].paint(square, colour);
        this.squares[name].set(String(square), cell);
      }
    }
    const range = (axis: 0 | 1): string => `dimension ${axes[axis]} from ${this.origin[axis]} to ${this.origin[axis] + count[axis] - 1}`;
    const isCut = cells.length > 0 && cells.length < layout.total_cells;
    fill(this.plane, `Across, ${range(0)}`, axes[1] < (map.dims?.length ?? 0) && `; down, ${range(1)}`, isCut && `. Only the first ${grouped(cells.length)} elements are drawn`, ".");
    this.point(undefined);
  }

  show(map: TensorMap, layout: Layout | null, corner: number[]): void {
    const isIm2col = map.mode === "im2col";
    const whole = ((layout && map.dims) ?? []).map((_, dimension) => corner[dimension] ?? 0);
    this.shown = layout && { map, layout, corner: whole, axes: isIm2col ? [1, 2] : [0, 1], pace: [isIm2col ? 1 : Math.ceil(CHUNK_BYTES / layout.unit_bytes), 1] };
    this.element.hidden = !layout;
    this.draw();
  }
}
