// A small client, which the release check compiles against the types made from schema.json.
import type { GameRecord, Okey101Effect, Okey101View, Refusal, Scorecard, Tile, View } from "./okey";

export function mayDiscard(view: View | Okey101View): boolean {
  return view.legal_actions.includes("discard R5");
}

export const counts: Record<string, number> = {};
export const length = (record: GameRecord): number => record.actions.length;

export const tile: Tile = "R5";
// @ts-expect-error: not every text is a tile.
export const banana: Tile = "banana";

export function announce(effect: Okey101Effect): string {
  switch (effect.kind) {
    case "placed":
      return `${effect.group}: ${effect.at ?? "new"}`;
    case "wild_won":
      return `${effect.owner}`;
    case "gave_back":
      return effect.tile;
    case "opened":
      return `${effect.pattern} ${effect.worth}`;
    case "fined":
      return `${effect.points} ${effect.reason}`;
    case "marks_raised":
      return effect.to_open.join();
  }
}

export const code = (refusal: Refusal): string => refusal.code;
export const fines = (card: Scorecard) => card.lines.filter((line) => line.code === "fines");
// @ts-expect-error: no line has this code.
export const tips = (card: Scorecard) => card.lines.filter((line) => line.code === "tip");
