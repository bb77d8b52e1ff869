import {
  boolYaml11Tag,
  CORE_SCHEMA,
  defineScalarTag,
  NOT_RESOLVED,
  load,
  realMapTag,
  timestampTag,
  YAMLException,
} from 'js-yaml';
import { decodeText } from '../../../formats/decode';
import { unlessRefused } from '../../../model/refusal';
import { CODE_LIMITS } from '../limits';
import { jsonValue, parseJson } from '../parse-json';
import type { HclFunction } from '../scope';
import { SyntaxFault } from '../syntax';
import {
  asList,
  asMap,
  asText,
  fault,
  isList,
  isMap,
  known,
  measure,
  parseNumber,
  sortedEntries,
  type HclValue,
} from '../values';
import Papa from 'papaparse';

export function jsonText(given: HclValue): string {
  const value = known(given);
  // Go escapes what HTML would read.
  if (typeof value === 'string')
    return JSON.stringify(value).replace(
      /[<>&\u2028\u2029]/g,
      (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  if (typeof value !== 'object' || value === null) return value === null ? 'null' : asText(value);
  measure(value);
  if (!isMap(value)) return `[${asList(value).map(jsonText).join()}]`;
  return `{${sortedEntries(value)
    .map(([key, item]) => `${jsonText(key)}:${jsonText(item)}`)
    .join()}}`;
}

/** Terraform's YAML reads `yes`, `no`, `on`, `off`, `y` and `n` as booleans, and keeps every digit of a number. */
const YAML = CORE_SCHEMA.withTags(
  boolYaml11Tag,
  timestampTag,
  realMapTag,
  // Each `<<` is a key of its own, so that it keeps its place among the others.
  defineScalarTag('tag:grantlab,merge', {
    implicit: true,
    resolve: (text) => (text === '<<' ? Symbol(text) : NOT_RESOLVED),
    identify: () => false,
  }),
  defineScalarTag('tag:yaml.org,2002:int', {
    implicit: true,
    resolve: (text) =>
      /^0(?:o[0-7]+|x[\da-fA-F]+)$/.test(text) ? Number(text) : (parseNumber(text) ?? NOT_RESOLVED),
    identify: () => false,
  }),
);

function fromYaml(data: unknown, done: Map<unknown, HclValue | undefined>): HclValue {
  if (data instanceof Date) return data.toISOString().replace(/\.\d+/, '');
  if (typeof data === 'symbol') return '<<';
  if (!Array.isArray(data) && !(data instanceof Map)) return (data ?? null) as HclValue;
  if (done.has(data)) return done.get(data) ?? fault('The YAML refers to itself.');
  done.set(data, undefined);
  // Unlike in YAML's specification, the later of two keys wins in a merge too.
  const entriesFor = (key: unknown, item: HclValue): [string, HclValue][] =>
    typeof key === 'symbol'
      ? (isList(item) ? item : [item]).flatMap((each) => [...asMap(each)])
      : [[asText(fromYaml(key, done)), item]];
  const value = Array.isArray(data)
    ? data.map((item) => fromYaml(item, done))
    : new Map([...data].flatMap(([key, item]) => entriesFor(key, fromYaml(item, done))));
  measure(value);
  done.set(data, value);
  return value;
}

function yamldecode(text: HclValue): HclValue {
  try {
    // A later key replaces an earlier one.
    return fromYaml(
      load(asText(text), { schema: YAML, json: true, maxDepth: CODE_LIMITS.nesting }),
      new Map(),
    );
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return fault(`The YAML is not valid at its line ${(error.mark?.line ?? 0) + 1}.`);
  }
}

function jsondecode(text: HclValue): HclValue {
  try {
    return jsonValue(parseJson(asText(text)));
  } catch (error) {
    if (!(error instanceof SyntaxFault)) throw error;
    return fault(`The JSON is not valid at its line ${error.line}.`);
  }
}

function csvdecode(text: HclValue): HclValue {
  const { data, errors } = Papa.parse<string[]>(asText(text), { delimiter: ',', skipEmptyLines: true });
  const [header, ...rows] = data;
  if (!header || errors.length > 0 || rows.some((row) => row.length !== header.length))
    fault('The CSV is not valid.');
  return rows.map((row) => new Map(header.map((name, at) => [name, row[at] ?? ''])));
}

export const ENCODING_FUNCTIONS: Readonly<Record<string, HclFunction>> = {
  base64decode(given) {
    const text = asText(given).replace(/[\r\n]/g, '');
    if (text.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(text)) fault('It is not Base64.');
    const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
    return unlessRefused(() => decodeText(bytes)) ?? fault('The decoded bytes are not text.');
  },
  base64encode: (text) =>
    btoa(Array.from(new TextEncoder().encode(asText(text)), (byte) => String.fromCharCode(byte)).join('')),
  csvdecode,
  jsondecode,
  jsonencode: jsonText,
  urlencode: (text) =>
    new URLSearchParams({ '': asText(text) })
      .toString()
      .slice(1)
      .replaceAll('*', '%2A')
      .replaceAll('%7E', '~'),
  yamldecode,
};
