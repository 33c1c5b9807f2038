// Compiles the library to WebAssembly, and leaves it with its JavaScript glue in pkg/.
// With --debug it is not optimised and reads no MPS or LP, which takes a fraction of the time.
import { execFileSync } from "node:child_process";
import { existsSync, copyFileSync, rmSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
// The kernels force what they need inline. All else is inlined only if it is small, even where it
// has `#[inline]`, as much of the standard library does.
const FLAGS = [
  "target-feature=+simd128",
  "llvm-args=-inline-threshold=10",
  "llvm-args=-inlinehint-threshold=50",
];
const env = { ...process.env };
if (env.WASM_TOOLCHAIN) env.PATH = join(env.WASM_TOOLCHAIN, "bin") + delimiter + env.PATH;
const run = (command, args, env) => execFileSync(command, args, { stdio: "inherit", env });

const libraries = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET], { env });
if (!existsSync(libraries.toString().trim())) {
  console.error(`This Rust has no ${TARGET} target, so rustup is asked for it.`);
  console.error("Without rustup, set WASM_TOOLCHAIN to the folder of a toolchain that has it.");
  run("rustup", ["target", "add", TARGET], env);
}

const folder = resolve(env.CARGO_TARGET_DIR ?? "target");
// A toolchain of its own gets a folder of its own, or the two would rebuild each other's work.
const own = join(folder, "module");
const isDebug = process.argv.includes("--debug");
const profile = isDebug ? ["--no-default-features"] : ["--release"];
run("cargo", ["build", ...profile, "--locked", "--target", TARGET, "--target-dir", own], {
  ...env,
  RUSTFLAGS: FLAGS.map((flag) => `-C ${flag}`).join(" "),
});
const module = join(own, TARGET, isDebug ? "debug" : "release", "excover_web.wasm");
// Files of an earlier build would end up in the package.
rmSync("pkg", { recursive: true, force: true });
run("cargo", ["run", "--locked", "--package", "bindgen", "--", module, "pkg"], process.env);

for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(join("..", "..", licence), join("pkg", licence));
}
