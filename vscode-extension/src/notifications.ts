import * as vscode from "vscode";
import { withoutLinks } from "./plainText";
import { inEditorWords } from "./wording";

export function showError(message: string): void {
  void vscode.window.showErrorMessage(withoutLinks(inEditorWords(message)));
}
