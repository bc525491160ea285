import { h } from "../dom";
import { sizeOf, withLength } from "./contents";
import { type Control, type Edits, TextBox } from "./control";

/** Local memory has no contents, only a length. */
export function localControl(name: string, edits: Edits): Control {
  let shown = "";
  const box = new TextBox(
    `${name}: length`,
    (text) => edits.type(withLength(shown, text)),
    () => edits.commit(),
  );
  box.element.placeholder = "needs a value";
  return {
    element: h("label", { className: "control" }, h("span", { className: "muted" }, "length"), box.element),
    show({ value }, typed) {
      shown = typed ?? value;
      box.show(sizeOf(shown) || shown);
    },
  };
}
