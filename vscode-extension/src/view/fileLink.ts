import type { Range } from "../protocol";
import { h } from "./dom";
import { ask } from "./host";

/** Opens a file, at a range if one is given. */
export function fileLink(uri: string, range?: Range): HTMLElement {
  const name = decodeURIComponent(uri.split("/").at(-1) ?? "");
  const text = range ? `${name}:${range.start.line + 1}` : name;
  return h("button", { className: "link", onclick: () => void ask("reveal", { uri, range }) }, text);
}
