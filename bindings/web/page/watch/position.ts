// Where a traced search stands, and its latest step in words.
import type { Matrix, Step } from "../../pkg/index.js";
import { counted } from "../words.js";

/** What the latest step makes of an option, or else how it stands. */
export type Look = "taken" | "trying" | "candidate" | "struck" | "restored" | "live" | "gone";

export class Position {
  readonly taken: number[] = [];
  readonly totals = { steps: 0, deadEnds: 0, solutions: 0 };
  step: Step | undefined;
  readonly #gone = new Set<number>();
  #changed = new Set<number>();

  constructor(readonly matrix: Matrix) {}

  apply(step: Step): void {
    this.step = step;
    this.totals.steps += 1;
    let changed: number[] = [];
    if (step.step === "branch") changed = step.options;
    else if (step.step === "dead_end") this.totals.deadEnds += 1;
    else if (step.step === "solution") this.totals.solutions += 1;
    else if (step.step === "undo") {
      changed = step.option === null ? step.restored : [step.option, ...step.restored];
      if (step.option !== null) this.taken.pop();
      for (const option of changed) this.#gone.delete(option);
    } else {
      changed = step.step === "take" ? step.ruled_out : step.options;
      if (step.step === "take") this.taken.push(step.option);
      for (const option of changed) this.#gone.add(option);
    }
    this.#changed = new Set(changed);
  }

  look(option: number): Look {
    const { step } = this;
    if (this.taken.includes(option))
      return step?.step === "take" && step.option === option ? "trying" : "taken";
    if (!this.#changed.has(option)) return this.#gone.has(option) ? "gone" : "live";
    return step?.step === "branch" ? "candidate" : step?.step === "undo" ? "restored" : "struck";
  }

  /** How much of each item the options that are taken cover. */
  get coverage(): Map<number, number> {
    const sums = new Map<number, number>();
    for (const { items, weights } of this.taken.flatMap((it) => this.matrix.options[it] ?? []))
      items.forEach((item, index) => sums.set(item, (sums.get(item) ?? 0) + (weights[index] ?? 1)));
    return sums;
  }

  /** The option that the latest step is about, or else the one that was taken last. */
  get option(): number | undefined {
    const { step } = this;
    if (step?.step === "branch" || step?.step === "skip") return step.options[0];
    return (step?.step === "undo" ? step.option : null) ?? this.taken.at(-1);
  }

  /** The item that is branched on, or that has run out of options. */
  get item(): number | undefined {
    return this.step?.step === "branch" || this.step?.step === "dead_end"
      ? (this.step.item ?? undefined)
      : undefined;
  }

  /** All the options of that item. */
  get optionsOfItem(): Matrix["options"] {
    const { item } = this;
    return item === undefined
      ? []
      : this.matrix.options.filter(({ items }) => items.includes(item));
  }

  words(name: (option: number) => string): string {
    const { step } = this;
    const item = this.matrix.items[this.item ?? -1]?.name;
    switch (step?.step) {
      case undefined:
        return "Nothing is chosen yet.";
      case "branch":
        return `It chooses the item “${item ?? ""}”, which has ${counted(step.options.length, "option")} left.`;
      case "take":
        return `It ${step.forced ? "is forced to take" : "tries"} ${name(step.option)}, which rules out ${counted(step.ruled_out.length, "option")}.`;
      case "skip":
        return `It goes on without ${counted(step.options.length, "option")}.`;
      case "dead_end":
        return `This is a dead end: too few options are left for “${item ?? "an item"}”.`;
      case "solution":
        return "This is a solution: every item is covered.";
      case "undo":
        return `It goes back${step.option === null ? "" : ` and undoes ${name(step.option)}`}, which restores ${counted(step.restored.length, "option")}.`;
    }
  }
}
