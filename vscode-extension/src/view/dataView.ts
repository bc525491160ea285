import { fill, h } from "./dom";
import { HistogramPanel } from "./histogram";
import { ImagePanel } from "./image";
import type { DebugElement, OutputPanel } from "./outputPanel";
import { PlotPanel } from "./plot";
import type { ShownData } from "./shownData";
import { TablePanel } from "./table";

export const LOOKS = ["Image", "Table", "Plot", "Histogram"] as const;
export type Look = (typeof LOOKS)[number];

/** A buffer in one of the four ways, and on request an input to its left in the same way. */
export class DataView {
  private readonly panels;
  private readonly besides;
  private readonly figures = h("div", { className: "figures-row" });
  private readonly toolbar = h("div");
  readonly element = h("div", { className: "panel" }, this.toolbar, this.figures);
  private arrangement = "";

  constructor(debug: DebugElement) {
    const create = (): Record<Look, OutputPanel> & { Table: TablePanel } => ({
      Image: new ImagePanel(debug),
      Table: new TablePanel(debug),
      Plot: new PlotPanel(),
      Histogram: new HistogramPanel(),
    });
    this.panels = create();
    this.besides = create();
  }

  /** A panel measures itself, so this has to be on the page first. */
  show(look: Look, shown: ShownData, beside: ShownData | undefined): void {
    const [panel, other] = [this.panels[look], this.besides[look]] as [OutputPanel, OutputPanel];
    const arrangement = JSON.stringify([look, shown.caption, beside?.caption]);
    if (arrangement !== this.arrangement) {
      this.arrangement = arrangement;
      fill(this.toolbar, panel.toolbar);
      fill(
        this.figures,
        ...(beside ? [figure(`${beside.caption} (input)`, other), figure(shown.caption, panel)] : [panel.element]),
      );
    }
    panel.partner = beside && other;
    other.partner = panel;
    panel.show(shown);
    if (beside) {
      other.show(beside);
      panel.syncPartner();
    }
  }

  /** Turns the table to an element. */
  goTo(index: number): void {
    this.panels.Table.goTo(index);
  }
}

function figure(caption: string, { element }: OutputPanel): HTMLElement {
  return h("figure", { className: "panel" }, h("figcaption", { className: "muted" }, caption), element);
}
