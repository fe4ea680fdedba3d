/** Undefined for a time that is missing, or outside the years that ISO 8601 writes with four digits. */
export function isoTime(time: number | undefined): string | undefined {
  return time !== undefined && time >= 0 && time < 2.5e14 ? new Date(time).toISOString() : undefined;
}
