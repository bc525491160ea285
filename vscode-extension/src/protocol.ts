// Generated from the server's records by ExtensionTypesTest, which says how to renew it.

export interface Arithmetic extends Rate {
  operations: number;
  counted: "stated" | "buffers" | "simulator";
}

export interface Assumed {
  key: string;
  value: string;
  reason: string;
}

export interface Bandwidth extends Rate {
  bytes: number;
  counted: "stated" | "buffers" | "simulator";
}

export interface Bottleneck {
  bound: "memory" | "arithmetic" | "too-little-work";
  nearPeak: boolean;
  bandwidthShare: number;
  arithmeticShare: number;
}

export interface Build {
  file: string;
  device?: string;
  deviceId?: string;
  configuration?: string;
  program?: string;
  status: "passed" | "failed" | "crashed" | "timed-out" | "skipped";
  log: string;
  buildNs: number;
}

export interface ColouredRanges {
  colour: "keyword" | "control" | "type" | "function" | "variable" | "number" | "comment" | "punctuation";
  ranges: Range[];
}

export interface Column {
  device: string;
  deviceId: string;
  status: "passed" | "failed" | "crashed" | "timed-out" | "skipped";
  medianNs?: number;
  outputs: Record<string, Difference>;
}

export interface Command {
  name: string;
  kind: string;
  repetition: number;
  queuedNs?: number;
  submittedNs?: number;
  startNs?: number;
  endNs?: number;
}

export interface Compared extends Runs {
  comparisons: Comparison[];
}

export interface Comparison {
  run: string;
  base?: string;
  devices: Column[];
}

export interface Compiled {
  kernel: string;
  localBytes: number;
  privateBytes: number;
  maxWorkGroupSize: number;
  preferredWorkGroupMultiple: number;
  registers?: number;
  spillStoreBytes?: number;
  spillLoadBytes?: number;
  remarks: string[];
}

export interface CoveredCondition {
  line: number;
  ordinal: number;
  whenTrue: number;
  whenFalse: number;
}

export interface CoveredFile extends FileCoverage {
  uri: string;
}

export interface CoveredFunction {
  name: string;
  line: number;
  count: number;
}

export interface CoveredLine {
  line: number;
  count: number;
}

export interface DebugDescription {
  options: string[];
  configuration?: string;
  programs: string[];
  device?: string;
  sources: string[];
}

export interface Device {
  index: number;
  deviceId: string;
  name: string;
  platform: string;
  type: string;
  selected: boolean;
  host?: string;
  vendor: string;
  version: string;
  driverVersion: string;
  computeUnits: number;
  globalMemoryBytes: number;
  localMemoryBytes: number;
  maxWorkGroupSize: number;
  extensions: string[];
  properties?: PropertyRow[];
}

export interface DeviceReport {
  devices: Device[];
  warnings: string[];
}

export interface Diagnostic extends ReportRange {
  severity: "error" | "warning" | "info" | "hint";
  code: string;
  message: string;
  sources: string[];
  devices: string[];
  deviceIds: string[];
  configurations: string[];
  programs: string[];
  only?: string;
  notes: Note[];
  fixes: Fix[];
}

export interface DidBuild {
  uri: string;
  version: number;
  status: "passed" | "failed" | "crashed" | "timed-out" | "skipped";
  buildNs: number;
}

export interface DidLaunch extends KeptData {
  target: RunTarget;
  printf: string;
}

export interface DidRank {
  target: RunTarget;
  tried: number;
  size: number;
  variants: Variant[];
}

export type Difference = Incomparable | Distance;

export interface Distance {
  lanes: number;
  differing: number;
  notFinite: number;
  maxUlps: number;
  meanUlps: number;
  maxError: number;
  farthest?: Farthest;
}

export interface DocumentStatus {
  uri: string;
  openCl: boolean;
  project?: string;
  configuration?: string;
  configurations: string[];
}

export interface Edit extends ReportRange {
  text: string;
}

export interface EmbeddedCode {
  uri: string;
  version: number;
  programs: Range[];
  colours: ColouredRanges[];
}

export interface Envelope {
  min: (number | null)[];
  max: (number | null)[];
}

export interface Expectation {
  passed: boolean;
  mismatches: number;
  tolerance: Tolerance;
  first?: WrongLane;
  worst?: WrongLane;
  pattern?: Pattern;
}

export interface Failure {
  status: number;
  message: string;
}

export interface Farthest {
  lane: number;
  value: string;
  base: string;
}

export interface Field {
  name: string;
  type: string;
  kind: "integer" | "real" | "buffer" | "image" | "local" | "other";
  value: string;
  assumed?: string;
}

export interface FileCoverage {
  file: string;
  functions: CoveredFunction[];
  lines: CoveredLine[];
  conditions: CoveredCondition[];
}

export interface Fix {
  title: string;
  edits: Edit[];
}

export interface GlobalTraffic {
  requests: number;
  sectors: number;
}

export interface Histogram {
  start: number;
  width: number;
  counts: number[];
  nonFinite: number;
  origin?: string;
}

export interface InactiveRegions {
  uri: string;
  ranges: Range[];
}

export interface Incomparable {
  incomparable: string;
}

export interface KeptData {
  outputs: Record<string, KeptOutput>;
  inputs: Record<string, KeptInput>;
}

export interface KeptInput extends ReadHandle {
  type: string;
  length: number;
  picture: boolean;
}

export interface KeptOutput extends Output, ReadHandle {
}

export interface LaunchList {
  launches: SavedLaunch[];
}

export interface Listed {
  name: string;
  range: Range;
  target: RunTarget;
}

export interface LocalTraffic {
  requests: number;
  passes: number;
}

export interface Location {
  uri: string;
  range: Range;
}

export interface Mark {
  meaning: string;
  color: string;
}

export interface Mismatch {
  index: number;
  lane: number;
  expected: string;
}

export interface Note extends ReportRange {
  message: string;
}

export interface Output {
  type: string;
  length: number;
  size: number[];
  order?: string;
  lanes: number;
  min?: number | string;
  max?: number | string;
  mean?: number | string;
  nans: number;
  unchanged: number;
  unwritten?: number;
  unwrittenRegion?: Region;
  expectation?: Expectation;
  truncated: boolean;
  values: unknown[];
}

export interface Pattern {
  text: string;
  region: Region;
  lanes: string[];
  value?: number | string;
  unchanged: boolean;
  shift?: number[];
  transposed: boolean;
}

export interface PictureFit {
  message: string;
  global?: string;
  numbers: Record<string, number>;
  sizes: Record<string, number[]>;
}

export interface PlotSeries {
  step: number;
  actual: Envelope;
  expected?: Envelope;
}

export interface Position {
  line: number;
  character: number;
}

export interface Problem {
  severity: "error" | "warning" | "info" | "hint";
  message: string;
  location?: Location;
}

export interface Profile {
  lines: ProfiledLine[];
  verdict?: ProfileVerdict;
  advice: ProfileAdvice[];
  model: "gpu" | "cpu";
  subGroup: number;
  groups: number;
  totalGroups: number;
}

export interface ProfileAdvice {
  file: string;
  line: number;
  kind: "uncoalesced-access" | "strided-loop" | "bank-conflict" | "atomic-contention" | "idle-lanes" | "small-work-group" | "small-power" | "double-arithmetic";
  message: string;
  gain: number;
}

export interface ProfileLine {
  line: number;
  executions: number;
  operations: number;
  activeShare: number;
  costShare: number;
  globalLoads: GlobalTraffic;
  globalStores: GlobalTraffic;
  localLoads: LocalTraffic;
  localStores: LocalTraffic;
}

export interface ProfileVerdict extends Bottleneck {
  message: string;
}

export interface ProfiledLine extends ProfileLine {
  file: string;
  text: string;
}

export interface PropertyRow {
  group: string;
  name: string;
  label: string;
  value: string;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Rate {
  perSecond: number;
  peakPerSecond?: number;
  share?: number;
}

export interface ReadHandle {
  data: string;
  laneNames: string[];
  width?: number;
}

export interface Region {
  text: string;
  elements: number;
  size: number[];
  from: number[];
  to: number[];
  step: number[];
  filled: boolean;
  edge: number;
}

export interface Report {
  diagnostics: Diagnostic[];
  builds: Build[];
  errors: Failure[];
}

export interface ReportRange {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Run {
  name: string;
  file: string;
  line: number;
  kernel?: string;
  device: string;
  deviceId: string;
  configuration?: string;
  status: "passed" | "failed" | "crashed" | "timed-out" | "skipped";
  message?: string;
  global?: number[];
  local?: number[];
  offset?: number[];
  assumed: Assumed[];
  printf: string;
  timing?: RunTiming;
  sanitized?: Sanitized;
  compiled: Compiled[];
  timeline?: Timeline;
  outputs: Record<string, KeptOutput>;
  saved: string[];
  notes: string[];
}

export interface RunCoverage {
  files: CoveredFile[];
  gaps: string[];
}

export interface RunDescription extends RunForm {
  sources: string[];
  runFile?: string;
  dataFiles: string[];
  settings: string;
  fit?: PictureFit;
}

export interface RunForm {
  name: string;
  sizes: Field[];
  arguments: Field[];
}

export interface RunList {
  runs: Listed[];
  problems: Problem[];
}

export interface RunProfile extends Profile {
  run: string;
  deviceId: string;
  uris: Record<string, string>;
}

export interface RunReply extends Compared {
  inputs: Record<string, KeptInput>;
  problems: Problem[];
  profiles?: RunProfile[];
  coverage?: RunCoverage;
}

export interface RunTarget {
  uri: string;
  kernel?: string;
  run?: string;
}

export interface RunTiming extends Timing {
  previousNs?: number;
  bandwidth?: Bandwidth;
  arithmetic?: Arithmetic;
}

export interface Runs extends Report {
  runs: Run[];
}

export interface Sanitized {
  groups: number;
  totalGroups: number;
  reason?: string;
}

export interface SavedLaunch {
  uri: string;
  run: string;
  step?: string;
}

export interface ShownProgram {
  uri: string;
  program?: string;
  programs: string[];
}

export interface Status {
  device?: Device;
  configuration?: string;
  configurations: string[];
}

export interface Tile {
  png: string;
  min: number;
  max: number;
  ramp: string[];
  marks: Mark[];
}

export interface Timeline {
  clock: string;
  total: number;
  commands: Command[];
}

export interface Timing {
  medianNs: number;
  minNs: number;
  spreadNs: number;
  samples: number;
  warm: boolean;
  uploadNs: number;
  downloadNs: number;
}

export interface Tolerance {
  abs: number;
  rel: number;
  ulp: number;
}

export interface Tune extends Report {
  tunings: Tuning[];
}

export interface TuneReply extends Tune {
  problems: Problem[];
  target: RunTarget;
}

export interface Tuning {
  run: string;
  file: string;
  device: string;
  deviceId: string;
  size: number;
  ending: "complete" | "budget" | "interrupted" | "abandoned";
  elapsedNs: number;
  reference?: number;
  best?: Variant;
  variants: Variant[];
  notes: string[];
}

export interface ValuePage {
  rows: string[][];
  mismatches: Mismatch[];
}

export interface Variant {
  define: Record<string, number | string>;
  local?: number[];
  status: "passed" | "wrong" | "crashed" | "timed-out" | "not-built" | "skipped";
  message?: string;
  order: number;
  medianNs?: number;
  minNs?: number;
  spreadNs?: number;
  samples: number;
  trials: number;
  compiled: Compiled[];
}

export interface WrongLane {
  lane: number;
  at: string;
  coordinates: number[];
  actual?: number | string;
  expected?: number | string;
  error?: number | string;
  ulps?: number | string;
}
