const MB = 1_000_000;

/** Past any of these a file or link is refused at once. Sizes are in bytes. */
export const LIMITS = {
  jsonSize: 500 * MB,
  yamlSize: 50 * MB,
  unpackedLinkSize: 20 * MB,
  /** Of lists and maps inside each other. */
  nesting: 64,
  /** Values that YAML aliases add to a file, all repeats counted. */
  aliasedValues: 1_000_000,
  /** Of folders inside each other. */
  folderDepth: 10_000,
  problems: 1000,
} as const;

export const megabytes = (bytes: number): string => `${Math.ceil(bytes / MB)} MB`;
