import type { Field } from "../../protocol";
import { button, fill, h } from "../dom";
import type { RunSession } from "../state/session";
import { ARGUMENT, type RunState } from "../state/state";
import { type Control, type Edits, tomlControl } from "./control";
import "./form.css";
import { localControl } from "./localControl";
import { MemoryControl } from "./memoryControl";
import { NumberControl } from "./numberControl";

interface Row {
  element: HTMLElement;
  label: HTMLElement;
  control: Control;
  reset: HTMLButtonElement;
  field: Field;
}

const SIZES: Record<string, [label: string, placeholder: string] | undefined> = {
  global: ["Global size", "needs a value"],
  local: ["Local size", "the driver's choice"],
};

/** The arguments and the sizes. A field follows the run file and inference until the user changes it, and is then marked. */
export class Form {
  private readonly fields = h("div", { className: "fields" });
  private readonly note = h("span", { className: "readout" });
  private readonly resetAll = button("Reset all", "Go back to the run file's values, or the inferred ones", () => {
    this.session.reset();
    this.toggle.focus();
  });
  private readonly save = button(
    "Save to run file",
    "Write these sizes and arguments to a .run.toml, which is also a test",
    () => void this.session.save(),
  );
  private readonly toggle = h("button", { className: "toggle", ariaExpanded: "true" }, "Arguments");
  readonly element = h(
    "section",
    { className: "form", ariaLabel: "Arguments and sizes", hidden: true },
    h("div", { className: "toolbar" }, this.toggle, this.note, this.resetAll, this.save),
    this.fields,
  );
  private rows = new Map<string, Row>();

  constructor(private readonly session: RunSession) {
    this.resetAll.className = this.save.className = "link";
    this.toggle.onclick = () => {
      this.fields.hidden = !this.fields.hidden;
      this.toggle.ariaExpanded = String(!this.fields.hidden);
    };
  }

  show({ description, now: { typed }, visit }: RunState): void {
    const entries = [
      ...(description?.arguments ?? []).map((field) => [ARGUMENT + field.name, field] as const),
      ...(description?.sizes ?? []).map((field) => [field.name, field] as const),
    ];
    const changed = Object.keys(typed).length;
    const known = this.rows;
    this.rows = new Map();
    for (const [key, field] of entries) {
      const id = `${visit} ${field.kind} ${key}`;
      const row = known.get(id) ?? this.createRow(key, field);
      // Nothing is inferred while a typed value is wrong, which is no reason to ask for the others.
      row.field = field.value === "" && changed > 0 && row.field.assumed ? row.field : field;
      showRow(row, typed[key]);
      this.rows.set(id, row);
    }
    const elements = [...this.rows.values()].map(({ element }) => element);
    // Putting the same rows back would take the focus from the one being typed in.
    if (
      elements.length !== this.fields.children.length ||
      elements.some((row, at) => row !== this.fields.children[at])
    ) {
      fill(this.fields, ...elements);
    }
    this.element.hidden = elements.length === 0;
    this.resetAll.hidden = changed === 0;
    const inferred = this.fields.querySelector(".assumed") ? "italics are inferred" : "";
    this.note.textContent = changed > 0 ? `${changed} changed here` : inferred;
  }

  private createRow(key: string, field: Field): Row {
    const { session } = this;
    const edits: Edits = {
      type: (toml) => session.type({ [key]: toml }),
      drag: (toml) => {
        edits.type(toml);
        if (session.state.live) {
          session.again();
        }
      },
      commit: () => session.again(),
      useFile: (toml) => void session.useFile({ [key]: toml }),
    };
    const [name, placeholder] = SIZES[key] ?? [field.name, "needs a value"];
    const control = controlFor(name, placeholder, field, edits);
    const reset = button("↺", `Reset ${name}`, () => {
      edits.type("");
      edits.commit();
      element.querySelector<HTMLElement>("select, textarea")?.focus();
    });
    const label = h("span", { className: "label" }, SIZES[key] ? name : h("code", {}, name));
    const element = h("div", { className: "field" }, label, control.element, reset);
    return { element, label, control, reset, field };
  }
}

function controlFor(name: string, placeholder: string, { kind }: Field, edits: Edits): Control {
  switch (kind) {
    case "buffer":
    case "image":
      return new MemoryControl(name, kind === "image", edits);
    case "local":
      return localControl(name, edits);
    case "integer":
    case "real":
      return new NumberControl(name, edits);
    case "other":
      return tomlControl(name, placeholder, edits);
  }
}

function showRow({ element, label, control, reset, field }: Row, typed: string | undefined): void {
  label.title = `${field.type} ${field.name}`;
  label.dataset.type = field.type.replace(/\b(__)?(global|const|restrict|read_only|write_only) ?/g, "");
  element.classList.toggle("typed", typed !== undefined);
  element.classList.toggle("assumed", typed === undefined && field.assumed !== undefined);
  element.title =
    typed === undefined ? (field.assumed ?? "") : "Changed here, and used in place of the run file's value";
  reset.disabled = typed === undefined;
  control.show(field, typed);
}
