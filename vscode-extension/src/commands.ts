// The server's commands, with the arguments that the extension gives them. docs/lsp.md and docs/lsp-runs.md have them in full.
import type {
  DebugDescription,
  Device,
  DeviceReport,
  Histogram,
  LaunchList,
  PlotSeries,
  RunDescription,
  RunList,
  RunReply,
  RunTarget,
  Tile,
  TuneReply,
  ValuePage,
} from "./protocol";

export interface Commands {
  "clide.listDevices"(argument: { verbose?: boolean; refresh?: boolean }): DeviceReport;
  "clide.selectDevice"(argument: { device?: string }): Device | null;
  "clide.selectConfiguration"(argument: { name: string; uri: string }): null;
  "clide.selectProgram"(argument: { name: string }): null;
  "clide.showBuildLog"(argument: { uri: string }): string;
  "clide.showPreprocessed"(argument: { uri: string }): string;
  "clide.showBinary"(argument: { uri: string }): unknown;
  "clide.listRuns"(argument: { uri: string }): RunList;
  "clide.describeRun"(argument: RunTarget & Overrides): RunDescription;
  "clide.describeDebugging"(argument: RunTarget & Overrides): DebugDescription;
  "clide.listLaunches"(argument: RunTarget & { line?: number; runFiles?: string[] }): LaunchList;
  "clide.runKernel"(argument: RunTarget & Overrides & { time?: number; coverage?: boolean }): RunReply;
  "clide.tuneRun"(argument: RunTarget & Overrides): TuneReply;
  "clide.applyVariant"(argument: RunTarget & { order: number }): RunTarget;
  "clide.saveRun"(argument: RunTarget & Overrides): RunTarget;
  "clide.exportOutput"(argument: { data: string; uri: string }): null;
  "clide.readValues"(argument: {
    data: string;
    start: number;
    count: number;
    lines?: number;
    stride?: number;
  }): ValuePage;
  "clide.readSeries"(argument: {
    data: string;
    lane: number;
    start: number;
    count: number;
    points: number;
  }): PlotSeries;
  "clide.readHistogram"(argument: { data: string; lane: number; bins: number }): Histogram;
  "clide.readTile"(argument: { data: string; lane: number; palette: Palette } & Area): Tile;
}

export interface Overrides {
  /** Says that sizes and arguments are TOML text, as in a run file. */
  toml?: boolean;
  device?: string;
  global?: string;
  local?: string;
  args?: Record<string, string>;
  sanitize?: boolean;
  profile?: boolean;
}

export type Palette = "heat" | "gray" | "color";

interface Area {
  width: number;
  x: number;
  y: number;
  columns: number;
  rows: number;
  step: number;
}
