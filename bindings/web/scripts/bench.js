// Sizes the module, and times it beside the command's portable path. Build both first.
import { execFileSync } from "node:child_process";
import { count } from "../pkg/node.js";

const command = process.argv[2] ?? "../../target/release/excover";
const env = { ...process.env, EXCOVER_SIMD: "portable" };
const native = (args, input) => execFileSync(command, args.split(" "), { env, input }).toString();

function seconds(work) {
  const times = Array.from({ length: 5 }, () => {
    const start = performance.now();
    if (BigInt(work()) !== 9356n) throw new Error("the count is wrong");
    return (performance.now() - start) / 1000;
  });
  return times.sort((a, b) => a - b)[2];
}

const problem = native("tile --board 6x10 --pieces pentominoes --dlx");
for (const [label, plain, flags] of [
  ["default", false, ""],
  ["no memo or symmetry", true, " --memo off"],
]) {
  const ours = seconds(() => count(problem, { plain }));
  const theirs = seconds(() => native(`count - --threads 1${flags}`, problem));
  const times = `${ours.toFixed(3)} s, native portable ${theirs.toFixed(3)} s`;
  console.log(`pentomino-6x10, ${label}: ${times}, ratio ${(ours / theirs).toFixed(2)}`);
}

// Last, so that a module over its target is still timed.
await import("./check-size.js");
