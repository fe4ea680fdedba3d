/** At the repository's root. Kept apart, so that looking for the file loads no parser. */
export const CONFIG_FILE = ".claim-audit.yaml";
