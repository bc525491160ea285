import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import * as vscode from "vscode";
import { commandLine } from "./launcher";
import type { Report, ReportRange } from "./protocol";
import type { RunFileTests } from "./testExplorer";

const LAST_HOST = "lastCapturedHost";

const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
  hint: vscode.DiagnosticSeverity.Hint,
};

/** What is used of `clide capture --format json`. */
interface CaptureReport extends Report {
  folder: string | null;
}

/**
 * Runs a host under `clide capture`, and shows its mistakes as problems and its launches as tests. The command comes
 * only from the input box, which offers what was typed there last, so no file of a project can start a program.
 */
export class HostCapture implements vscode.Disposable {
  private readonly problems = vscode.languages.createDiagnosticCollection("clide capture");
  private readonly edits = vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (contentChanges.length > 0) {
      this.problems.delete(document.uri);
    }
  });

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly tests: RunFileTests,
  ) {}

  async start(): Promise<void> {
    if (!vscode.workspace.isTrusted) {
      throw new Error("A host is captured only in a trusted workspace.");
    }
    if (vscode.tasks.taskExecutions.some(isCapture)) {
      throw new Error("A host is being captured. End it first.");
    }
    const folders = vscode.workspace.workspaceFolders ?? [];
    if (folders.length === 0) {
      throw new Error("Open the host's folder first.");
    }
    const folder = folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick();
    const host = folder && (await this.askForHost());
    const report = folder && host ? await this.capture(folder, host) : undefined;
    if (folder && report) {
      this.publish(report, folder.uri.fsPath);
      if (report.folder) {
        await this.tests.reveal(vscode.Uri.file(resolve(folder.uri.fsPath, report.folder)));
      }
    }
  }

  private async askForHost(): Promise<string | undefined> {
    const typed = await vscode.window.showInputBox({
      title: "Capture a Host Program",
      prompt: "The command that starts it in the workspace folder.",
      placeHolder: "./app --size 64",
      value: this.context.workspaceState.get<string>(LAST_HOST, ""),
      ignoreFocusOut: true,
    });
    const host = typed?.trim();
    if (host) {
      await this.context.workspaceState.update(LAST_HOST, host);
    }
    return host;
  }

  /** A problem matcher would get only first lines, and can lose those that come just before a task ends. */
  private async capture(folder: vscode.WorkspaceFolder, host: string): Promise<CaptureReport | undefined> {
    const scratch = await mkdtemp(join(tmpdir(), "clide-capture-"));
    try {
      const output = join(scratch, "report.json");
      // In an argument, VS Code would replace each `${file}`, and on Windows cmd.exe would parse the text for clide.cmd.
      const commandFile = join(scratch, "command.txt");
      await writeFile(commandFile, host);
      const flags = ["--format", "json", "--output", output, "--command-file", commandFile];
      const { command, args, env } = commandLine(this.context, ["capture", ...flags]);
      const execution = new vscode.ProcessExecution(command, args, { env, cwd: folder.uri.fsPath });
      const task = new vscode.Task({ type: "clide", command: "capture" }, folder, "capture", "clide", execution, []);
      task.presentationOptions = { clear: true };
      await runToEnd(task);
      // There is none if the task was killed, and then its terminal says so.
      const text = await readFile(output, "utf8").catch(() => "");
      return text ? (JSON.parse(text) as CaptureReport) : undefined;
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }

  private publish({ diagnostics }: Report, directory: string): void {
    const locate = ({ file, line, column, endLine, endColumn }: ReportRange): vscode.Location =>
      new vscode.Location(
        vscode.Uri.file(resolve(directory, file)),
        new vscode.Range(line - 1, column - 1, endLine - 1, endColumn - 1),
      );
    this.problems.clear();
    this.problems.set(
      diagnostics.map((found) => {
        const { uri, range } = locate(found);
        const shown = new vscode.Diagnostic(range, found.message, SEVERITIES[found.severity]);
        shown.source = "clide capture";
        shown.code = found.code;
        shown.relatedInformation = found.notes.map(
          (note) => new vscode.DiagnosticRelatedInformation(locate(note), note.message),
        );
        return [uri, [shown]];
      }),
    );
  }

  dispose(): void {
    vscode.Disposable.from(this.problems, this.edits).dispose();
  }
}

function isCapture({ task }: vscode.TaskExecution): boolean {
  return task.source === "clide" && task.name === "capture";
}

async function runToEnd(task: vscode.Task): Promise<void> {
  let listener: vscode.Disposable | undefined;
  const ended = new Promise<void>((done) => {
    listener = vscode.tasks.onDidEndTask(({ execution }) => isCapture(execution) && done());
  });
  try {
    await vscode.tasks.executeTask(task);
    await ended;
  } finally {
    listener?.dispose();
  }
}
