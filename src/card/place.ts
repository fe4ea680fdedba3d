import type { Origin } from "../model/events.js";

export const at = ({ file, line }: Origin): string => `${file}:${line}`;

export function secondsBetween(from: number | undefined, to: number | undefined): number | undefined {
  return from === undefined || to === undefined || to < from ? undefined : Math.round((to - from) / 100) / 10;
}
