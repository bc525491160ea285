import * as vscode from "vscode";
import { KERNEL_LANGUAGE } from "./client";
import type { Server } from "./server";
import { openDocument } from "./uris";

/**
 * Switches a kernel's header to OpenCL C. As C++ it would get that language's formatter, outline and false errors.
 * Someone who switches it back has their way until they close it.
 */
export function claimHeaders(server: Server): vscode.Disposable {
  const claimed = new WeakSet<vscode.TextDocument>();
  return server.onDocument(({ uri, openCl }) => {
    const document = openDocument(uri);
    if (
      openCl &&
      document &&
      document.languageId !== KERNEL_LANGUAGE &&
      !claimed.has(document) &&
      vscode.workspace.getConfiguration("clide", document).get("claimHeaders")
    ) {
      claimed.add(document);
      void vscode.languages.setTextDocumentLanguage(document, KERNEL_LANGUAGE);
    }
  });
}
