import { comparisonTable } from "./comparison";
import { DataView, type Look, LOOKS } from "./dataView";
import { button, fill, h, offer, onChange } from "./dom";
import { mismatchLinks, outputFacts } from "./outputFacts";
import { profileTable } from "./profile";
import { shapeOf, type ShownData, shownData } from "./shownData";
import type { RunSession } from "./state/session";
import { isStale, type Products, type RunState, type Search } from "./state/state";
import { Tabs } from "./tabs";
import { timelineTable } from "./timeline";
import { TuningPanel } from "./tuning";

type Tab = Look | "printf" | "Timeline" | "Profile" | "Devices" | "Tuning";

/** A grid with no more elements than this opens as numbers. */
const SMALL_GRID = 64;

/** What a run or a search produced, under tabs. */
export class Results {
  private readonly data = new DataView((element) => this.session.debug(element));
  private readonly tuning = new TuningPanel((order) => void this.session.apply(order));
  private readonly tabs = new Tabs<Tab>(() => this.draw());
  private readonly picker = h("select", { ariaLabel: "Output", onchange: () => this.draw() });
  private readonly beside = h("select", {
    className: "beside",
    ariaLabel: "Input to show beside it",
    title: "Show an input beside it",
    onchange: () => this.draw(),
  });
  private readonly export = button("Export…", "Write this to a PNG, NumPy, CSV or raw file", () => {
    if (this.shown) {
      const { data, name, picture } = this.shown;
      void this.session.export({ data, name, picture });
    }
  });
  private readonly choices = h("div", { className: "toolbar choices" }, this.picker, this.beside, this.export);
  private readonly facts = h("div", { className: "toolbar facts" });
  private readonly staleMark = h("span", { className: "stale-mark" }, "Out of date");
  readonly element = h(
    "section",
    { className: "results" },
    h("div", { className: "tabs" }, this.tabs.list, this.choices),
    this.facts,
    this.tabs.panel,
    this.staleMark,
  );
  private shown: ShownData | undefined;
  /** The input that was last put beside the output unasked. */
  private suggested: string | undefined;

  constructor(private readonly session: RunSession) {}

  show(state: RunState): void {
    const { visit, products, search } = state;
    this.resetChoices(visit);
    this.selectIfNew(products?.profile !== undefined, "Profile");
    this.selectIfNew(products?.comparison !== undefined, "Devices");
    this.selectIfNew(search?.ended === false, "Tuning");
    this.drawIfNew(products?.outputs, products?.timeline, products?.profile, search);
    this.markIfStale();
  }

  private readonly resetChoices = onChange<[number]>(() => {
    this.tabs.wanted = this.suggested = undefined;
    [this.picker, this.beside].forEach((select) => offer(select, []));
  });

  private readonly present = new Set<Tab>();

  /** A tab that the user has just asked for comes to the front, once. */
  private selectIfNew(isThere: boolean, tab: Tab): void {
    if (isThere && !this.present.has(tab)) {
      this.tabs.wanted = tab;
    }
    this.present[isThere ? "add" : "delete"](tab);
  }

  private readonly drawIfNew = onChange<unknown[]>(() => this.draw());

  private markIfStale(): void {
    const { state } = this.session;
    const stale = isStale(this.tabs.selected === "Tuning" ? state.search : state.products, state);
    this.element.classList.toggle("stale", stale);
    // In Live the next result is on its way, and a mark that came and went would only flicker.
    this.element.classList.toggle("renewing", state.live && state.job !== undefined);
    this.staleMark.hidden = !stale;
  }

  private draw(): void {
    const { products, search } = this.session.state;
    const all = products ? shownData(products) : [];
    const shown = (this.shown = this.pick(all));
    const others = {
      printf: products?.printf,
      Timeline: products?.timeline,
      Profile: products?.profile,
      Devices: products?.comparison,
      Tuning: search,
    };
    const names = [
      ...(shown ? LOOKS : []),
      ...(Object.keys(others) as (keyof typeof others)[]).filter((name) => others[name]),
    ];
    const tab = this.tabs.offer(names, shown?.width && shown.length > SMALL_GRID ? "Image" : "Table");
    const look = LOOKS.find((each) => each === tab);
    this.element.classList.toggle("empty", !tab);
    this.choices.hidden = !look;
    this.tabs.show(look ? this.data.element : tab && this.content(tab, products, search));
    fill(this.facts, ...(look && shown ? this.factsOf(shown, look) : []));
    this.facts.hidden = this.facts.childElementCount === 0;
    if (look && shown) {
      this.data.show(look, shown, this.pickBeside(all, shown));
    } else if (tab === "Tuning" && search) {
      this.tuning.show(search);
    }
    this.markIfStale();
  }

  private pick(all: ShownData[]): ShownData | undefined {
    const label = (each: ShownData): string => `${each.output ? "" : "input "}${each.caption}: ${shapeOf(each)}`;
    offer(
      this.picker,
      all.map((each) => [each.id, label(each)]),
    );
    this.picker.title = this.picker.selectedOptions[0]?.text ?? "";
    return all.find(({ id }) => id === this.picker.value);
  }

  private pickBeside(all: ShownData[], shown: ShownData): ShownData | undefined {
    const inputs = all.filter((each) => !each.output && each !== shown);
    const photo = inputs.find(({ name }) => this.session.state.products?.inputs[name]?.picture)?.id;
    const wanted = photo && photo !== this.suggested ? photo : this.beside.value;
    this.suggested = photo ?? this.suggested;
    offer(
      this.beside,
      [["", "Alone"], ...inputs.map(({ id, caption }): [string, string] => [id, `Beside ${caption}`])],
      wanted,
    );
    this.beside.hidden = inputs.length === 0;
    return inputs.find(({ id }) => id === this.beside.value);
  }

  private factsOf(shown: ShownData, look: Look): HTMLElement[] {
    const goTo = (index: number): void => {
      this.tabs.wanted = "Table";
      this.draw();
      this.data.goTo(index);
      this.tabs.panel.querySelector<HTMLElement>(".panel:last-child > .body")?.focus();
    };
    const links = mismatchLinks(shown, goTo, (element) => this.session.debug(element));
    return [...links, ...(shown.output ? outputFacts(shown.output, look !== "Image" && links.length === 0) : [])];
  }

  private content(tab: Tab, products: Products | undefined, search: Search | undefined): HTMLElement | undefined {
    const { printf, timeline, profile, comparison } = products ?? {};
    switch (tab) {
      case "Timeline":
        return timeline && timelineTable(timeline);
      case "Profile":
        return profile && profileTable(profile);
      case "Devices":
        return comparison && comparisonTable(comparison);
      case "Tuning":
        return search && this.tuning.element;
      default:
        return h("pre", { className: "body scrolls", tabIndex: 0 }, printf);
    }
  }
}
