// The module cannot wait for a file, so a load is tried again with those that it turns out to need.

import type { Pointer, Status } from "../abi.js";
import { call, ok, readTexts } from "../call.js";
import * as check from "../checks.js";
import { Handle } from "../handle.js";
import { nodeFiles, read, rulesLibrary } from "../load.js";
import type { Bytes } from "../types.js";

type Content = Bytes | ArrayBuffer | string;

export interface LoadOptions {
  /**
   * Gives the bytes or the text of a file. By default a page fetches them, and Node reads the disk.
   * A path is joined to the folder of the project's, or for a URL is relative to that.
   */
  read?: (path: string) => Content | Promise<Content>;
}

type Load = (path: Pointer, files: Pointer, out: Pointer) => Status;

class Files extends Handle {
  constructor() {
    const c = rulesLibrary();
    super(
      call((_, room) => room.result(c.tw_files_new)),
      c.tw_files_free,
    );
  }

  add(path: string, content: Content): void {
    const given = typeof content === "string" ? new TextEncoder().encode(content) : content;
    const isBuffer = given?.[Symbol.toStringTag] === "ArrayBuffer";
    const bytes = check.bytes(isBuffer ? new Uint8Array(given) : (given as Bytes), path);
    call((_, room) =>
      ok(rulesLibrary().tw_files_add(this.pointer, room.text(path, "path"), ...room.bytes(bytes))),
    );
  }

  /** The paths that the last load lacked. */
  get wanted(): string[] {
    return readTexts((at) => rulesLibrary().tw_files_wanted(this.pointer, at));
  }
}

/** The project's path as the module is to know it, and where each such path leads. */
function locate(project: string | URL): [string, (path: string) => string | URL] {
  if (typeof project === "string" && !/^[a-z][a-z\d+.-]+:/i.test(project)) {
    return [project, (path) => (nodeFiles() ? path : encoded(path))];
  }
  const url = new URL(project);
  const name = decodeURIComponent(url.pathname.slice(url.pathname.lastIndexOf("/") + 1));
  return [name, (path) => (path === name ? url : new URL(encoded(path), url))];
}

function encoded(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

/** Gives the handle that `load` makes, once it has every file that it asks for. */
export async function loadWith(
  project: string | URL,
  options: LoadOptions,
  load: Load,
  free: (handle: Pointer) => void,
): Promise<Pointer> {
  const [name, place] = locate(project instanceof URL ? project : check.text(project, "path"));
  const fetchFile = (path: string) => {
    const source = place(path);
    const fromDisk = typeof source === "string" ? nodeFiles()?.readFileSync(source) : undefined;
    return (fromDisk ?? read(source)) as Content | Promise<Content>;
  };
  const readFile = check.options(options, "options", ["read"]).read ?? fetchFile;
  const [files, tried, failures] = [new Files(), new Set<string>(), [] as string[]];
  const add = async (path: string) => {
    tried.add(path);
    try {
      files.add(path, await readFile(path));
    } catch (cause) {
      failures.push(`\n${path}: ${cause}`);
    }
  };

  try {
    for (let wanted = [name]; ; ) {
      await Promise.all(wanted.map(add));
      let [handle, refusal]: [Pointer, unknown] = [0, undefined];
      try {
        handle = call((_, room) =>
          room.result((out) => load(room.text(name, "path"), files.pointer, out)),
        );
      } catch (error) {
        refusal = error;
      }
      wanted = files.wanted.filter((path) => !tried.has(path));
      if (wanted.length > 0) free(handle);
      else if (handle !== 0) return handle;
      else throw new Error((refusal as Error).message + failures.join(""), { cause: refusal });
    }
  } finally {
    files.free();
  }
}
