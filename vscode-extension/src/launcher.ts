import * as vscode from "vscode";

interface CommandLine {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** How to start clide. Its launcher finds Java, so the editor and a terminal agree on which. */
export function commandLine(context: vscode.ExtensionContext, args: string[]): CommandLine {
  const settings = vscode.workspace.getConfiguration("clide");
  const javaHome = settings.get<string>("javaHome", "");
  const env: Record<string, string> = javaHome ? { JAVA_HOME: javaHome } : {};
  const chosen = settings.get<string>("serverPath", "");
  if (process.platform === "win32") {
    return { command: chosen || context.asAbsolutePath("server/bin/clide.cmd"), args, env };
  }
  // Not every way of unpacking an extension keeps a file executable.
  return chosen
    ? { command: chosen, args, env }
    : { command: "/bin/sh", args: [context.asAbsolutePath("server/bin/clide"), ...args], env };
}
