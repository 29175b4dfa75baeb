import type { Free, Library, Pointer } from "./abi.js";
import { call, type Room } from "./call.js";
import { isCurrent, library } from "./load.js";

const forgotten = new FinalizationRegistry<() => void>((release) => release());

function release(owner: Library, free: Free, pointer: Pointer): void {
  if (isCurrent(owner)) free(pointer);
}

/**
 * A handle that the module has made already, for a constructor to take in place of making one.
 * @internal
 */
export class Adopted<Details = undefined> {
  constructor(
    readonly pointer: Pointer,
    readonly details: Details,
  ) {}
}

/** Something that lives in WebAssembly memory until it is freed, or garbage collected. */
export abstract class Handle {
  #pointer: Pointer;
  readonly #owner = library();
  readonly #release: () => void;

  /** @internal */
  constructor(pointer: Pointer, free: Free) {
    this.#pointer = pointer;
    // Bound, as a closure could hold on to `this` and so keep it from being collected.
    this.#release = release.bind(undefined, this.#owner, free, pointer);
    forgotten.register(this, this.#release, this);
  }

  /** Gives its memory back now. Using it afterwards throws; freeing it again does nothing. */
  free(): void {
    if (this.#pointer === 0) return;
    this.#pointer = 0;
    forgotten.unregister(this);
    this.#release();
  }

  /** @internal */
  get pointer(): Pointer {
    if (this.#pointer !== 0 && isCurrent(this.#owner)) return this.#pointer;
    const fate = this.#pointer === 0 ? "has been freed" : "was lost when tilewright stopped";
    throw new Error(`this ${this.constructor.name} ${fate}`);
  }

  /**
   * Runs the rest of a constructor, and frees the handle if that throws.
   * @internal
   */
  protected finish(setUp: (c: Library, room: Room) => void): void {
    try {
      call(setUp);
    } catch (error) {
      this.free();
      throw error;
    }
  }
}
