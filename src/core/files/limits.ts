export const MEGABYTE = 2 ** 20;

/** Each is far above real use, and is named in the message that refuses it. */
export const CONFIG_LIMITS = {
  /** Claude Code keeps its history beside its servers, in a file that reaches tens of megabytes. */
  jsonBytes: 128 * MEGABYTE,
  /** TOML, YAML, env files and files that a variable reads. */
  otherBytes: MEGABYTE,
  depth: 100,
  values: 1_000_000,
  serversPerFile: 2_000,
  /** The characters in one entry once its variables are expanded. */
  entryLength: 4 * MEGABYTE,
  warningsPerFile: 200,
  /** The folders that are searched below one, for a client that takes subfolders. */
  subfolders: 200,
} as const;
