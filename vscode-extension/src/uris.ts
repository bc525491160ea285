import * as vscode from "vscode";

/** As VS Code spells it. The server escapes other characters. */
export function canonicalUri(uri: string): string {
  return vscode.Uri.parse(uri).toString();
}

export function isSameUri(one: string, other: string | null | undefined): boolean {
  return !!other && canonicalUri(one) === canonicalUri(other);
}

export function openDocument(uri: string): vscode.TextDocument | undefined {
  const wanted = canonicalUri(uri);
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === wanted);
}
