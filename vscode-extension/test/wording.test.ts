import assert from "node:assert/strict";
import { test } from "node:test";
import { inEditorWords } from "../src/wording";

test("Advice about flags is given in the editor's terms", () => {
  for (const [said, shown] of [
    ["allow longer with `--timeout`", "allow longer with the setting `clide.timeout`"],
    ["choose another with `clide devices --use INDEX`:", "choose another with the command clide: Choose Device:"],
    ["`round_up = true` or `--round-up` does", "`round_up = true` does"],
    [
      "give it in a run file, or as in --arg 'x={ length = 4 }'",
      "give it under Arguments or in a run file, as in `x = { length = 4 }`",
    ],
  ] as const) {
    assert.equal(inEditorWords(said), shown);
  }
});
