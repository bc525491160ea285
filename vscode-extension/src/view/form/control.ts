import type { Field } from "../../protocol";
import { h } from "../dom";

/** What a control does with the value of its field. */
export interface Edits {
  /** It has changed, and may change further. */
  type(toml: string): void;
  /** It is being dragged. */
  drag(toml: string): void;
  /** The user is done with it. */
  commit(): void;
  /** It names a file that the user has chosen. */
  useFile(toml: string): void;
}

export interface Control {
  readonly element: HTMLElement;
  /** @param typed what the user has made of the field, if anything */
  show(field: Field, typed: string | undefined): void;
}

/** A box of text, in which Enter commits. */
export class TextBox {
  readonly element: HTMLTextAreaElement;
  /** While the user writes in it, it is not spelled anew or refilled under their hands. */
  private writing = false;
  private value = "";

  constructor(label: string, changed: (text: string) => void, commit: () => void) {
    this.element = h("textarea", { ariaLabel: label, rows: 1, spellcheck: false, autocomplete: "off" });
    const settle = (): void => {
      this.writing = false;
      this.show(this.value);
    };
    this.element.oninput = () => {
      this.writing = true;
      changed(this.element.value);
    };
    this.element.onblur = settle;
    this.element.onkeydown = (event) => {
      if (event.key === "Enter") {
        event.preventDefault();
        settle();
        commit();
      }
    };
  }

  show(value: string): void {
    this.value = value;
    if (!this.writing && this.element.value !== value) {
      this.element.value = value;
    }
  }
}

/** For sizes, vectors, structs and samplers. */
export function tomlControl(label: string, placeholder: string, edits: Edits): Control {
  const box = new TextBox(
    label,
    (text) => edits.type(text),
    () => edits.commit(),
  );
  box.element.placeholder = placeholder;
  return { element: box.element, show: ({ value }, typed) => box.show(typed ?? value) };
}
