import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { contentsOf, sizeOf, withContents, withPathAsFile, withSize } from "../src/view/form/contents";

describe("A buffer's controls", () => {
  test("read its contents and size, whatever commas and braces its strings hold", () => {
    const value = `{ size = ["w", 4], fill = "min(i, 3)", expect = { formula = 'a}, b' } }`;
    assert.deepEqual([contentsOf(value), sizeOf(value)], [{ kind: "formula", text: "min(i, 3)" }, "w × 4"]);
    assert.deepEqual(contentsOf('{ fill = "random", max = 9 }'), { kind: "random", min: "", max: "9" });
    assert.deepEqual(contentsOf("{ fill = -1.5 }"), { kind: "constant", text: "-1.5" });
    for (const other of ["[1, 2]", "{ fill = [1, 0] }", '"null"', "{ length"]) {
      assert.equal(contentsOf(other).kind, "toml", other);
    }
  });

  test("keep what the user typed beside the contents, and copy nothing else from the run file", () => {
    const typed = "{ length = 4, fill = 1, expect = 2 }";
    assert.equal(withContents("", typed, { kind: "range" }), '{ fill = "range" }');
    assert.equal(withContents(typed, typed, { kind: "range" }), '{ fill = "range", length = 4, expect = 2 }');
    assert.equal(
      withContents(typed, typed, { kind: "file", text: 'a "b".png' }),
      '{ file = "a \\"b\\".png", expect = 2 }',
    );
    assert.equal(
      withSize("", '{ length = 4, fill = "random", seed = 7 }', "8x2", false),
      '{ size = [8, 2], fill = "random", seed = 7 }',
    );
  });

  test("take a bare path for a file", () => {
    assert.deepEqual(["/a/b.png", "rows", "[1.5]"].map(withPathAsFile), ['{ file = "/a/b.png" }', "rows", "[1.5]"]);
  });
});
