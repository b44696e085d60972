// A grid of squares on a canvas.

import { h } from "../../dom";

export type Square = [column: number, row: number];

const LARGEST_PX = 22;
const SMALLEST_PX = 3;
/** Browsers draw nothing on a canvas that is much taller. */
const TALLEST_PX = 4096;

export class Board {
  readonly canvas: HTMLCanvasElement;
  readonly element: HTMLElement;
  private readonly pointer = h("div", { class: "pointer", hidden: true });
  private side = LARGEST_PX;

  constructor(label: string) {
    this.canvas = h("canvas", { role: "img", "aria-label": label });
    this.element = h("div", { class: "board", tabindex: 0, role: "group", "aria-label": label }, this.canvas, this.pointer);
  }

  /** Empties it, and fits so many columns to its width. */
  clear(columns: number, rows: number): void {
    this.side = Math.max(SMALLEST_PX, Math.floor(Math.min(LARGEST_PX, (this.element.clientWidth - 12) / columns, TALLEST_PX / rows)));
    const [width, height] = [columns * this.side, rows * this.side];
    Object.assign(this.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    Object.assign(this.canvas.dataset, { side: this.side });
    this.canvas.getContext("2d")?.scale(devicePixelRatio, devicePixelRatio);
    this.point(null);
  }

  paint([column, row]: Square, colour: string): void {
    const [context, { side }] = [this.canvas.getContext("2d"), this];
    if (!context) return;
    const gap = side > 4 ? 1 : 0;
    context.fillStyle = colour;
    context.fillRect(column * side, row * side, side - gap, side - gap);
  }

  /** Rings a square. */
  point(square: Square | null): void {
    this.pointer.hidden = !square;
    const [left, top, width, height] = [...(square ?? [0, 0]), 1, 1].map((squares) => `${squares * this.side}px`);
    Object.assign(this.pointer.style, { left, top, width, height });
  }

  under({ clientX, clientY }: PointerEvent): Square {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [Math.floor((clientX - left) / this.side), Math.floor((clientY - top) / this.side)];
  }
}
