/** The input and the settings to which a result belongs. The store replaces what it changes. */
export class Question {
  #inputs: unknown[] | undefined;

  /** Whether these differ from the inputs of the last call. */
  isNew(...inputs: unknown[]): boolean {
    const last = this.#inputs;
    this.#inputs = inputs;
    return last?.length !== inputs.length || inputs.some((it, index) => it !== last[index]);
  }
}
