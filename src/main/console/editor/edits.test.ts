import { addFlow, addItem, patch, remove, swapWithNext } from "./edits.ts";
import { parse, read, render, valueOf } from "./value.ts";

declare const Deno: { test(name: string, body: () => void): void };

function expect(name: string, edit: () => string, wanted: string) {
  Deno.test(name, () => {
    const edited = edit();
    if (edited !== wanted) throw new Error(`wanted\n${wanted}\nbut got\n${edited}`);
    const [error] = parse(edited).errors;
    if (error) throw error;
  });
}

const ROUTE = `# People
from: {csv: 'in.csv'}   # daily
steps:
  # Twice is once.
  - dedup: [name,  phone]

  #- limit: 5
  - map:
      column: sex  # as typed
      values: {M: "0", F: "1"}
to:
  csv: out.csv
`;

const but = (old: string, next: string) => ROUTE.replace(old, next);
const step = (index: number, yaml: string) => () => patch(ROUTE, ["steps", index], read(yaml));

expect("an equal value changes nothing", step(0, "dedup: [name, phone]"), ROUTE);
expect("a scalar keeps its comment", step(1, "map: {column: gender, values: {M: 0, F: 1}}"), but("sex", "gender"));
expect("a key is renamed in place", step(1, "map: {column: sex, values: {Male: 0, F: 1}}"), but("{M:", "{Male:"));
expect("a list grows", step(0, "dedup: [name, phone, city]"), but("phone]", "phone, city]"));
expect("a list loses its first", step(0, "dedup: [phone]"), but("name,  ", ""));
expect(
  "a shorthand is spelt out",
  step(0, "dedup: {by: [name], keep: last}"),
  but("[name,  phone]", "{by: [name], keep: last}"),
);
expect(
  "a block gains an option",
  step(1, "map: {column: sex, values: {M: 0, F: 1}, into: code}"),
  but('"1"}\n', '"1"}\n      into: code\n'),
);
expect("a block loses an option", step(1, "map: {column: sex}"), but('      values: {M: "0", F: "1"}\n', ""));
expect(
  "brackets gain an option",
  () => patch(ROUTE, ["from"], read("{csv: in.csv, skip: 2}")),
  but("'in.csv'", "'in.csv', skip: 2"),
);
expect(
  "a step is added after another",
  () => addItem(ROUTE, ["steps"], 1, "limit: 9"),
  but("phone]\n", "phone]\n  - limit: 9\n"),
);
expect(
  "a first step goes above the comment",
  () => addItem(ROUTE, ["steps"], 0, "limit: 9"),
  but("steps:\n", "steps:\n  - limit: 9\n"),
);
expect("a removed step leaves other lines", () => remove(ROUTE, ["steps", 0]), but("  - dedup: [name,  phone]\n", ""));
expect(
  "a lone target becomes a list",
  () => addItem(ROUTE, ["to"], 1, "{json: a.json}"),
  but("  csv: out.csv", "  - csv: out.csv\n  - {json: a.json}"),
);
expect(
  "steps swap with their comments",
  () => swapWithNext("steps:\n- a: 1 # one\n# two\n- b:\n    c: 2", ["steps"], 0),
  "steps:\n# two\n- b:\n    c: 2\n- a: 1 # one",
);
expect(
  "steps in brackets swap",
  () => swapWithNext("steps: [{a: 1}, {b: 2}]", ["steps"], 0),
  "steps: [{b: 2}, {a: 1}]",
);
expect(
  "absent steps follow the source",
  () => addItem("from: {csv: a}\nto: {csv: b}\n", ["steps"], 0, "dedup: all"),
  "from: {csv: a}\nsteps:\n  - dedup: all\nto: {csv: b}\n",
);
expect(
  "empty steps keep their comments",
  () => addItem("steps:\n  #- a: 1\nto: x\n", ["steps"], 0, "b: 2"),
  "steps:\n  - b: 2\n  #- a: 1\nto: x\n",
);
expect(
  "the last step takes its key along",
  () => remove("from: a\nsteps:\n  # why\n  - b: 2\nto: c\n", ["steps", 0]),
  "from: a\n  # why\nto: c\n",
);
expect("an entry after a dash is removed", () => remove("- name: x\n  limit: 1\n", [0, "name"]), "- limit: 1\n");
expect(
  "an entry over several lines is removed",
  () => remove("a: {\n  b: 1, # one\n  c: 2\n}", ["a", "c"]),
  "a: {\n  b: 1, # one\n  \n}",
);
expect(
  "a block of text stays one",
  () => patch("query: |\n  select 1\n  from t\ndb: x\n", ["query"], "select 2\nfrom t\n"),
  "query: |\n  select 2\n  from t\ndb: x\n",
);
expect(
  "a branch makes flows",
  () => addFlow("params: {}\n# in\nfrom: a\non-error: fail\nto: b\n", "rest-rows", "rest"),
  "params: {}\nflows:\n  main:\n    # in\n    from: a\n    to: b\n  rest-rows:\n    from: {stream: rest}\non-error: fail\n",
);

for (
  const text of [
    "",
    " a",
    "a: b",
    "a #b",
    "null",
    "007",
    "*",
    "-",
    "- a",
    "a, b",
    "${x}",
    ":p",
    "a\nb",
    `"it's"\\`,
    "名 字",
    "?",
  ]
) {
  for (const inBrackets of [true, false]) {
    Deno.test(`${JSON.stringify(text)} is read as it was written, ${inBrackets ? "in" : "out of"} brackets`, () => {
      const document = parse(inBrackets ? `[${render(text)}]` : `- ${render(text, false)}`);
      const found = JSON.stringify(valueOf(document.contents, document));
      if (document.errors.length > 0 || found !== JSON.stringify([text])) throw new Error(`got ${found}`);
    });
  }
}
