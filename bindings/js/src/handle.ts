import type { Pointer } from "./abi.js";

const forgotten = new FinalizationRegistry<() => void>((release) => release());

/** Something that lives in WebAssembly memory until it is freed, or garbage collected. */
export abstract class Handle {
  #pointer: Pointer;
  readonly #release: () => void;

  /** @internal */
  constructor(pointer: Pointer, free: (pointer: Pointer) => void) {
    this.#pointer = pointer;
    this.#release = free.bind(undefined, pointer);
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
    if (this.#pointer === 0) throw new Error(`this ${this.constructor.name} has been freed`);
    return this.#pointer;
  }

  /**
   * Runs the rest of a constructor, and frees the handle if that throws.
   * @internal
   */
  protected finish(setUp: () => void): void {
    try {
      setUp();
    } catch (error) {
      this.free();
      throw error;
    }
  }
}
