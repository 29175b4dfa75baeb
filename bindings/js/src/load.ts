import type { Library, RulesLibrary } from "./abi.js";

/** Where `tilewright.wasm` is, or its contents. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

let loaded: Library | undefined;
let loading: Promise<void> | undefined;

/**
 * Loads the WebAssembly, from beside this file unless `source` says otherwise. Await it before
 * anything else. Calling it again does no harm, and after a failure tries again.
 */
export function init(source?: WasmSource | Promise<WasmSource>): Promise<void> {
  return start(source ?? new URL("./tilewright.wasm", import.meta.url), "tilewright.wasm");
}

/** @internal */
export function start(source: WasmSource | Promise<WasmSource>, name: string): Promise<void> {
  loading ??= load(source).catch((cause) => {
    loading = undefined;
    const advice = "pass its URL or its bytes to init()";
    throw new Error(`cannot load ${name} (${cause}); ${advice}`, { cause });
  });
  return loading;
}

/** @internal */
export function library(): Library {
  if (!loaded) throw new Error("tilewright is not loaded: await init() first");
  return loaded;
}

/** @internal */
export function hasRules(instance: Library): instance is RulesLibrary {
  return "tw_project_load" in instance;
}

/** @internal */
export function rulesLibrary(): RulesLibrary {
  const instance = library();
  if (hasRules(instance)) return instance;
  throw new Error('tilewright was loaded without rules: call only the init of "tilewright/rules"');
}

/** @internal */
export function isCurrent(instance: Library): boolean {
  return instance === loaded;
}

/** @internal */
export function unload(): void {
  loaded = undefined;
  loading = undefined;
}

async function load(promised: WasmSource | Promise<WasmSource>): Promise<void> {
  const source = await promised;
  const module =
    source instanceof WebAssembly.Module ? source : await WebAssembly.compile(await read(source));
  loaded = (await WebAssembly.instantiate(module)).exports as unknown as Library;
}

interface NodeProcess {
  getBuiltinModule?(name: "node:fs"): { readFileSync(file: string | URL): BufferSource };
}

/** @internal */
export function nodeFiles() {
  // Asked for, not imported, so that bundlers do not try to bring it into a page.
  return (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.("node:fs");
}

/** @internal */
export async function read(source: string | URL | Response | BufferSource): Promise<BufferSource> {
  if (typeof source === "string" || source instanceof URL) {
    const files = nodeFiles();
    if (files && String(source).startsWith("file:")) return files.readFileSync(new URL(source));
    return read(await fetch(source));
  }
  if (!(source instanceof Response)) return source;
  if (!source.ok) throw new Error(`${source.url} answered ${source.status}`);
  return source.arrayBuffer();
}
