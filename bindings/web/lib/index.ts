export { load } from "./load.js";
export { ExcoverError } from "./native-call.js";
export * from "./problems.js";
export { decode } from "./requests.js";
export * from "./sudoku.js";
export * from "./tilings.js";
export type * from "./types.js";
