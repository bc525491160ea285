import * as vscode from "vscode";
import type { ColouredRanges, EmbeddedCode } from "./protocol";
import { toRange } from "./ranges";
import type { Server } from "./server";

const COLOURS: Record<ColouredRanges["colour"], string> = {
  keyword: "clide.embedded.keyword",
  control: "clide.embedded.control",
  type: "clide.embedded.type",
  function: "clide.embedded.function",
  variable: "clide.embedded.variable",
  number: "clide.embedded.number",
  comment: "clide.embedded.comment",
  punctuation: "editor.foreground",
};

/**
 * Makes a kernel in a host's string look and complete like code. It paints with decorations, because a provider of
 * semantic tokens would displace the host language's.
 */
export function showEmbeddedKernels(server: Server): vscode.Disposable {
  const documents = new Map<string, EmbeddedCode>();
  const styles = Object.entries(COLOURS).map(([colour, id]) => ({
    colour,
    decoration: vscode.window.createTextEditorDecorationType({
      color: new vscode.ThemeColor(id),
      rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    }),
  }));
  const paint = (): void => {
    for (const editor of vscode.window.visibleTextEditors) {
      const code = documents.get(editor.document.uri.toString());
      // Until the newest text has been analysed, the editor moves the old ranges along.
      for (const { colour, decoration } of code && code.version !== editor.document.version ? [] : styles) {
        editor.setDecorations(decoration, rangesOf(code, colour));
      }
    }
  };
  return vscode.Disposable.from(
    ...styles.map(({ decoration }) => decoration),
    server.onEmbeddedCode((code) => {
      documents.set(code.uri, code);
      paint();
    }),
    vscode.window.onDidChangeVisibleTextEditors(paint),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => {
      documents.delete(uri.toString());
      paint();
    }),
    vscode.workspace.onDidChangeTextDocument((change) => {
      const code = documents.get(change.document.uri.toString());
      if (code && startsWordIn(code, change) && suggestsWhileTyping(change.document)) {
        void vscode.commands.executeCommand("editor.action.triggerSuggest", { auto: true });
      }
    }),
  );
}

function rangesOf(code: EmbeddedCode | undefined, colour: string): vscode.Range[] {
  return code?.colours.find((each) => each.colour === colour)?.ranges.map(toRange) ?? [];
}

function startsWordIn(
  code: EmbeddedCode,
  { document, contentChanges, reason }: vscode.TextDocumentChangeEvent,
): boolean {
  const [change] = contentChanges;
  if (!change || reason !== undefined || document !== vscode.window.activeTextEditor?.document) {
    return false;
  }
  const at = change.range.start;
  return (
    /^[A-Za-z_]$/.test(change.text) &&
    !/(\w|\\)$/.test(document.lineAt(at).text.slice(0, at.character)) &&
    code.programs.some((program) => toRange(program).contains(at)) &&
    !rangesOf(code, "comment").some((comment) => comment.contains(at))
  );
}

/** VS Code suggests nothing unasked in strings. A kernel follows what is set for code. */
function suggestsWhileTyping(document: vscode.TextDocument): boolean {
  const setting = vscode.workspace
    .getConfiguration("editor", document)
    .get<boolean | string | { other?: unknown }>("quickSuggestions");
  const inCode = typeof setting === "object" ? setting.other : setting;
  return inCode !== false && inCode !== "off";
}
