import { decodeText } from '../../formats/decode';
import { LIMITS, megabytes } from '../../formats/scenario/limits';
import { Refusal } from '../../model/refusal';
import { formatCount } from '../../model/wording';

export interface InputFile {
  /** In a folder or zip, its path from that one's name on, with `/` between the parts: `infra/modules/main.tf`. */
  readonly name: string;
  readonly content: Uint8Array | string;
  /** In milliseconds since 1970. */
  readonly modified?: number;
  /** In a folder or zip, and not named by the user. */
  readonly isFound?: boolean;
  /** Its path within that folder or zip. */
  readonly inner?: string;
  /** Found under a name that starts with a dot. Only readers of code are offered it. */
  readonly isHidden?: boolean;
  /** Given as a file of variables. */
  readonly isVariables?: boolean;
  /** Why it has no content. */
  readonly problem?: string;
}

/** What is true of a file at this path within a folder or zip. */
export const foundAt = (path: string): Pick<InputFile, 'isFound' | 'inner' | 'isHidden'> => ({
  inner: path,
  isFound: true,
  isHidden: /(?:^|\/)\./.test(path),
});

/** The name of the folder or zip that it was found in, with a slash. */
export const holderOf = ({ name, inner }: InputFile): string | undefined =>
  inner === undefined ? undefined : name.slice(0, name.length - inner.length);

export const textIn = ({ content }: InputFile): string =>
  typeof content === 'string' ? content.replace(/^\uFEFF/, '') : decodeText(content);

const TOOL_FOLDERS =
  /(?:^|\/)(?:\.git|\.hg|\.svn|node_modules|__MACOSX|__pycache__|\.?venv|site-packages|\.tox|\.\w+_cache|\.terraform\/providers|\.terragrunt-cache)(?:\/|$)/;
const BINARY =
  /(?:^|\/)(?:\.DS_Store|\._[^/]*|~\$[^/]*)$|\.(?:png|jpe?g|gif|ico|svg|webp|pdf|pptx|docx|mp[34]|mov|woff2?|ttf|jar|whl|egg|gz|tgz|parquet|avro|orc|crc|pyc|pkl|so|dll|exe|bin)$/i;

/** Whether a path within a folder or zip is never opened: tools' own folders, pictures, packages and data. */
export const isPassedOver = (path: string, isFolder = false): boolean =>
  TOOL_FOLDERS.test(path) || (!isFolder && BINARY.test(path));

export const isZip = (content: InputFile['content']): boolean =>
  content[0] === 0x50 && content[1] === 0x4b && (content[2] === 3 || content[2] === 5);

/** Counts files by their stated sizes, so that too much is refused before any is read. */
export class FileBudget {
  #files = 0;
  #bytes = 0;

  constructor(private readonly room: number = LIMITS.jsonSize) {}

  take(holder: string, bytes: number): void {
    const advice = 'which is the limit for one import. Give only the part that is needed.';
    if (++this.#files > LIMITS.importedFiles)
      throw new Refusal(
        `With ${holder} there are more than ${formatCount(LIMITS.importedFiles)} files, ${advice}`,
      );
    if ((this.#bytes += bytes) > this.room)
      throw new Refusal(`With ${holder} the files have more than ${megabytes(this.room)}, ${advice}`);
  }
}
