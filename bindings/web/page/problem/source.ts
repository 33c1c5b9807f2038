// The user's problem as the package takes it.
import type { Format, ProblemFile } from "../../pkg/index.js";
import { store } from "../store/index.js";

export function problemSource(): ProblemFile {
  const { text, format, costColumn } = store.problem.value;
  return {
    file: text,
    format: format === "" ? undefined : (format as Format),
    costColumn: costColumn.trim() || undefined,
  };
}
