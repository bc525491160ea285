import { coalesced } from "./coalesced";
import { h, labelled, offer } from "./dom";
import type { ShownData } from "./shownData";

/** Opens the debugger on the store that last wrote an element, such as `out[37]`. */
export type DebugElement = (element: string) => void;

/** One way of looking at a buffer. It keeps its page or zoom from run to run, and fetches only what it shows. */
export abstract class OutputPanel {
  readonly toolbar = h("div", { className: "toolbar" });
  protected readonly body = h("div", { className: "body" });
  private readonly problem = h("p", { className: "problem muted", role: "alert", hidden: true });
  readonly element = h("div", { className: "panel" }, this.problem, this.body);
  /** The panel beside this one. Each goes where the other does. */
  partner: this | undefined;

  protected output: ShownData | undefined;
  protected readonly lane = h("select", { onchange: () => this.moved() });
  protected readonly lanePicker = labelled("Lane", this.lane);
  private subject = "";

  protected readonly refresh = coalesced(
    async () => {
      if (this.output && this.element.isConnected) {
        await this.load(this.output);
        this.problem.hidden = true;
      }
    },
    (message) => Object.assign(this.problem, { textContent: message.replace("\n", "; "), hidden: false }),
  );

  show(output: ShownData): void {
    this.output = output;
    const subject = JSON.stringify([output.id, output.length, output.type, output.width, output.picture]);
    if (subject !== this.subject) {
      this.subject = subject;
      offer(
        this.lane,
        output.laneNames.map((lane, index) => [String(index), lane]),
        "0",
      );
      this.lanePicker.hidden = output.laneNames.length < 2;
      this.reset(output);
    }
    this.refresh();
  }

  /** Takes the partner along, if its elements lie as this one's do. */
  syncPartner(): void {
    const { partner, output } = this;
    if (partner?.output && partner.output.length === output?.length && partner.output.width === output.width) {
      partner.lane.selectedIndex = Math.min(this.lane.selectedIndex, partner.lane.length - 1);
      partner.copyViewFrom(this);
      partner.refresh();
    }
  }

  /** Call it when the user has changed what is in sight. */
  protected moved(): void {
    this.refresh();
    this.syncPartner();
  }

  /** Names an element as the debugger does. Nothing has written those of an input. */
  protected elementAt(index: number): string | undefined {
    return this.output?.output && `${this.output.name}[${index}]`;
  }

  /** Called when the buffer is another one, or has another size. */
  protected abstract reset(output: ShownData): void;

  protected abstract copyViewFrom(other: this): void;

  protected abstract load(output: ShownData): Promise<void>;
}
