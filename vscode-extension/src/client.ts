import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import type { DynamicFeature, ServerOptions, StaticFeature } from "vscode-languageclient/node";

const KERNEL_LANGUAGE = "opencl";
const HOST_LANGUAGES = ["c", "cpp", "java", "python", "rust"];

const KERNELS = ["file", "untitled"].map((scheme) => ({ scheme, language: KERNEL_LANGUAGE }));
const GUESTS = [
  ...HOST_LANGUAGES.map((language) => ({ scheme: "file", language })),
  ...["**/*.run.toml", "**/clide.toml"].map((pattern) => ({ scheme: "file", pattern })),
];

/** Whether a document is worth starting the server for. Most C++ and Python files are not. */
export function concernsClide(document: vscode.TextDocument): boolean {
  return HOST_LANGUAGES.includes(document.languageId)
    ? /(?:\b|_)kernel\s+(?:void|__attribute__)\b|\bget_global_id\s*\(/.test(document.getText())
    : vscode.languages.match([...KERNELS, ...GUESTS], document) > 0;
}

/**
 * For these VS Code asks one provider only, or shows each provider's answer apart. Offering them in another
 * language's files would displace that language's own tools.
 */
const EXCLUSIVE =
  /^textDocument\/(.*[fF]ormatting|semanticTokens|foldingRange|documentSymbol|rename|prepareCallHierarchy)$/;

const CAPABILITIES: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { clide: { runView: true, inactiveRegions: true } };
  },
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

export class Client extends LanguageClient {
  constructor(start: ServerOptions, outputChannel: vscode.LogOutputChannel) {
    super("clide", "clide", start, {
      documentSelector: [...KERNELS, ...GUESTS],
      diagnosticCollectionName: "clide",
      outputChannel,
      initializationOptions: () => ({
        ...vscode.workspace.getConfiguration("clide"),
        trusted: vscode.workspace.isTrusted,
      }),
    });
    this.registerFeature(CAPABILITIES);
  }

  override registerFeature(feature: StaticFeature | DynamicFeature<unknown>): void {
    if ("registrationType" in feature && EXCLUSIVE.test(feature.registrationType.method)) {
      const initialize = feature.initialize.bind(feature);
      feature.initialize = (capabilities) => initialize(capabilities, KERNELS);
    }
    super.registerFeature(feature);
  }
}
