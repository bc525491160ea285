import * as vscode from "vscode";
import type { DebugRequest } from "./debug/kernelDebugger";
import { firstMismatch } from "./mismatch";
import { withoutIcons } from "./plainText";
import type { Problem, Run, RunCoverage, RunReply, RunTarget } from "./protocol";
import { toRange } from "./ranges";
import type { Server } from "./server";
import { addCoverage, loadDetailedCoverage } from "./testCoverage";
import { inEditorWords } from "./wording";

export const RUN_FILES = "**/*.run.toml";
const TYPING_PAUSE_MS = 400;

type TestReport = Pick<RunReply, "runs" | "problems" | "coverage">;

/** A run that a test has just started. */
export interface TestLaunch {
  target: RunTarget;
  sanitize: boolean;
  report: Promise<RunReply>;
}

/** Each run file is a test, and its runs are that test's children. */
export class RunFileTests implements vscode.Disposable {
  private readonly controller = vscode.tests.createTestController("clide", "OpenCL runs");
  private readonly targets = new WeakMap<vscode.TestItem, RunTarget>();
  private readonly subscriptions: vscode.Disposable[] = [this.controller];
  private readonly mismatches = new WeakMap<vscode.TestItem, string | undefined>();
  /** The run files that were edited since the last pause in typing. One edit, such as a rename, can change several. */
  private readonly edited = new Set<vscode.Uri>();
  private pause: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: Server,
    private readonly launching: (launch: TestLaunch) => Promise<void>,
  ) {
    this.controller.resolveHandler = async (item) => {
      await (item ? this.read(item) : this.discover());
    };
    this.controller.refreshHandler = () => this.discover();
    for (const [label, sanitize] of [
      ["Run", false],
      ["Sanitize", true],
    ] as const) {
      this.controller.createRunProfile(
        label,
        vscode.TestRunProfileKind.Run,
        (request, token) => this.run(request, sanitize, token),
        !sanitize,
      );
    }
    this.controller.createRunProfile(
      "Coverage",
      vscode.TestRunProfileKind.Coverage,
      (request, token) => this.run(request, false, token),
      true,
    ).loadDetailedCoverage = loadDetailedCoverage;
    const watcher = vscode.workspace.createFileSystemWatcher(RUN_FILES);
    const reread = (uri: vscode.Uri): void => void this.read(this.fileItem(uri));
    const opened = (document: vscode.TextDocument): void => {
      if (isRunFile(document)) {
        reread(document.uri);
      }
    };
    this.subscriptions.push(
      watcher,
      watcher.onDidCreate(reread),
      watcher.onDidChange(reread),
      watcher.onDidDelete((uri) => this.controller.items.delete(uri.toString())),
      vscode.workspace.onDidOpenTextDocument(opened),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (isRunFile(document)) {
          clearTimeout(this.pause);
          this.edited.add(document.uri);
          this.pause = setTimeout(() => {
            this.edited.forEach(reread);
            this.edited.clear();
          }, TYPING_PAUSE_MS);
        }
      }),
    );
    vscode.workspace.textDocuments.forEach(opened);
  }

  /** Reads the run files of a folder again, since a watcher may see only the folder change, and shows its first run. */
  async reveal(folder: vscode.Uri): Promise<void> {
    await this.discover();
    const files = members(this.controller.items)
      .filter(({ id }) => id.startsWith(`${folder.toString()}/`))
      .sort((a, b) => a.label.localeCompare(b.label));
    for (const file of files) {
      await this.read(file);
    }
    const [first] = files.flatMap((file) => members(file.children));
    if (first) {
      await vscode.commands.executeCommand("vscode.revealTestInExplorer", first);
    }
  }

  private async discover(): Promise<void> {
    const files = (await vscode.workspace.findFiles(RUN_FILES)).map((uri) => this.fileItem(uri));
    this.controller.items.replace(files);
  }

  private fileItem(uri: vscode.Uri): vscode.TestItem {
    const item =
      this.controller.items.get(uri.toString()) ??
      this.controller.createTestItem(uri.toString(), withoutIcons(vscode.workspace.asRelativePath(uri)), uri);
    item.canResolveChildren = true;
    this.controller.items.add(item);
    return item;
  }

  /** Returns what keeps the file from being read. */
  private async read(file: vscode.TestItem): Promise<Problem[]> {
    const { runs, problems } = await this.server
      .execute("clide.listRuns", { uri: file.id })
      .catch((error: unknown) => ({ runs: [], problems: [problemOf(error)] }));
    file.error = problems[0]?.message;
    file.children.replace(
      runs.map(({ name, target, range }) => {
        const item = file.children.get(name) ?? this.controller.createTestItem(name, withoutIcons(name), file.uri);
        item.range = toRange(range);
        this.targets.set(item, target);
        return item;
      }),
    );
    return problems;
  }

  private async run(request: vscode.TestRunRequest, sanitize: boolean, token: vscode.CancellationToken): Promise<void> {
    const run = this.controller.createTestRun(request);
    if (!request.include) {
      await this.discover();
    }
    const wanted = (item: vscode.TestItem): boolean => !request.exclude?.includes(item);
    const queue: vscode.TestItem[] = [];
    for (const item of (request.include ?? members(this.controller.items)).filter(wanted)) {
      const problems = item.parent ? [] : await this.read(item);
      if (problems.length > 0) {
        run.errored(item, problems.map(toMessage));
      }
      queue.push(...(item.parent ? [item] : members(item.children).filter(wanted)));
    }
    queue.forEach((item) => run.enqueued(item));
    const coverage = request.profile?.kind === vscode.TestRunProfileKind.Coverage;
    const covered: RunCoverage[] = [];
    for (const item of queue) {
      const target = this.targets.get(item);
      if (target && !token.isCancellationRequested) {
        run.started(item);
        const started = Date.now();
        const running = this.server.execute("clide.runKernel", { ...target, sanitize, coverage, time: 0 }, token);
        await this.launching({ target, sanitize, report: running });
        const report: TestReport = await running.catch((error: unknown) => ({
          runs: [],
          problems: [problemOf(error)],
        }));
        this.mismatches.set(item, mismatchIn(report.runs[0]));
        record(run, item, report, Date.now() - started);
        covered.push(...(report.coverage ? [report.coverage] : []));
      }
    }
    addCoverage(run, covered);
    run.end();
  }

  /** The first element that was wrong when the test last ran. */
  mismatchOf(test: vscode.TestItem): DebugRequest {
    const target = this.targets.get(test);
    const element = this.mismatches.get(test);
    if (!target || !element) {
      throw new Error("This result is not the test's latest. Run the test again.");
    }
    return { ...target, element };
  }

  dispose(): void {
    clearTimeout(this.pause);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }
}

function record(
  run: vscode.TestRun,
  item: vscode.TestItem,
  { runs: [result], problems, coverage }: TestReport,
  milliseconds: number,
): void {
  const remarks = [...problems.map(({ message }) => message), ...(coverage?.gaps ?? [])];
  const output = [result?.printf ?? "", ...remarks.map((remark) => `${remark}\n`)].join("");
  // The output is a terminal, which would obey a kernel's escape sequences.
  run.appendOutput(output.replace(/[^\P{Cc}\n\t]/gu, "").replaceAll("\n", "\r\n"), undefined, item);
  const messages = problems.filter(({ severity }) => severity === "error").map(toMessage);
  if (mismatchIn(result)) {
    messages.forEach((message) => (message.contextValue = "clide.mismatch"));
  }
  if (result?.status === "passed") {
    run.passed(item, milliseconds);
  } else if (result?.status === "skipped" || run.token.isCancellationRequested) {
    run.skipped(item);
  } else if (result?.status === "failed") {
    run.failed(item, messages, milliseconds);
  } else {
    run.errored(item, messages, milliseconds);
  }
}

function mismatchIn(result: Run | undefined): string | undefined {
  return Object.entries(result?.outputs ?? {}).flatMap(([name, output]) => firstMismatch(name, output) ?? [])[0];
}

function isRunFile(document: vscode.TextDocument): boolean {
  return vscode.languages.match({ scheme: "file", pattern: RUN_FILES }, document) > 0;
}

function members(collection: vscode.TestItemCollection): vscode.TestItem[] {
  return [...collection].map(([, item]) => item);
}

function problemOf(error: unknown): Problem {
  return { severity: "error", message: (error as Error).message };
}

function toMessage({ message, location }: Problem): vscode.TestMessage {
  const shown = new vscode.TestMessage(inEditorWords(message));
  shown.location = location ? new vscode.Location(vscode.Uri.parse(location.uri), toRange(location.range)) : undefined;
  return shown;
}
