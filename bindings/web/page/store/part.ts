// One part of what the browser keeps. Each has a key of its own, so that a change to one part, in
// this browser tab or another, leaves the rest alone.
import * as v from "valibot";
import { redraw } from "../redraw.js";

const PREFIX = "excover.playground.2.";
const MOST_UNDONE = 200;
/** Edits of one kind that follow each other this closely are undone together. */
const RUN_MS = 1500;

/** The parts that could not be saved, and those whose saved form could not be read. */
export const trouble = { unsaved: new Set<string>(), unread: new Set<string>() };

export function stored(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    // The browser allows no storage, which the first save reports.
    return null;
  }
}

export class Part<T extends object> {
  protected current: T;
  /** What the browser held when this tab last read or wrote it. */
  #seen: string | null = null;

  /** The schema gives every field a default. `older` is what an earlier version saved. */
  constructor(
    private readonly name: string,
    private readonly schema: v.GenericSchema<object, T>,
    older: object = {},
  ) {
    this.current = this.read() ?? this.parse(older);
  }

  get value(): Readonly<T> {
    return this.current;
  }

  parse(json: unknown): T {
    return v.parse(this.schema, json);
  }

  set(changes: Partial<T>): void {
    this.write({ ...this.current, ...changes });
  }

  /** What is saved, if that is news to this tab. */
  protected read(): T | undefined {
    const text = stored(PREFIX + this.name);
    if (text === null || text === this.#seen) return undefined;
    this.#seen = text;
    try {
      return this.parse(JSON.parse(text));
    } catch {
      trouble.unread.add(this.name);
      this.#save(`${this.name}.unread`, text);
      return undefined;
    }
  }

  protected write(value: T): void {
    this.current = value;
    const text = JSON.stringify(value);
    if (this.#save(this.name, text)) this.#seen = text;
    redraw();
  }

  #save(name: string, text: string): boolean {
    try {
      localStorage.setItem(PREFIX + name, text);
      trouble.unsaved.delete(name);
    } catch {
      trouble.unsaved.add(name);
    }
    return !trouble.unsaved.has(name);
  }
}

/** A part that holds the user's work. Every change can be undone, and all browser tabs share it. */
export class Work<T extends object> extends Part<T> {
  readonly #past: T[] = [];
  readonly #future: T[] = [];
  #run: { kind: string; until: number } | undefined;

  constructor(name: string, schema: v.GenericSchema<object, T>, older?: object) {
    super(name, schema, older);
    // A page that the browser had put aside missed the storage events.
    for (const event of ["storage", "pageshow", "focus"])
      addEventListener(event, () => this.#catchUp());
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Changes of the same `kind`, such as the keys of a word, are one step to undo. */
  override set(changes: Partial<T>, kind?: string): void {
    const next = { ...this.current, ...changes };
    if (JSON.stringify(next) === JSON.stringify(this.current)) return;
    this.#catchUp();
    this.#remember(kind);
    this.write(next);
  }

  undo(): void {
    this.#move(this.#past, this.#future);
  }

  redo(): void {
    this.#move(this.#future, this.#past);
  }

  #move(from: T[], to: T[]): void {
    this.#catchUp();
    const value = from.pop();
    if (!value) return;
    to.push(this.current);
    this.#run = undefined;
    this.write(value);
  }

  #remember(kind?: string): void {
    const now = performance.now();
    const goesOn = this.#run !== undefined && this.#run.kind === kind && now < this.#run.until;
    if (!goesOn && this.#past.push(this.current) > MOST_UNDONE) this.#past.shift();
    this.#run = kind === undefined ? undefined : { kind, until: now + RUN_MS };
    this.#future.length = 0;
  }

  #catchUp(): void {
    const saved = this.read();
    if (!saved) return;
    this.#remember("another tab");
    this.current = saved;
    redraw();
  }
}
