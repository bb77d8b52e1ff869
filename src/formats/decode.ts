import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { Refusal } from '../model/refusal';

/** Bytes as text: UTF-8, or the UTF-16 that a byte-order mark announces. Refuses bytes that are not valid. */
export function decodeText(bytes: Uint8Array | ArrayBuffer): string {
  const encoding = getBOMEncoding(bytes) ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(
      `This is not ${encoding.toUpperCase()} text: line ${firstInvalidLine(bytes, encoding)} has bytes of another encoding, such as Windows-1252, or is damaged. If it is text, save it as UTF-8 (in Excel, "CSV UTF-8").`,
    );
  }
}

/** `decodeText` for a file or a response. */
export const textOf = async (body: Pick<Blob, 'arrayBuffer'>): Promise<string> =>
  decodeText(await body.arrayBuffer());

function firstInvalidLine(bytes: Uint8Array | ArrayBuffer, encoding: string): number {
  const [valid = ''] = new TextDecoder(encoding).decode(bytes).split('\uFFFD', 1);
  return valid.split('\n').length;
}
