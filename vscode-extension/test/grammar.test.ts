import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const onigLib = readFile(require.resolve("vscode-oniguruma/release/onig.wasm"))
  .then(loadWASM)
  .then(() => ({ createOnigScanner, createOnigString }));

/** Checks the innermost scope of the token that each piece of text starts, as VS Code's own tokenizer gives it. */
async function check(language: string, source: string, expected: Record<string, string>): Promise<void> {
  const path = `syntaxes/${language}.tmLanguage.json`;
  const raw = parseRawGrammar(await readFile(path, "utf8"), path);
  const grammar = await new Registry({ onigLib, loadGrammar: () => Promise.resolve(raw) }).addGrammar(raw);
  const scopes = new Map<string, string | undefined>();
  let state = INITIAL;
  for (const line of source.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    for (const token of tokens) {
      const scope = token.scopes.at(-1)?.replace(`.${language}`, "");
      scopes.set(line.slice(token.startIndex, token.endIndex).trim(), scope);
    }
  }
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((text) => [text, scopes.get(text)])), expected);
}

test("a kernel", () =>
  check(
    "opencl",
    "__kernel void f(global uchar16 *p, read_only image2d_t m) { p->s0 = get_global_id(0x1p-3f); float5 }",
    {
      __kernel: "storage.modifier.kernel",
      f: "entity.name.function",
      global: "storage.modifier.address-space",
      uchar16: "storage.type.primitive",
      read_only: "storage.modifier.access",
      image2d_t: "support.type",
      s0: "variable.other.member",
      get_global_id: "support.function",
      "0x1p-3f": "constant.numeric",
      float5: "source",
    },
  ));

test("a directive ends with its last line", () =>
  check("opencl", "#define TWICE(x) \\\n  inside\noutside\n#error don't\nafter\n// note \\\nmore\nlast", {
    TWICE: "entity.name.function.preprocessor",
    inside: "meta.preprocessor",
    outside: "source",
    after: "source",
    more: "comment.line.double-slash",
    last: "source",
  }));

test("an unclosed string ends with its line", () =>
  check("opencl", 'printf("%v4hlf\\n\nreturn;', {
    "%v4hlf": "constant.other.placeholder",
    "\\n": "constant.character.escape",
    return: "keyword.control",
  }));

test("a run file", () =>
  check("toml", '[[run]] # one\nx = { length = 1_024, fill = "a # b" }', {
    "[[run]]": "entity.name.type.table",
    "# one": "comment.line.number-sign",
    length: "support.type.property-name",
    "1_024": "constant.numeric",
    "a # b": "string.quoted.double",
  }));
