// The npm package, as a user gets it: packed, installed elsewhere, and imported by name.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { folder, run, write } from "./installed.js";

write("entry.js", 'export * from "excover";');
const excover = await import(pathToFileURL(join(folder, "entry.js")));

const SHIFTS = "who,cost,Mon,Tue\nAda,5,1,0\nBen,3,0,1\nCy,9,1,1\nDee,4,0,1\n";
const quiet = { onWarning() {} };
const SMALL = "a b c d\na d\nb c\na b\nc d\n";

test("the examples of the manual hold, and pass the type checker", () => {
  const files = ["README.md", "../../docs/web.md"].map((page, index) => {
    // The blocks that begin with a file's name run in the browsers' tests.
    const blocks = [...readFileSync(page, "utf8").matchAll(/^```js\n(?!\/\/ \w+\.js)(.*?)^```/gms)];
    assert.notEqual(blocks.length, 0);
    write(`example${index}.ts`, blocks.map((block) => block[1]).join("\n"));
    return `example${index}.ts`;
  });
  const types = ["--types", "node", "--typeRoots", resolve("node_modules/@types")];
  const flags = ["--strict", "--module", "nodenext", "--skipLibCheck", ...types];
  run(resolve("node_modules/.bin/tsc"), ...flags, ...files);
  for (const file of files) run(process.execPath, file.replace(".ts", ".js"));
});

test("counts agree with brute force under every way of counting", () => {
  let state = 1;
  const random = (end) => (state = (state * 48271) % 2147483647) % end;
  for (let round = 0; round < 50; round++) {
    const masks = Array.from({ length: 200 }, () => (1 << random(12)) | (1 << random(12)));
    const covers = (left, known = new Map([[0, 1n]])) => {
      if (known.has(left)) return known.get(left);
      const fitting = masks.filter((mask) => mask & left & -left && !(mask & ~left));
      const sum = fitting.reduce((sum, mask) => sum + covers(left & ~mask, known), 0n);
      return known.set(left, sum).get(left);
    };
    const line = (mask) => [..."abcdefghijkl"].filter((_, bit) => (mask >> bit) & 1).join(" ");
    const text = [4095, ...masks].map(line).join("\n");
    assert.equal(excover.count(text), covers(4095));
    if (round < 3) assert.equal(excover.count(text, { plain: true }), covers(4095));
  }
});

test("counts and costs are exact at any size", () => {
  const items = Array.from({ length: 100 }, (_, item) => `i${item}`);
  assert.equal(
    excover.count([items.join(" "), ...items, ...items, ...items].join("\n")),
    3n ** 100n,
  );
  const best = excover.best(
    "shift,cost,a\nAda,9007199254740995,1\nBen,9007199254740993,1\n",
    quiet,
  );
  assert.deepEqual([best.solution.cost, best.proven], [9007199254740993n, true]);
});

test("weights, assumptions and counts by cost agree with brute force", () => {
  let [state, solvable] = [7, 0];
  const random = (end) => (state = (state * 48271) % 2147483647) % end;
  for (let round = 0; round < 40; round++) {
    const options = Array.from({ length: 10 }, () => ({
      items: ["abc"[random(3)]],
      weights: { hours: 1 + random(8) },
      cost: random(7) - 2,
    }));
    const bounds = [
      { item: "hours", min: 9, max: 16 },
      { item: "a", min: 1, max: 2 },
    ];
    const problem = { primary: [..."abc", "hours"], bounds, options };
    const settings = { assume: round % 2 ? [0] : [], forbid: [9] };
    const costs = new Map();
    for (let mask = round % 2; mask < 512; mask += 1 + (round % 2)) {
      const sum = (of) => options.reduce((sum, it, at) => sum + ((mask >> at) & 1) * of(it), 0);
      const [a, b, c] = [..."abc"].map((item) => sum((it) => it.items[0] === item));
      const [hours, cost] = [sum((it) => it.weights.hours), sum((it) => it.cost)];
      if (a >= 1 && a <= 2 && b === 1 && c === 1 && hours >= 9 && hours <= 16)
        costs.set(cost, (costs.get(cost) ?? 0n) + 1n);
    }
    const expected = [...costs]
      .sort(([a], [b]) => a - b)
      .map(([cost, solutions]) => ({ cost: BigInt(cost), solutions }));
    assert.deepEqual(excover.countByCost(problem, settings), expected);
    assert.equal(
      excover.count(problem, settings),
      expected.reduce((sum, it) => sum + it.solutions, 0n),
    );
    assert.equal(excover.best(problem, settings).solution?.cost, expected[0]?.cost);
    solvable += expected.length > 0;
  }
  assert.ok(solvable >= 10);
});

test("options have the user's labels, and are assumed and forbidden by them", () => {
  const labels = (source, settings) =>
    excover.best(source, { ...quiet, ...settings }).solution.options.map((it) => it.label);
  assert.deepEqual(labels(SHIFTS), ["Ada", "Ben"]);
  assert.deepEqual(labels(SHIFTS, { assume: ["Dee"] }), ["Ada", "Dee"]);
  assert.deepEqual(labels(SHIFTS, { forbid: [0] }), ["Cy"]);
  assert.deepEqual(labels(SMALL, { assume: ["b a"] }), ["a b", "c d"]);
  assert.throws(() => labels(SHIFTS, { assume: ["Dea"] }), /assume: .*Dea/);
  assert.throws(() => labels(SHIFTS, { forbid: [true] }), /position or its label/);
  assert.equal(excover.solutions(SMALL, 9, { distinct: true }).length, 1);
  assert.equal(excover.compare(SMALL, { assume: [0] })[0].solutions, 1n);
});

test("a setting that would have no effect is refused", () => {
  const puzzle = { board: "3x20", pieces: "pentominoes" };
  for (const [call, name] of [
    [() => excover.count(SMALL, { asume: [0] }), "asume"],
    [() => excover.best(SMALL, { distinct: true }), "distinct"],
    [() => excover.count(SMALL, { strategy: "learning" }), "learning"],
    [() => excover.countTilings(puzzle, { heuristic: "mvr" }), "mrv"],
    [() => excover.check(SMALL, { assume: [0] }), "assume"],
    [() => excover.compare(SMALL, { heuristic: "mrv" }), "heuristic"],
    [() => excover.count(SMALL, { timeout: NaN }), "timeout"],
    [() => excover.count({ file: SMALL, from: "dlx" }), "from"],
    [() => excover.count({ tiling: puzzle, flip: false }), "flip"],
    [
      () => excover.count({ primary: ["a"], options: [{ weights: new Map([["a", 1]]) }] }),
      "weights",
    ],
    [() => excover.countTilings({ ...puzzle, no_flip: true }), "no_flip"],
    [() => excover.countTilings({ ...puzzle, distinct: true }), "distinct"],
    [() => excover.countTilings(puzzle, { assume: [0] }), "assume"],
  ])
    assert.throws(call, { name: "ExcoverError", message: new RegExp(name) });
});

test("a file is read as the command reads it, with its warnings", (context) => {
  const warn = context.mock.method(console, "warn", () => {});
  const skipping = "a | x\nx\na\n";
  assert.equal(excover.count(skipping), 1n);
  assert.match(warn.mock.calls[0].arguments[0], /line 2/);
  const heard = [];
  excover.trace(skipping, { onWarning: ({ line }) => heard.push(line) }).next();
  assert.deepEqual(
    [heard, excover.summary(skipping).warnings.length, warn.mock.callCount()],
    [[2], 1, 1],
  );

  assert.throws(() => excover.count("1 0\n0 1"), /format/);
  assert.throws(() => excover.count("who,pay,a\nAda,5,1"), /with costColumn/);
  assert.equal(excover.count({ file: "1 0\n0 1", format: "matrix" }), 1n);
  const program =
    "Minimize\n 3 p + 2 q + 4 r\nSubject To\n a: p + r = 1\n b: q + r = 1\nBinary\n p q r\nEnd\n";
  assert.equal(excover.best(program).solution.options[0].label, "r");
  const file = gzipSync(Buffer.from("who;price;a\r\nZoë;2.50;1\r\nBen;3;1\r\n", "latin1"));
  const { solution, bound } = excover.best({ file, costColumn: "price" }, quiet);
  assert.deepEqual([solution.options[0].label, solution.cost, bound], ["Zoë", "2.50", "2.50"]);
});

test("known tilings", () => {
  assert.equal(
    excover.countTilings({ board: "6x10", pieces: "pentominoes" }, { plain: true }),
    9356n,
  );
  assert.equal(
    excover.countTilings({ board: "6x6", pieces: "hexiamonds" }, { distinct: true }),
    156n,
  );
  assert.equal(excover.tilings({ board: "3x20", pieces: "pentominoes" }, 99).length, 8);
  assert.equal(excover.whyNoTiling({ board: "4x5", pieces: "tetrominoes" }).weights.length, 20);
});

test("true candidates agree with the list of all 4x4 Sudokus", () => {
  const cells = [...Array(16).keys()];
  const houses = (at) => [at >> 2, at & 3, at & 10];
  const sees = (a, b) => houses(a).some((house, kind) => house === houses(b)[kind]);
  const longer = (grid) =>
    [1, 2, 3, 4]
      .filter((digit) => !grid.some((it, at) => it === digit && sees(at, grid.length)))
      .map((digit) => [...grid, digit]);
  const grids = cells.reduce((grids) => grids.flatMap(longer), [[]]);
  assert.equal(grids.length, 288);

  // The last two have no solution, and only the last has givens that clash.
  for (const text of [
    "................",
    "1.....2..3......",
    "1234341221434321",
    "12....3.......4.",
    "11..............",
  ]) {
    const fits = (grid) => cells.every((at) => text[at] === "." || Number(text[at]) === grid[at]);
    const solutions = grids.filter(fits);
    const digits = (at) => [...new Set(solutions.map((grid) => grid[at]))].sort();
    const expected = solutions.length > 0 ? cells.map(digits) : null;
    assert.deepEqual(excover.trueCandidates(text), expected, text);
  }
  assert.throws(() => excover.trueCandidates("12345"), excover.ExcoverError);
});

test("a trace undoes all that it does", () => {
  const steps = [...excover.trace(SMALL)].map(({ step }) => step);
  const number = (kind) => steps.filter((step) => step === kind).length;
  assert.deepEqual([number("solution"), number("take"), number("undo")], [2, 4, 4]);
});

test("bad input, a limit and a listener's exception are thrown, and the module lives on", () => {
  const endless = { tiling: { board: "10x12", pieces: "pentominoes", copies: "2" } };
  assert.throws(() => excover.count("a b\na\nc\n"), { name: "ExcoverError", line: 3 });
  assert.throws(() => excover.count(SMALL, { heuristic: "best" }), /mrv/);
  assert.throws(() => excover.count(SMALL, { timeout: -1 }), /timeout/);
  assert.throws(() => excover.count(endless, { timeout: 0.05 }), excover.ExcoverError);
  const onProgress = () => assert.fail("heard");
  assert.throws(() => excover.compare(SMALL, { onProgress }), /heard/);
  assert.equal(excover.count(SMALL), 2n);
});
