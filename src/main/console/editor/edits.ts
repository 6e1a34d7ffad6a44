/**
 * Edits of a route's text. Each replaces only the characters concerned, so that comments, quotes and layout stay, and
 * a diff shows just what was meant.
 */
import {
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { keyOf, type Mapping, parse, read, render, renderKey, type Value, valueOf } from "./value.ts";

export type Path = (string | number)[];

type Collection = YAMLMap | YAMLSeq;
type Span = [from: number, to: number];

interface Found {
  node?: Node;
  parent?: Collection;
  /** The entry whose value the node is. */
  pair?: Pair;
  value: Value;
}

function find(text: string, path: Path): Found {
  const document = parse(text);
  let node: unknown = document.contents;
  let parent: Collection | undefined;
  let pair: Pair | undefined;
  for (const step of path) {
    parent = isCollection(node) ? node : undefined;
    pair = isMap(parent) ? parent.items.find((item) => keyOf(item.key) === step) : undefined;
    node = isSeq(parent) ? parent.items[Number(step)] : pair?.value;
  }
  return { node: isNode(node) ? node : undefined, parent, pair, value: valueOf(node, document) };
}

const splice = (text: string, [from, to]: Span, insert: string) => text.slice(0, from) + insert + text.slice(to);
const insert = (text: string, at: number, added: string) => splice(text, [at, at], added);
const lineStart = (text: string, at: number) => at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1;
const lineEnd = (text: string, at: number) => (text + "\n").indexOf("\n", at);
const indentOf = (text: string, at: number) => " ".repeat(at - lineStart(text, at));

function startOf(item: unknown): number {
  const node = isPair(item) ? item.key : item;
  return isNode(node) ? node.range?.[0] ?? 0 : 0;
}

/** Where the last character of a node or an entry ends, before any comment or line break. */
function endOf(text: string, item: unknown): number {
  if (isPair(item)) {
    const written = isNode(item.value) && item.value.range?.[0] !== item.value.range?.[1];
    const key = endOf(text, item.key);
    return written ? endOf(text, item.value) : key + (/^\s*:/.exec(text.slice(key))?.[0].length ?? 0);
  }
  if (isCollection(item) && !item.flow) return endOf(text, item.items.at(-1));
  return isNode(item) ? text.slice(0, item.range?.[1]).trimEnd().length : 0;
}

export function spanOf(text: string, node: unknown): Span {
  return [startOf(node), endOf(text, node)];
}

const dashOf = (text: string, item: unknown) => text.lastIndexOf("-", startOf(item) - 1);

/** Where the comment that stands right above a line begins. A step that is commented out is no part of it. */
function commentsAbove(text: string, at: number): number {
  const start = lineStart(text, at);
  const above = lineStart(text, Math.max(0, start - 1));
  return start > 0 && /^\s*#(?!\s*- )/.test(text.slice(above, start)) ? commentsAbove(text, above) : start;
}

/** The lines of a list's item, with its comments. */
function linesOf(text: string, item: unknown): Span {
  return [commentsAbove(text, dashOf(text, item)), lineEnd(text, endOf(text, item))];
}

/** Makes the value at a path, which must be there, into another. */
export function patch(text: string, path: Path, next: Value): string {
  const found = find(text, path);
  const { node, value } = found;
  if (render(value) === render(next)) return text;
  if (isMap(node) && value instanceof Map && next instanceof Map && value.size > 0 && next.size > 0) {
    return patchMapping(text, path, value, next);
  }
  if (isSeq(node) && Array.isArray(value) && Array.isArray(next) && value.length > 0 && next.length > 0) {
    return patchList(text, path, value, next);
  }
  if (isScalar(node) && node.type === "BLOCK_LITERAL" && typeof next === "string" && /^\S[^\r]*$/.test(next)) {
    const indent = /\n+( *)/.exec(text.slice(startOf(node)))?.[1] ?? "";
    return replace(
      text,
      found,
      `${next.endsWith("\n") ? "|" : "|-"}\n${next.replace(/\n+$/, "").replace(/^(?=.)/gm, indent)}`,
    );
  }
  return replace(text, found, render(next, found.parent?.flow ?? false));
}

function replace(text: string, { node, pair }: Found, yaml: string): string {
  return pair
    ? splice(text, [endOf(text, pair.key), endOf(text, pair)], `: ${yaml}`)
    : splice(text, spanOf(text, node), yaml);
}

function patchMapping(original: string, path: Path, old: Mapping, next: Mapping): string {
  let text = original;
  const keys = [...old.keys()];
  [...next].forEach(([key, value], index) => {
    const before = keys[index];
    if (!old.has(key) && before !== undefined && !next.has(before)) {
      text = splice(text, spanOf(text, find(text, [...path, before]).pair?.key), renderKey(key));
      keys[index] = key;
    }
    const { pair, parent } = find(text, [...path, key]);
    if (pair) text = patch(text, [...path, key], value);
    else if (parent) text = addEntry(text, parent, `${renderKey(key)}: ${render(value, parent.flow ?? false)}`);
  });
  return keys.filter((key) => !next.has(key)).reduce((rest, key) => remove(rest, [...path, key]), text);
}

function patchList(text: string, path: Path, old: Value[], next: Value[]): string {
  if (next.length < old.length) {
    const gone = old.findIndex((item, index) => index >= next.length || render(item) !== render(next[index] ?? null));
    return patch(remove(text, [...path, gone]), path, next);
  }
  return next.reduce<string>(
    (edited, item, index) =>
      index < old.length ? patch(edited, [...path, index], item) : addItem(edited, path, index, render(item)),
    text,
  );
}

function addEntry(text: string, mapping: Collection, entry: string): string {
  const end = endOf(text, mapping.items.at(-1));
  return mapping.flow
    ? insert(text, end, `, ${entry}`)
    : insert(text, lineEnd(text, end), `\n${indentOf(text, startOf(mapping.items[0]))}${entry}`);
}

/** Removes an entry or an item. Comments on other lines stay. */
export function remove(text: string, path: Path): string {
  const { node, parent, pair } = find(text, path);
  if (!parent) return text;
  const items: unknown[] = parent.items;
  const index = items.indexOf(pair ?? node);
  const [item, before, after] = [items[index], items[index - 1], items[index + 1]];
  if (!before && !after && (parent.flow || pair)) return patch(text, path.slice(0, -1), pair ? new Map() : []);
  const start = parent.flow || pair ? startOf(item) : dashOf(text, item);
  const sharesLine = text.slice(lineStart(text, start), start).trim() !== "";
  if (parent.flow && before && (sharesLine || !after)) {
    const comma = text.indexOf(",", endOf(text, before));
    return text.slice(comma, start).includes("#")
      ? splice(text, spanOf(text, item), "")
      : splice(text, [endOf(text, before), endOf(text, item)], "");
  }
  if (parent.flow || (sharesLine && pair)) return splice(text, [start, startOf(after)], "");
  const shorter = splice(text, [lineStart(text, start), lineEnd(text, endOf(text, item)) + 1], "");
  return before || after ? shorter : remove(shorter, path.slice(0, -1));
}

/** Adds an item, given as YAML, to a list that may be absent, empty, or a lone value. */
export function addItem(text: string, path: Path, index: number, yaml: string): string {
  const found = find(text, path);
  const { node, parent, pair, value } = found;
  const braced = /^[\w-]+: /.test(yaml) ? render(read(yaml)) : yaml;
  if (isSeq(node) && node.items.length > 0) {
    const [first, before] = [node.items[0], node.items[index - 1]];
    if (node.flow) {
      return before ? insert(text, endOf(text, before), `, ${braced}`) : insert(text, startOf(first), `${braced}, `);
    }
    const line = `${indentOf(text, dashOf(text, first))}- ${yaml}`;
    return before
      ? insert(text, linesOf(text, before)[1], `\n${line}`)
      : insert(text, linesOf(text, first)[0], `${line}\n`);
  }
  if (!isMap(parent)) return text;
  const lone = node && value !== null && !Array.isArray(value) ? text.slice(...spanOf(text, node)) : undefined;
  if (parent.flow) {
    const list = `[${(lone === undefined ? [braced] : index > 0 ? [lone, braced] : [braced, lone]).join(", ")}]`;
    return pair ? replace(text, found, list) : addEntry(text, parent, `${path.at(-1)}: ${list}`);
  }
  const indent = indentOf(text, startOf(parent.items[0]));
  const item = `\n${indent}  - `;
  if (!pair) {
    const source = parent.items.find((entry) => keyOf(entry.key) === "from");
    const entry = path.at(-1) === "to" ? `to: ${braced}` : `${path.at(-1)}:${item}${yaml}`;
    return path.at(-1) === "steps" && source
      ? insert(text, lineEnd(text, endOf(text, source)), `\n${indent}${entry}`)
      : addEntry(text, parent, entry);
  }
  const emptied: Span = [endOf(text, pair.key), endOf(text, pair)];
  if (lone === undefined) {
    const bare = splice(text, emptied, ":");
    return insert(bare, lineEnd(bare, emptied[0]), item + yaml);
  }
  const inner = isCollection(node) && !node.flow ? indentOf(text, startOf(node)) : indent;
  const listed = splice(text, emptied, `:${item}${lone.replaceAll(`\n${inner}`, `\n${indent}    `)}`);
  return addItem(listed, path, index, yaml);
}

/** Swaps a list's item with the next one. Each takes its comments along. */
export function swapWithNext(text: string, path: Path, index: number): string {
  const { node } = find(text, path);
  if (!isSeq(node)) return text;
  const span = (item: unknown) => node.flow ? spanOf(text, item) : linesOf(text, item);
  const [first, second] = [span(node.items[index]), span(node.items[index + 1])];
  return splice(splice(text, second, text.slice(...first)), first, text.slice(...second));
}

/** Adds a flow that reads a stream. A route without flows first has its own stages moved into one, named main. */
export function addFlow(original: string, name: string, stream: string): string {
  const text = find(original, ["flows"]).pair ? original : withFlows(original);
  const { node } = find(text, ["flows"]);
  if (!isMap(node)) return original;
  const from = `from: {stream: ${render(stream)}}`;
  const indent = indentOf(text, startOf(node.items[0]));
  return addEntry(text, node, `${renderKey(name)}:${node.flow ? ` {${from}}` : `\n${indent}  ${from}`}`);
}

function withFlows(text: string): string {
  const { node } = find(text, []);
  if (!isMap(node) || node.flow) return text;
  const spans = node.items.filter((pair) => ["from", "steps", "to"].includes(keyOf(pair.key)))
    .map((pair): Span => [commentsAbove(text, startOf(pair)), lineEnd(text, endOf(text, pair)) + 1]);
  const moved = spans.map((span) => text.slice(...span).trimEnd().replace(/^(?=.)/gm, "    ")).join("\n");
  return spans.reduceRight(
    (rest, span, index) => splice(rest, span, index === 0 ? `flows:\n  main:\n${moved}\n` : ""),
    text,
  );
}
