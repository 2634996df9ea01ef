// A small client, which the release check compiles against the types made from schema.json.
import type { GameRecord, Okey101View, Tile, View } from "./okey";

export function mayDiscard(view: View | Okey101View): boolean {
  return view.legal_actions.includes("discard R5");
}

export const counts: Record<string, number> = {};
export const length = (record: GameRecord): number => record.actions.length;

export const tile: Tile = "R5";
// @ts-expect-error: not every text is a tile.
export const banana: Tile = "banana";
