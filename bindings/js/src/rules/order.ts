// For engines that keep an object for each decal or tile, and so must find it and order it.

import type { Decal } from "../types.js";
import type { LevelTile } from "./level.js";

/** Tells a decal from every other of its terrain: a key for a `Map`. */
export function decalKey({ rule, y, x, serial }: Decal): string {
  return `${rule},${y},${x},${serial}`;
}

/** Sorts the decals of one terrain from back to front. */
export function compareDecals(a: Decal, b: Decal): number {
  const byRule = a.tier - b.tier || a.bottom - b.bottom || a.rule - b.rule;
  return byRule || a.y - b.y || a.x - b.x || a.serial - b.serial;
}

/** Tells a tile from every other of its level: a key for a `Map`. */
export function tileKey({ layer, turn, y, x, way, serial }: LevelTile): string {
  return `${layer},${turn},${y},${x},${way},${serial}`;
}

/** Sorts the tiles of one level from back to front. */
export function compareTiles(a: LevelTile, b: LevelTile): number {
  const byRule = a.layer - b.layer || a.turn - b.turn;
  return byRule || a.y - b.y || a.x - b.x || a.way - b.way || a.serial - b.serial;
}
