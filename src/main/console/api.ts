/** The JSON API, as docs/console.md describes it. */

export type Status = "done" | "skipped" | "failed" | "running";

export interface RouteEntry {
  path: string;
  kind: "route" | "job" | "camel";
  description: string | null;
  trigger: { kind: "manual" | "watch" | "every" | "cron"; value?: string };
  paused: boolean;
  next: string | null;
  problem: string | null;
  parameters: string[];
  recent: { id: string; status: Status; started: string; millis: number; rows: number; rejected: number }[];
  running: { rows: number; readBytes: number; expectedBytes: number } | null;
}

export interface Project {
  project: string;
  folder: string;
  timezone: string;
  routes: RouteEntry[];
}

export interface StepCounts {
  flow: string;
  name: string;
  in: number;
  added: number;
  out: number;
  dropped: number;
  rejected: number;
  millis: number;
}

export interface Run {
  id: string;
  route: string;
  file: string | null;
  started: string;
  millis: number;
  status: Exclude<Status, "running">;
  error: string | null;
  steps: StepCounts[];
  messages: string[];
  published: string[];
  rejects: string | null;
}

export interface RouteText {
  path: string;
  text: string;
  version: string | null;
  readOnly: boolean;
}

export interface ColumnProfile {
  name: string;
  type: string;
  missing: number;
  distinct: number;
  exact: boolean;
  least: string | null;
  greatest: string | null;
  commonest: { value: string; count: number }[];
  histogram: { from: string; to: string; count: number }[];
}

export interface Fix {
  column: string | null;
  finding: string;
  step: string;
  safe: boolean;
}

export interface Profile {
  rows: number;
  duplicates: number;
  columns: ColumnProfile[];
  fixes: Fix[];
}

export type RowState = "kept" | "changed" | "dropped" | "added";

export interface Row {
  line: number;
  state: RowState;
  cells: (string | null)[];
  was?: Record<number, string | null>;
}

export interface Spot {
  flow: string;
  part: string;
  index: number;
}

export interface StageView {
  at: Spot;
  name: string;
  columns: string[];
  out: number;
  dropped: number;
  rejected: number;
  needsAllRows: boolean;
}

export interface Table {
  count: number;
  rows: Row[];
  profile: Profile;
}

export interface Remark {
  line: number;
  message: string;
}

export interface Preview {
  problems: Remark[];
  messages: string[];
  stages: StageView[];
  sample: number | null;
  before: Table | null;
  after: Table | null;
  changes: { rows: Row[]; touched: Row[]; counts: Partial<Record<RowState, number>> } | null;
}

export type Input =
  | { type: "text" | "yaml" | "expression" | "column" | "columns" | "sortKey" | "stream" | "connection" | "source" }
  | { type: "file" | "pairs" | "theirColumn" }
  | { type: "choice"; choices: string[] }
  | { type: "list"; item: Input }
  | { type: "map"; key: Input; item: Input }
  | { type: "record"; fields: Field[] };

export interface Field {
  name: string;
  doc: string;
  required: boolean;
  fallback: string | null;
  shorthand: boolean;
  whole: boolean;
  input: Input;
}

export interface Form {
  name: string;
  summary: string;
  example: string;
  readsFiles: boolean;
  fields: Field[];
}

export type Noun = "source" | "step" | "target" | "task";

export type Kinds = Record<Noun, Form[]> & Record<"route" | "job" | "beside", Field[]>;

export class Refused extends Error {
  constructor(readonly status: number, message: string) {
    super(message);
  }
}

const token = new URLSearchParams(location.search).get("token") ?? "";

type Query = Record<string, string>;

async function request<T>(path: string, query: Query, init: RequestInit): Promise<T> {
  const response = await fetch(`api/${path}?${new URLSearchParams(query)}`, {
    ...init,
    headers: { Authorization: `Bearer ${token}` },
  });
  const body = await response.json();
  if (!response.ok) throw new Refused(response.status, body.error);
  return body;
}

export function get<T>(path: string, query: Query = {}, signal?: AbortSignal): Promise<T> {
  return request(path, query, { signal });
}

export function post<T>(path: string, body: object, signal?: AbortSignal): Promise<T> {
  return request(path, {}, { method: "POST", body: JSON.stringify(body), signal });
}

export function save(route: RouteText): Promise<RouteText> {
  return request("route", {}, { method: "PUT", body: JSON.stringify(route) });
}

export function upload(file: File): Promise<{ path: string }> {
  return request("files", { name: file.name }, { method: "PUT", body: file });
}

/** Starts a run, or a retry, and waits for its end. */
export async function launch(path: string, body: object): Promise<Run> {
  let state = await post<Run | { id: string; status: "running" }>(path, body);
  while (state.status === "running") state = await get(`runs/${state.id}`, { wait: "20" });
  return state;
}

export function downloadAddress(run: Run, path: string): string {
  return `api/runs/${run.id}/file?${new URLSearchParams({ path, token })}`;
}
