// The server's commands and notifications, as far as the extension reads them.
// docs/lsp.md and docs/lsp-runs.md have them in full.

export interface Commands {
  "clide.listDevices"(argument: { verbose?: boolean; refresh?: boolean }): { devices: Device[]; warnings: string[] };
  "clide.selectDevice"(argument: { device?: string }): Device;
  "clide.selectConfiguration"(argument: { name: string }): null;
  "clide.showBuildLog"(argument: { uri: string }): string;
  "clide.showPreprocessed"(argument: { uri: string }): string;
  "clide.listRuns"(argument: { uri: string }): { runs: ListedRun[]; problems: Problem[] };
  "clide.describeRun"(argument: RunTarget & Overrides): Description;
  "clide.runKernel"(argument: RunTarget & Overrides & { time?: number }): Report;
  "clide.tuneRun"(argument: RunTarget & Overrides): TuneReport;
  "clide.applyVariant"(argument: RunTarget & { order: number }): RunTarget;
  "clide.saveRun"(argument: RunTarget & Overrides): RunTarget;
  "clide.readValues"(argument: { data: string; start: number; count: number }): Values;
  "clide.readSeries"(argument: { data: string; lane: number; start: number; count: number; points: number }): Series;
  "clide.readHistogram"(argument: { data: string; lane: number; bins: number }): Histogram;
  "clide.readTile"(argument: { data: string; lane: number; palette: Palette } & Area): Tile;
}

export interface Range {
  start: { line: number; character: number };
  end: { line: number; character: number };
}

export interface Place {
  uri: string;
  range: Range;
}

export interface Status {
  device?: Device | null;
  configuration?: string | null;
  configurations?: string[];
}

export interface DidBuild {
  uri: string;
  status: string;
}

export interface InactiveRegions {
  uri: string;
  ranges: Range[];
}

export interface Device {
  deviceId: string;
  name: string;
  platform: string;
  type: string;
  selected: boolean;
  host?: string | null;
  properties?: DeviceProperty[];
}

export interface DeviceProperty {
  group: string;
  name: string;
  label: string;
  value: string;
}

/** A kernel of a source file, or a run of a run file. */
export interface RunTarget {
  uri: string;
  kernel?: string;
  run?: string;
}

export interface ListedRun {
  name: string;
  target: RunTarget;
  range: Range;
}

export interface Overrides {
  /** Says that sizes and arguments are TOML text, as in a run file. */
  toml?: boolean;
  device?: string;
  global?: string;
  local?: string;
  args?: Record<string, string>;
  sanitize?: boolean;
}

export interface Field {
  name: string;
  type: string;
  value: string;
  /** Why the value was assumed, if it was. */
  assumed?: string | null;
}

export interface Description {
  name: string;
  /** Its sources and their headers. */
  sources: string[];
  runFile?: string | null;
  sizes: Field[];
  arguments: Field[];
}

export interface Problem {
  severity: string;
  message: string;
  location?: Place | null;
}

export interface Report {
  runs: Run[];
  comparisons?: Comparison[];
  problems: Problem[];
}

export interface Comparison {
  base?: string | null;
  devices: {
    device: string;
    deviceId: string;
    status: string;
    medianNs?: number | null;
    outputs: Record<string, Difference>;
  }[];
}

export type Difference =
  { incomparable: string } | { lanes: number; differing: number; notFinite: number; maxUlps: number };

export interface TuneReport {
  target: RunTarget;
  tunings: Tuning[];
  problems: Problem[];
}

export interface Tuning {
  size: number;
  ending: "complete" | "budget" | "interrupted" | "abandoned";
  variants: Variant[];
  notes: string[];
}

export interface Variant {
  define: Record<string, number | string>;
  local?: number[] | null;
  status: string;
  message?: string | null;
  order: number;
  medianNs?: number | null;
}

export interface Run {
  name: string;
  device: string;
  status: "passed" | "failed" | "crashed" | "timed-out" | "skipped";
  printf?: string;
  notes: string[];
  timing?: Timing | null;
  timeline?: Timeline | null;
  outputs?: Record<string, Output>;
}

export interface Timing {
  medianNs: number;
  minNs: number;
  samples: number;
  warm: boolean;
  uploadNs: number;
  downloadNs: number;
  previousNs?: number | null;
  bandwidth?: (Rate & { counted: "stated" | "buffers" }) | null;
  arithmetic?: Rate | null;
}

export interface Rate {
  perSecond: number;
  /** Of the device's peak. */
  share?: number | null;
}

export interface Timeline {
  total: number;
  /** A time is missing where the driver gives none. */
  commands: {
    name: string;
    kind: string;
    repetition: number;
    queuedNs?: number | null;
    startNs?: number | null;
    endNs?: number | null;
  }[];
}

/** A string where a JSON number would not do: 64-bit integers, NaN and the infinities. */
export type Lane = number | string;

export interface Output {
  type: string;
  length: number;
  size: number[];
  lanes: number;
  min?: Lane | null;
  max?: Lane | null;
  mean?: Lane | null;
  nans: number;
  unchanged: number;
  expectation?: { mismatches: number; first?: { lane: number } | null; worst?: { lane: number } | null } | null;
  /** The name under which the server keeps it. */
  data: string;
  laneNames: string[];
  /** The elements in a row, if it has rows. */
  width?: number | null;
}

export interface Values {
  rows: string[][];
  mismatches: { index: number; lane: number; expected: string }[];
}

export interface Envelope {
  min: (number | null)[];
  max: (number | null)[];
}

export interface Series {
  step: number;
  actual: Envelope;
  expected?: Envelope | null;
}

export interface Histogram {
  start: number;
  width: number;
  counts: number[];
  nonFinite: number;
}

export type Palette = "heat" | "gray" | "color";

export interface Area {
  width: number;
  x: number;
  y: number;
  columns: number;
  rows: number;
  step: number;
}

export interface Tile {
  png: string;
  min: number;
  max: number;
  ramp: string[];
  marks: { meaning: string; color: string }[];
}
