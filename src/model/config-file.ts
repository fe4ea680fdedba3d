/** At the repository's root. Kept apart, so that looking for the file loads no parser. */
export const CONFIG_FILE = ".claim-audit.yaml";

/** The names that someone might give the config by mistake. */
export const CONFIG_LOOKALIKE = /(?:^|\/)\.?claim[-_]?audit(?:rc|(?:rc|\.config)?\.(?:ya?ml|jsonc?|toml))$/i;
