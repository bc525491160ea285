import * as vscode from "vscode";
import type { Server } from "./server";

/** Dims the code that the preprocessor skips, keeping its colours. */
export function dimInactiveRegions(server: Server): vscode.Disposable {
  const dimmed = vscode.window.createTextEditorDecorationType({ opacity: "0.55", isWholeLine: true });
  const regions = new Map<string, vscode.Range[]>();
  const paint = (): void => {
    for (const editor of vscode.window.visibleTextEditors) {
      editor.setDecorations(dimmed, regions.get(editor.document.uri.toString()) ?? []);
    }
  };
  return vscode.Disposable.from(
    dimmed,
    server.onInactiveRegions(({ uri, ranges }) => {
      regions.set(
        uri,
        // A range that ends at the start of a line does not include that line.
        ranges.map(
          ({ start, end }) =>
            new vscode.Range(start.line, 0, Math.max(start.line, end.line - (end.character ? 0 : 1)), 0),
        ),
      );
      paint();
    }),
    vscode.window.onDidChangeVisibleTextEditors(paint),
    vscode.workspace.onDidCloseTextDocument((document) => regions.delete(document.uri.toString())),
  );
}
