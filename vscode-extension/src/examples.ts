import * as vscode from "vscode";

/** Copies the examples out of the extension, where an update would lose any changes, and opens one. */
export async function openExample(context: vscode.ExtensionContext): Promise<void> {
  const picked = await vscode.window.showOpenDialog({
    canSelectFiles: false,
    canSelectFolders: true,
    title: "Where should the folder clide-examples go?",
  });
  if (!picked?.[0]) {
    return;
  }
  const folder = vscode.Uri.joinPath(picked[0], "clide-examples");
  await vscode.workspace.fs.copy(vscode.Uri.joinPath(context.extensionUri, "server/examples"), folder, {
    overwrite: false,
  });
  await vscode.window.showTextDocument(vscode.Uri.joinPath(folder, "mandelbrot.cl"));
}
