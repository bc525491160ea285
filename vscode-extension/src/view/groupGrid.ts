import type { GroupCell, GroupValues } from "../groupMessages";
import { h, tableHead } from "./dom";
import { colourScale } from "./legend";

export type GroupLook = "heat" | "table";

interface Listener {
  select(cell: GroupCell): void;
  /** The pointer or the focus is on the cell that has this label, or on none. */
  point(label: string | undefined): void;
}

/** That of the run view's heat maps, which the server draws. */
const RAMP = ["#141034", "#4b2482", "#9c2f7f", "#e05554", "#fa9e3b", "#fcf3b0"];

/** A group of one dimension is wrapped into rows of this many. */
const WRAP: Record<GroupLook, number> = { heat: 32, table: 16 };

/** The work-items as they lie in the group, headed by their global ids. The layers of a third dimension are stacked. */
export function groupGrid(values: GroupValues, look: GroupLook, listener: Listener): HTMLTableElement {
  const { cells, size } = values;
  const dimensions = Math.max(1, size.findLastIndex((extent) => extent > 1) + 1);
  const width = dimensions === 1 ? Math.min(WRAP[look], cells.length) : (size[0] ?? 1);
  const range = rangeOf(values);
  const rows = Array.from({ length: Math.ceil(cells.length / width) }, (_, y) =>
    cells.slice(y * width, (y + 1) * width),
  );
  const columns = (rows[0] ?? []).map(({ workItem }, x) => (dimensions === 1 ? `+${x}` : String(workItem[0])));
  const table = h(
    "table",
    { className: `group ${look}`, onpointerleave: () => listener.point(undefined) },
    tableHead([["id", "y \\ x", "y, z \\ x"][dimensions - 1] ?? "", ...columns]),
    h(
      "tbody",
      {},
      ...rows.map((row) => {
        const first = row[0]?.workItem ?? [];
        const heading = dimensions === 1 ? String(first[0]) : first.slice(1, dimensions).join(", ");
        const contents = row.map((cell) => h("td", {}, cellButton(cell, look === "heat" && range, listener)));
        return h("tr", {}, h("th", { scope: "row" }, heading), ...contents);
      }),
    ),
  );
  table.style.setProperty("--rows", String(rows.length));
  moveWithArrows(table, width);
  return table;
}

export function groupLegend(values: GroupValues, look: GroupLook): (string | HTMLElement)[] {
  const range = look === "heat" && rangeOf(values);
  const mark = (className: string, meaning: string): HTMLElement =>
    h("span", { className: "legend" }, h("span", { className: `swatch ${className}` }), meaning);
  return [
    ...(range ? colourScale(range.min, range.max, RAMP) : []),
    ...(range && values.cells.some(({ number }) => number == null) ? [mark("blank", "no finite number")] : []),
    ...(values.cells.some(({ active }) => !active) ? [mark("elsewhere", "not at this line")] : []),
  ];
}

interface ValueRange {
  min: number;
  max: number;
}

/** False where there are no numbers to colour, as for a vector: the values are then written out. */
function rangeOf({ cells }: GroupValues): ValueRange | false {
  const numbers = cells.flatMap(({ number }) => number ?? []);
  return numbers.length > 0 && { min: Math.min(...numbers), max: Math.max(...numbers) };
}

function cellButton(cell: GroupCell, range: ValueRange | false, listener: Listener): HTMLButtonElement {
  const label = `work-item ${cell.workItem.join(", ")}: ${cell.value}`;
  const point = (): void => listener.point(label);
  const button = h(
    "button",
    {
      title: label,
      tabIndex: cell.chosen ? 0 : -1,
      onclick: () => listener.select(cell),
      onpointerenter: point,
      onfocus: point,
    },
    !range && cell.value,
  );
  button.classList.toggle("chosen", cell.chosen);
  button.classList.toggle("elsewhere", !cell.active);
  button.classList.toggle("tile", !!range);
  button.classList.toggle("blank", range && cell.number == null);
  if (range && cell.number != null) {
    button.style.backgroundColor = colour((cell.number - range.min) / (range.max - range.min) || 0);
  }
  return button;
}

function colour(share: number): string {
  const place = share * (RAMP.length - 1);
  const below = Math.min(Math.floor(place), RAMP.length - 2);
  return `color-mix(in srgb, ${RAMP.slice(below, below + 2).join()} ${100 * (place - below)}%)`;
}

function moveWithArrows(table: HTMLTableElement, width: number): void {
  table.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
    if (step) {
      event.preventDefault();
      const buttons = [...table.querySelectorAll("button")];
      buttons[buttons.findIndex((button) => button === event.target) + step]?.focus();
    }
  };
}
