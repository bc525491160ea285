import * as vscode from "vscode";
import { withoutIcons } from "./plainText";
import type { RunTarget } from "./protocol";
import type { Server } from "./server";

/**
 * The kernel or the run at the cursor, or the one that the user picks; undefined if they pick none.
 *
 * @param otherwise stands in where the file has none, as a header
 */
export async function runAtCursor(
  server: Server,
  placeHolder: string,
  otherwise?: RunTarget,
): Promise<RunTarget | undefined> {
  const editor = vscode.window.activeTextEditor;
  const { runs } = editor
    ? await server.execute("clide.listRuns", { uri: editor.document.uri.toString() })
    : { runs: [] };
  if (runs.length === 0) {
    if (otherwise) {
      return otherwise;
    }
    throw new Error("There is no kernel or run in this file.");
  }
  const line = editor?.selection.active.line ?? 0;
  const found =
    runs.length === 1 ? runs[0] : runs.find(({ range }) => range.start.line <= line && line <= range.end.line);
  const items = runs.map(({ name, target }) => ({ label: withoutIcons(name), target }));
  return (found ?? (await vscode.window.showQuickPick(items, { placeHolder })))?.target;
}
