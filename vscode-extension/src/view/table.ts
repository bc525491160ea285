import type { ValuePage } from "../protocol";
import { button, fill, h, labelled, tableHead } from "./dom";
import { count } from "./format";
import { ask } from "./host";
import { type DebugElement, OutputPanel } from "./outputPanel";
import { heightOf, placeOf, type ShownData } from "./shownData";

const LIST_ROWS = 100;
const GRID_SIDE = 32;
const MOVES: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The elements in sight. A list is a grid of one column. */
interface Page {
  x: number;
  y: number;
  columns: number;
  rows: number;
}

/** A page of values round one element: a grid with coordinates where the buffer has rows, and else a list. */
export class TablePanel extends OutputPanel {
  private index = 0;
  /** Whether the element is still to be scrolled into sight. */
  private sought = false;
  private readonly sideways = [
    this.pageButton("‹", "Columns to the left", -1, 0),
    this.pageButton("›", "Columns to the right", 1, 0),
  ];
  private readonly range = h("span", { className: "readout" });
  private readonly target = h("input", { className: "place", onchange: () => this.goToTyped() });

  constructor(private readonly debug: DebugElement) {
    super();
    const vertical = [this.pageButton("▴", "Previous rows", 0, -1), this.pageButton("▾", "Next rows", 0, 1)];
    this.toolbar.append(...vertical, ...this.sideways, labelled("Go to", this.target), this.range);
    Object.assign(this.body, {
      className: "body scrolls",
      tabIndex: 0,
      ariaLabel: "Values. Arrows choose one, and Enter debugs it.",
    });
    this.body.onkeydown = (event) => {
      const move = MOVES[event.key];
      if (move) {
        event.preventDefault();
        this.step(...move);
      } else if (event.key === "Enter") {
        this.debugAt(this.index);
      }
    };
  }

  goTo(index: number): void {
    this.index = Math.max(0, Math.min(Math.trunc(index), (this.output?.length ?? 1) - 1));
    this.sought = true;
    this.moved();
  }

  private goToTyped(): void {
    const [x, y] = (this.target.value.match(/\d+/g) ?? []).map(Number);
    const width = this.output?.width;
    if (x !== undefined) {
      this.goTo(width && y !== undefined ? y * width + Math.min(x, width - 1) : x);
    }
  }

  private pageButton(text: string, label: string, right: number, down: number): HTMLButtonElement {
    return button(text, label, () => this.step(right * GRID_SIDE, down * (this.output?.width ? GRID_SIDE : LIST_ROWS)));
  }

  private step(right: number, down: number): void {
    const width = this.output?.width ?? 1;
    const within = (value: number, limit: number): number => Math.max(0, Math.min(value, limit - 1));
    const y = within(Math.floor(this.index / width) + down, this.output ? heightOf(this.output) : 1);
    this.goTo(y * width + within((this.index % width) + right, width));
  }

  private debugAt(index: number): void {
    const element = this.elementAt(index);
    if (element) {
      this.debug(element);
    }
  }

  protected reset({ width }: ShownData): void {
    this.index = 0;
    Object.assign(this.target, { value: "", placeholder: width ? "x, y" : "index" });
    this.sideways.forEach((pageButton) => (pageButton.hidden = (width ?? 1) <= GRID_SIDE));
    fill(this.body);
  }

  protected copyViewFrom(other: this): void {
    this.sought ||= this.index !== other.index;
    this.index = other.index;
  }

  private page(output: ShownData): Page {
    const width = output.width ?? 1;
    const side = output.width ? GRID_SIDE : LIST_ROWS;
    const [x = 0, y = 0] = [this.index % width, Math.floor(this.index / width)].map((at) => at - (at % side));
    return { x, y, columns: Math.min(side, width - x), rows: Math.min(side, heightOf(output) - y) };
  }

  protected async load(output: ShownData): Promise<void> {
    const { index } = this;
    const page = this.page(output);
    const { x, y, columns, rows } = page;
    const width = output.width ?? 1;
    const window = { start: y * width + x, count: columns, lines: rows, stride: width };
    const values = await ask("clide.readValues", { data: output.data, ...window });
    this.range.textContent = output.width
      ? `x ${x}–${x + columns - 1}, y ${y}–${y + rows - 1}`
      : `${count(y)}–${count(y + rows - 1)} of ${count(output.length)}`;
    fill(this.body, this.table(output, page, values));
    if (this.sought && index === this.index) {
      this.sought = false;
      this.centreChosen();
    }
  }

  /** `scrollIntoView` would also shift the page. */
  private centreChosen(): void {
    const { body } = this;
    const cell = body.querySelector<HTMLElement>(".chosen");
    if (cell) {
      body.scrollTo(
        cell.offsetLeft + (cell.offsetWidth - body.clientWidth) / 2,
        cell.offsetTop + (cell.offsetHeight - body.clientHeight) / 2,
      );
    }
  }

  private table(output: ShownData, { x, y, columns, rows }: Page, values: ValuePage): HTMLElement {
    const expected = new Map(values.mismatches.map((wrong) => [`${wrong.index} ${wrong.lane}`, wrong.expected]));
    const cells = (row: number, column: number): HTMLElement[] => {
      const index = (y + row) * (output.width ?? 1) + x + column;
      const lanes = (values.rows[row * columns + column] ?? []).map((value, lane) =>
        laneText(value, expected.get(`${index} ${lane}`)),
      );
      return output.width ? [this.cell(output, index, lanes)] : lanes.map((lane) => this.cell(output, index, [lane]));
    };
    const upTo = (length: number): number[] => Array.from({ length }, (_, at) => at);
    const headings = output.width
      ? ["y \\ x", ...upTo(columns).map((column) => String(x + column))]
      : ["Index", ...output.laneNames.map((lane) => lane || "Value")];
    const lines = upTo(rows).map((row) =>
      h("tr", {}, h("th", { scope: "row" }, String(y + row)), ...upTo(columns).flatMap((column) => cells(row, column))),
    );
    return h(
      "table",
      { className: output.width ? "values grid" : "values" },
      tableHead(headings),
      h("tbody", {}, ...lines),
    );
  }

  private cell(output: ShownData, index: number, lanes: HTMLElement[]): HTMLElement {
    const place = `${output.name}${placeOf(output, index)}`;
    const cell = h("td", { title: output.output ? `${place}: click to debug its last store` : place }, ...lanes);
    cell.classList.toggle("mismatch", cell.querySelector(".expected") !== null);
    cell.classList.toggle("chosen", index === this.index);
    cell.onclick = () => {
      if (getSelection()?.isCollapsed !== false) {
        this.debugAt(index);
      }
    };
    return cell;
  }
}

function laneText(value: string, expected: string | undefined): HTMLElement {
  return h("div", {}, value, expected !== undefined && h("span", { className: "expected" }, `expected ${expected}`));
}
