// Moves values in and out of the module's memory. Any call may grow that memory and so detach
// its views: none is kept across a call.

import type { Free, Library, ListOut, Pointer, Span, Status } from "./abi.js";
import * as check from "./checks.js";
import { isCurrent, library, unload } from "./load.js";
import { Records, type Struct } from "./records.js";
import type { Bytes, Rect } from "./types.js";

/** Runs `body` with room for arguments, which is given back when it ends. */
export function call<T>(body: (c: Library, room: Room) => T): T {
  const [c, room] = [library(), new Room()];
  try {
    return body(c, room);
  } catch (cause) {
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    // A trap leaves the module half-way through a call, with all that it held leaked.
    unload();
    const advice = "its materials, maps and worlds are lost: await init() to start again";
    throw new RangeError(`tilewright stopped, most likely for lack of memory; ${advice}`, {
      cause,
    });
  } finally {
    if (isCurrent(c)) room.release();
  }
}

/** Throws the library's message for any status but success. */
export function ok(status: Status): void {
  if (status !== 0) throw new RangeError(readText(library().tw_last_error()));
}

export function viewBytes(at: Pointer, length?: number): Uint8Array {
  return new Uint8Array(library().memory.buffer, at >>> 0, length);
}

export function viewWords(at: Pointer, length: number): Int32Array {
  return new Int32Array(library().memory.buffer, at >>> 0, length);
}

export function readText(at: Pointer): string {
  const rest = viewBytes(at);
  return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
}

/** The texts that `give` points to for 0, 1 and so on, until it gives null. */
export function readTexts(give: (index: number) => Pointer): string[] {
  const texts: string[] = [];
  for (let at = give(0); at !== 0; at = give(texts.length)) texts.push(readText(at));
  return texts;
}

function readWord(at: Pointer): number {
  return (viewWords(at, 1)[0] ?? 0) >>> 0;
}

export class Room {
  readonly #releases: (() => void)[] = [];

  reserve(bytes: number): Pointer {
    const at = bytes < 2 ** 31 ? library().tw_wasm_alloc(bytes) >>> 0 : 0;
    if (at === 0) throw new RangeError(`there is not enough memory for ${bytes} more bytes`);
    this.#releases.push(() => library().tw_wasm_free(at, bytes));
    return at;
  }

  release(): void {
    for (const release of this.#releases) release();
  }

  bytes(bytes: Bytes): Span {
    const at = this.reserve(bytes.length);
    viewBytes(at, bytes.length).set(bytes);
    return [at, bytes.length];
  }

  words(words: readonly number[]): Pointer {
    const at = this.reserve(4 * words.length);
    viewWords(at, words.length).set(words);
    return at;
  }

  text(text: string, name: string): Pointer {
    return this.bytes(new TextEncoder().encode(`${check.text(text, name)}\0`))[0];
  }

  rect(rect: Rect, name = "area"): Pointer {
    return this.words(check.rect(rect, name));
  }

  /** The number or handle that `give` writes. */
  result(give: (out: Pointer) => Status): number {
    const out = this.reserve(4);
    ok(give(out));
    return readWord(out);
  }

  /** The handle that `make` writes, which is freed with the room. */
  handle(make: (out: Pointer) => Status, free: Free): Pointer {
    const handle = this.result(make);
    this.#releases.push(() => free(handle));
    return handle;
  }

  /** The struct that `give` writes. */
  struct<T>(struct: Struct<T>, give: (out: Pointer) => Status): T {
    const out = this.reserve(4 * struct.stride);
    ok(give(out));
    const words = viewWords(out, struct.stride).values();
    return struct.read(() => words.next().value ?? 0);
  }

  /** A copy of the list that `lend` points to. */
  records<T>(struct: Struct<T>, lend: (...list: ListOut) => Status): Records<T> {
    const count = this.reserve(4);
    const first = this.result((out) => lend(out, count));
    return new Records(viewWords(first, struct.stride * readWord(count)).slice(), struct);
  }
}
