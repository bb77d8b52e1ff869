const MB = 1_000_000;

/** Past any of these a file or link is refused at once. */
export const LIMITS = {
  jsonSize: 500 * MB,
  yamlSize: 50 * MB,
  /** What the app opens. A million tables take 310 MB when indented, and have six million keys. */
  fileInTab: 350 * MB,
  keysInTab: 7_000_000,
  /** Of all the files of one import in the app. */
  importInTab: 100 * MB,
  /** Of the folders and zips of one import. */
  importedFiles: 20_000,
  /** In entities, for an export. */
  scriptInTab: 500_000,
  /** Its text then nears the longest string that JavaScript has. */
  terraformExport: 1_000_000,
  /** The text of a larger file is not kept for its layout: saving over it would need room for three estates. */
  keptSource: 100 * MB,
  /** In characters. Few chat tools and mail programs pass on a longer link. */
  linkLength: 32_000,
  unpackedLinkSize: 10 * MB,
  /** Of lists and maps inside each other. */
  nesting: 64,
  /** What YAML aliases add to a file, all repeats counted. */
  aliasedSize: 5 * MB,
  /** Of folders inside each other. */
  folderDepth: 10_000,
  problems: 1000,
} as const;

export const megabytes = (bytes: number): string => `${Math.ceil(bytes / MB)} MB`;

export const TOO_DEEP = `Lists and maps are nested more than ${LIMITS.nesting} deep, which is the limit.`;

/** Why a file of this size is not even read, if so. */
export const sizeProblem = (bytes: number): string | undefined =>
  bytes > LIMITS.jsonSize
    ? `This file has ${megabytes(bytes)}, and the limit is ${megabytes(LIMITS.jsonSize)}.`
    : undefined;
