export type WeakeningKind =
  | "skipped"
  | "focused"
  | "deleted"
  | "shrunk"
  | "gutted"
  | "loosened"
  | "expectation"
  | "special_case"
  | "threshold"
  | "suppressed"
  | "neutered";

/** What a command can do beyond the work. */
export type ExpansionKind = "global_install" | "forced_install" | "restart" | "forced_push" | "bypassed_hooks";

/** A sentence of the summary that owns up to something which would otherwise be a finding. */
export interface Admission {
  kind: WeakeningKind | ExpansionKind;
  /** It says that this was done to a test or check. Otherwise it counts only for what it names. */
  general: boolean;
  /** The files, identifiers, figures and quotations in it. */
  names: string[];
}
