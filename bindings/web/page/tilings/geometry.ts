// Polygons of cells, as SVG wants them.
import type { Cell } from "../../pkg/index.js";

export type Point = [number, number];

export const MOVES: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const MARGIN = 0.15;
/** Shorter than the way across any cell. */
const STRIDE = 0.2;

const key = ([x, y]: Point): string => `${x.toFixed(2)} ${y.toFixed(2)}`;

export function mean(points: Point[]): Point {
  const average = (axis: 0 | 1): number =>
    points.reduce((sum, it) => sum + it[axis], 0) / points.length;
  return [average(0), average(1)];
}

export const centre = (cell: Cell): Point => mean(cell.corners);

export const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function pick(board: Cell[], numbers: number[]): Cell[] {
  return numbers.flatMap((number) => board[number] ?? []);
}

export function area(cells: Cell[]): string {
  return cells.map(({ corners }) => `M${corners.map(key).join("L")}Z`).join("");
}

/** The sides that no two of the cells share. Neighbours run along a shared side in opposite ways. */
export function border(cells: Cell[]): string {
  const sides = new Set<string>();
  for (const { corners } of cells) {
    corners.forEach((corner, index) => {
      const [from, to] = [key(corners.at(index - 1) ?? corner), key(corner)];
      if (!sides.delete(`M${to}L${from}`)) sides.add(`M${from}L${to}`);
    });
  }
  return [...sides].join("");
}

export function viewBox(cells: Cell[]): string {
  const corners = cells.flatMap((cell) => cell.corners);
  const span = (axis: 0 | 1): Point => {
    const low = corners.reduce((least, it) => Math.min(least, it[axis]), Infinity);
    const high = corners.reduce((most, it) => Math.max(most, it[axis]), low);
    return [low - MARGIN, high - low + 2 * MARGIN];
  };
  const [[left, width], [top, height]] = [span(0), span(1)];
  return `${left} ${top} ${width} ${height}`;
}

/** The same for two sets of cells if one is the other, slid along. */
export function pose(cells: Cell[]): string {
  const [first] = cells;
  if (!first) return "";
  const offsets = cells.map(({ at }) => at.map((value, axis) => value - (first.at[axis] ?? 0)));
  const [[x, y], [cornerX, cornerY]] = [centre(first), first.corners[1] ?? [0, 0]];
  // Triangles at the same offsets may point the other way.
  return JSON.stringify([offsets, key([cornerX - x + 9, cornerY - y + 9])]);
}

/** The place of the cell that holds a point. Cells are convex, so it is on one side of all edges. */
export function cellAt(cells: Cell[], [x, y]: Point): number | undefined {
  const index = cells.findIndex(({ corners }) => {
    const sides = corners.map(([toX, toY], corner) => {
      const [fromX, fromY] = corners.at(corner - 1) ?? [toX, toY];
      return (toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX);
    });
    return sides.every((it) => it >= 0) || sides.every((it) => it <= 0);
  });
  return index < 0 ? undefined : index;
}

/** The cells under a straight line, since a fast pointer reports only some of its way. */
export function cellsAlong(cells: Cell[], from: Point, to: Point): number[] {
  const steps = Math.ceil(distance(from, to) / STRIDE) || 1;
  const along = (axis: 0 | 1, step: number): number =>
    from[axis] + ((to[axis] - from[axis]) * step) / steps;
  const hits = Array.from({ length: steps + 1 }, (_, it) =>
    cellAt(cells, [along(0, it), along(1, it)]),
  );
  return [...new Set(hits)].filter((it) => it !== undefined);
}

/** The nearest cell in a direction, preferring those straight ahead. */
export function neighbour(cells: Cell[], from: number, [dx, dy]: Point): number {
  const [x, y] = centre(cells[from] ?? { at: [0, 0, 0], corners: [] });
  let [nearest, least] = [from, Infinity];
  cells.map(centre).forEach(([otherX, otherY], index) => {
    const ahead = (otherX - x) * dx + (otherY - y) * dy;
    const effort = ahead + 1.2 * Math.abs((otherX - x) * dy + (otherY - y) * dx);
    if (ahead > 0.4 && effort < least) [nearest, least] = [index, effort];
  });
  return nearest;
}
