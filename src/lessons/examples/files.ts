import { Refusal } from '../../model/refusal';

const FILES = import.meta.glob<string>('./*.{yaml,json}', { query: '?raw', import: 'default' });

export function exampleText(id: string): Promise<string> {
  const load = FILES[`./${id}.yaml`] ?? FILES[`./${id}.json`];
  if (!load) throw new Refusal(`There is no example "${id}".`);
  return load();
}
