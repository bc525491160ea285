import { fill, h } from "./dom";

/** A row of tabs over one panel. Arrow keys move among them. */
export class Tabs<Name extends string> {
  readonly list = h("div", { role: "tablist" });
  readonly panel = h("div", { role: "tabpanel" });
  private names: Name[] = [];
  selected: Name | undefined;

  /** @param content gives a tab's element, brought up to date */
  constructor(private readonly content: (name: Name) => HTMLElement) {
    this.list.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (step && this.selected) {
        this.select(this.names.at((this.names.indexOf(this.selected) + step) % this.names.length));
        this.list.querySelector<HTMLElement>("[aria-selected=true]")?.focus();
      }
    };
  }

  /** The selection stays if it can. */
  offer(names: Name[], preferred: Name): void {
    if (names.join() !== this.names.join()) {
      this.names = names;
      fill(this.list, ...names.map((name) => h("button", { role: "tab", onclick: () => this.select(name) }, name)));
    }
    this.select([this.selected, preferred, names[0]].find((name) => name && names.includes(name)));
  }

  select(name: Name | undefined): void {
    this.selected = name;
    for (const tab of this.list.querySelectorAll("button")) {
      tab.ariaSelected = String(tab.textContent === name);
      tab.tabIndex = tab.textContent === name ? 0 : -1;
    }
    const content = name && this.content(name);
    this.panel.ariaLabel = name ?? null;
    if (content !== this.panel.firstChild) {
      fill(this.panel, content);
    }
  }
}
