import type * as vscode from "vscode";
import type { Typed } from "./messages";
import type { RunTarget } from "./protocol";
import { canonicalUri } from "./uris";

const TARGET = "runView.target";

/** What outlives the run view's page, and a reload of the window: which run it showed, and what was typed for each. */
export class RunMemory {
  constructor(private readonly store: vscode.Memento) {}

  get target(): RunTarget | undefined {
    return this.store.get(TARGET);
  }

  show(target: RunTarget): void {
    void this.store.update(TARGET, target);
  }

  typed(target: RunTarget): Typed {
    return this.store.get(keyOf(target), {});
  }

  remember(target: RunTarget, typed: Typed): void {
    void this.store.update(keyOf(target), Object.keys(typed).length > 0 ? typed : undefined);
  }
}

function keyOf({ uri, kernel, run }: RunTarget): string {
  return `runView.typed ${JSON.stringify([canonicalUri(uri), kernel, run])}`;
}
