// The server's commands and notifications, as far as the extension reads them. docs/editor-commands.md has them in full.

export interface Commands {
  "clide.listDevices"(argument: { verbose?: boolean; refresh?: boolean }): { devices: Device[]; warnings: string[] };
  "clide.selectDevice"(argument: { device?: string }): Device;
  "clide.selectConfiguration"(argument: { name: string }): null;
  "clide.showBuildLog"(argument: { uri: string }): string;
  "clide.showPreprocessed"(argument: { uri: string }): string;
  "clide.listRuns"(argument: { uri: string }): { runs: ListedRun[]; problems: Problem[] };
  "clide.describeRun"(argument: RunTarget & Overrides): Description;
  "clide.runKernel"(argument: RunTarget & Overrides & { keep?: boolean }): Report;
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
  assumed?: string;
}

export interface Description {
  name: string;
  source: string;
  runFile?: string;
  sizes: Field[];
  arguments: Field[];
}

export interface Problem {
  severity: string;
  message: string;
  location?: Place;
}

export interface Report {
  runs: Run[];
  problems: Problem[];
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
  uploadNs: number;
  downloadNs: number;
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
  width?: number;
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
