import type { CoverageReport, CoverageTotals } from "../../model/artifact.js";

const MEASURES = [
  { measure: "lines", hit: "LH", found: "LF", detail: "DA", hitsAt: 1 },
  { measure: "functions", hit: "FNH", found: "FNF", detail: "FNDA", hitsAt: 0 },
  { measure: "branches", hit: "BRH", found: "BRF", detail: "BRDA", hitsAt: -1 },
] as const;

/** Undefined for a file that is cut off, whose totals would be wrong. */
export function readLcov(text: string): CoverageReport | undefined {
  const records = text.split(/^end_of_record/m);
  if (/^SF:/m.test(records.pop() ?? "")) return undefined;

  // Joined reports hold several records for one source file.
  const byPath = new Map<string, Map<string, string[]>>();
  for (const record of records) {
    const path = /^SF:(.*)/m.exec(record)?.[1]?.replaceAll("\\", "/");
    if (path === undefined) continue;
    const fields = byPath.get(path) ?? new Map<string, string[]>();
    byPath.set(path, fields);
    for (const [, name = "", value = ""] of record.matchAll(/^([A-Z]+):(.*)/gm)) {
      if (!fields.get(name)?.push(value)) fields.set(name, [value]);
    }
  }

  const total = noCoverage();
  const files = [...byPath].map(([path, fields]) => ({ path, ...totalsOf(fields) }));
  for (const file of files) {
    for (const { measure } of MEASURES) {
      total[measure].hit += file[measure].hit;
      total[measure].found += file[measure].found;
    }
  }
  return files.length > 0 ? { type: "lcov", total, files } : undefined;
}

function noCoverage(): CoverageTotals {
  return { lines: { hit: 0, found: 0 }, functions: { hit: 0, found: 0 }, branches: { hit: 0, found: 0 } };
}

/** The record's own totals where it has one set of them, else a count of its details. */
function totalsOf(fields: Map<string, string[]>): CoverageTotals {
  const totals = noCoverage();
  for (const { measure, hit, found, detail, hitsAt } of MEASURES) {
    if (fields.get(found)?.length === 1) {
      totals[measure] = { hit: Number(fields.get(hit)?.[0]) || 0, found: Number(fields.get(found)?.[0]) || 0 };
      continue;
    }
    const [all, reached] = [new Set<string>(), new Set<string>()];
    for (const value of fields.get(detail) ?? []) {
      const parts = value.split(",");
      const place = parts.toSpliced(hitsAt, 1).join();
      all.add(place);
      if (Number(parts.at(hitsAt)) > 0) reached.add(place);
    }
    totals[measure] = { hit: reached.size, found: all.size };
  }
  return totals;
}
