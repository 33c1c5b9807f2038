// What can be asked of any problem.
import { call, entering, hearing, stringify, withWarnings } from "./native-call.js";
import { Trace } from "./native.js";
import { BASIC, GIVENS, nativeSettings, nativeSource, SEARCH } from "./requests.js";
import type {
  BasicSettings,
  Best,
  BestSettings,
  CompareSettings,
  Comparison,
  CostCount,
} from "./types.js";
import type { Distinct, Matrix, Proven, Report, Run, Settings, Solution } from "./types.js";
import type { Source, Step, Summary } from "./types.js";

const STEPS_AT_ONCE = 64;
const DISTINCT = [...SEARCH, "distinct"];
const COMPARE = [...BASIC, ...GIVENS, "find", "seed", "seeds"];

function query(
  name: string,
  source: Source,
  settings: BasicSettings,
  known: string[],
  details?: object,
): unknown {
  const problem = {
    source: nativeSource(source),
    query: details ? { [name]: details } : name,
    settings: nativeSettings(name, settings, known),
  };
  return call({ problem }, settings);
}

/** The names that the setting `heuristic` takes. */
export function heuristics(): string[] {
  return call("heuristics") as string[];
}

/** Reads a problem, and tells its size and the reader's warnings. */
export function summary(source: Source): Summary {
  return withWarnings({
    problem: { source: nativeSource(source), query: "summary", settings: {} },
  }) as Summary;
}

/** The items and options, for drawing a trace. */
export function matrix(source: Source, settings: Pick<BasicSettings, "onWarning"> = {}): Matrix {
  return query("matrix", source, settings, ["onWarning"]) as Matrix;
}

/** The first `limit` solutions. */
export function solutions(
  source: Source,
  limit: number,
  settings: Settings & Distinct = {},
): Solution[] {
  const details = { limit, distinct: settings.distinct ?? false };
  return query("solve", source, settings, DISTINCT, details) as Solution[];
}

/** A solution, or `null` if there is none. */
export function solve(source: Source, settings?: Settings): Solution | null {
  return solutions(source, 1, settings)[0] ?? null;
}

export function count(source: Source, settings: Settings & Distinct = {}): bigint {
  const details = { distinct: settings.distinct ?? false };
  return BigInt(query("count", source, settings, DISTINCT, details) as string);
}

/** The number of solutions at each total cost, the cheapest first. */
export function countByCost(source: Source, settings: Settings = {}): CostCount[] {
  return query("countByCost", source, settings, SEARCH) as CostCount[];
}

/** The cheapest solution. At the timeout, it is the best so far. */
export function best(source: Source, settings: BestSettings = {}): Best {
  return query("best", source, settings, [...SEARCH, "gap"]) as Best;
}

/** The cheapest solution, or that there is none, with a proof that the program VeriPB checks. */
export function prove(source: Source, settings: Settings = {}): Proven {
  return query("prove", source, settings, SEARCH) as Proven;
}

/** Whether there is a solution, and if not, why. */
export function check(source: Source, settings: BasicSettings = {}): Report {
  return query("check", source, settings, BASIC) as Report;
}

/** Has each heuristic count the solutions, and tells whether one is clearly the best. */
export function comparison(source: Source, settings: CompareSettings = {}): Comparison {
  const details = { find: settings.find ?? false, seeds: settings.seeds ?? 1 };
  return query("compare", source, settings, COMPARE, details) as Comparison;
}

/** The runs of a `comparison`. */
export function compare(source: Source, settings?: CompareSettings): Run[] {
  return comparison(source, settings).runs;
}

/** The steps of a depth-first search through all solutions. */
export function* trace(source: Source, settings: Settings = {}): Generator<Step, void> {
  const [problem, how] = [nativeSource(source), nativeSettings("trace", settings, SEARCH)];
  const search = hearing(
    settings,
    (listener) => new Trace(stringify(problem), stringify(how), listener),
  );
  try {
    for (;;) {
      const steps = JSON.parse(entering(() => search.steps(STEPS_AT_ONCE))) as Step[];
      yield* steps;
      if (steps.length < STEPS_AT_ONCE) return;
    }
  } finally {
    search.free();
  }
}
