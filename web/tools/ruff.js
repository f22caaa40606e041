// Lints the Python files named on the command line for errors and unused code.

import { readFileSync } from "node:fs";
import { PositionEncoding, Workspace } from "@astral-sh/ruff-wasm-nodejs";

const workspace = new Workspace({ lint: { select: ["E4", "E7", "E9", "F"] } }, PositionEncoding.Utf32);
for (const file of process.argv.slice(2)) {
  for (const { code, message, start_location: at } of workspace.check(readFileSync(file, "utf8"))) {
    console.error(`${file}:${at.row}:${at.column}: ${code} ${message}`);
    process.exitCode = 1;
  }
}
