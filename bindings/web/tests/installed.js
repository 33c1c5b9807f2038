// A project elsewhere, into which the packed tarball is installed as a user would install it.
import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const folder = realpathSync(mkdtempSync(join(tmpdir(), "excover-")));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const run = (command, ...args) =>
  execFileSync(command, args, { cwd: folder, encoding: "utf8" });
export const write = (name, text) => writeFileSync(join(folder, name), text);

write("package.json", '{ "type": "module" }');
run("npm", "install", "--offline", run("npm", "pack", "--silent", resolve(".")).trim());
