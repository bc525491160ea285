// What fills a buffer or an image, read from its TOML and written back. The server judges the values; this only takes
// an inline table apart at its commas.

/** TOML by key. */
type Keys = Record<string, string>;

export type Contents =
  | { kind: "zeros" | "range" }
  | { kind: "random"; min: string; max: string }
  | { kind: "constant" | "formula" | "file"; text: string }
  /** A list, a pattern, another buffer's name, or a mistake. */
  | { kind: "toml" };

const CONTENTS_KEYS = ["values", "file", "fill", "min", "max", "seed", "array", "columns", "decimal"];
export const NUMBER = /^[-+]?(\d[\d_]*(\.\d+)?([eE][-+]?\d+)?|inf|nan)$/;
const TOKENS = /"""[^]*?"""|'''[^]*?'''|"(?:[^"\\]|\\.)*"|'[^']*'|[^]/g;

/** Undefined for anything but an inline table. */
function keysOf(toml: string): Keys | undefined {
  const inside = /^\s*\{([^]*)\}\s*$/.exec(toml)?.[1];
  const pairs: string[][] = [[]];
  let depth = 0;
  for (const [token] of inside?.matchAll(TOKENS) ?? []) {
    depth += Number("[{".includes(token)) - Number("]}".includes(token));
    if (token === "," && depth === 0) {
      pairs.push([]);
    } else {
      pairs.at(-1)?.push(token);
    }
  }
  const entries = pairs
    .map((tokens) => tokens.join(""))
    .filter((pair) => pair.trim())
    .map((pair) => /^\s*([\w.-]+)\s*=\s*([^]*?)\s*$/.exec(pair));
  return inside === undefined || entries.includes(null)
    ? undefined
    : Object.fromEntries(entries.map((entry): [string, string] => [entry?.[1] ?? "", entry?.[2] ?? ""]));
}

export function contentsOf(toml: string): Contents {
  const keys = keysOf(toml);
  if (!keys || "values" in keys || "buffer" in keys) {
    return { kind: "toml" };
  }
  const { file, fill, min = "", max = "" } = keys;
  if (file !== undefined) {
    return { kind: "file", text: unquoted(file) };
  }
  if (fill === undefined || NUMBER.test(fill)) {
    return fill === undefined ? { kind: "zeros" } : { kind: "constant", text: fill };
  }
  const text = unquoted(fill);
  if (text === "random") {
    return { kind: text, min: unquoted(min), max: unquoted(max) };
  }
  return text === fill ? { kind: "toml" } : text === "range" ? { kind: text } : { kind: "formula", text };
}

/**
 * The value for a field, of which only what the user has set is spelled out: its size, type and expectation go on
 * following the run file or inference.
 *
 * @param typed what the field held, if the user had changed it
 * @param shown its present value, from wherever
 */
export function withContents(typed: string, shown: string, contents: Contents): string {
  const old = keysOf(shown) ?? {};
  const own = without(keysOf(typed) ?? {}, CONTENTS_KEYS);
  switch (contents.kind) {
    case "file":
      return table({ file: JSON.stringify(contents.text), ...without(own, ["length", "size"]) });
    case "random": {
      const limits = Object.entries({ seed: old.seed ?? "", min: contents.min, max: contents.max });
      const given = limits
        .filter(([, text]) => text.trim())
        .map(([key, text]): [string, string] => [key, scalar(unquoted(text))]);
      return table({ fill: '"random"', ...Object.fromEntries(given), ...own });
    }
    case "constant":
    case "formula":
      return table({ fill: scalar(contents.text), ...own });
    case "range":
      return table({ fill: '"range"', ...own });
    case "zeros":
      return table({ fill: "0", ...own });
    case "toml":
      return shown;
  }
}

/** As in `640 × 480`; empty where a list or a file gives it. */
export function sizeOf(toml: string): string {
  const { size, length = "" } = keysOf(toml) ?? {};
  return (size?.replace(/^\[|\]$/g, "").split(",") ?? [length]).map((extent) => unquoted(extent.trim())).join(" × ");
}

/** A value that is given replaces the contents that the run file has, so they are spelled out beside the size. */
export function withSize(typed: string, shown: string, size: string, isImage: boolean): string {
  const contents = Object.entries(keysOf(shown) ?? {}).filter(([key]) => CONTENTS_KEYS.includes(key));
  const rest = without({ ...Object.fromEntries(contents), ...keysOf(typed) }, ["length", "size"]);
  const extents = size
    .replace(/^\s*\[|\]\s*$/g, "")
    .split(/[×,]|(?<=\d)\s*x\s*(?=\d)/)
    .filter((extent) => extent.trim())
    .map(scalar);
  const [length] = extents;
  if (length === undefined) {
    return table(rest);
  }
  return table({ ...(extents.length > 1 || isImage ? { size: `[${extents.join(", ")}]` } : { length }), ...rest });
}

/** The value for local memory, which keeps its `type`. An empty text stays empty, and a table is taken as it is. */
export function withLength(shown: string, text: string): string {
  return text.trim() === "" || keysOf(text) ? text : table({ ...keysOf(shown), length: scalar(text) });
}

/** A bare path would be read as an expression. */
export function withPathAsFile(toml: string): string {
  const isPath = /^[^[{"'].*\.[a-z]{3,4}$/i.test(toml.trim());
  return isPath ? table({ file: JSON.stringify(toml.trim().replace(/^@/, "")) }) : toml;
}

function table(keys: Keys): string {
  const pairs = Object.entries(keys).map(([key, value]) => `${key} = ${value}`);
  return `{ ${pairs.join(", ")} }`;
}

function without(keys: Keys, dropped: string[]): Keys {
  return Object.fromEntries(Object.entries(keys).filter(([key]) => !dropped.includes(key)));
}

/** A number, or else an expression. */
function scalar(text: string): string {
  return NUMBER.test(text.trim()) ? text.trim() : JSON.stringify(text.trim());
}

function unquoted(toml: string): string {
  if (/^'.*'$/.test(toml)) {
    return toml.slice(1, -1);
  }
  try {
    return toml.startsWith('"') ? (JSON.parse(toml) as string) : toml;
  } catch {
    return toml;
  }
}
