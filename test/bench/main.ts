import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { benchEngine } from './engine';
import { makeEstate } from './estates';
import { Report } from './measure';

const { values } = parseArgs({
  options: {
    json: { type: 'boolean' },
    seed: { type: 'string', default: String(Date.now() % 1_000_000) },
    sizes: { type: 'string', default: 'S,M,L,L dense' },
    only: { type: 'string' },
  },
});
const seed = Number(values.seed);
const sizes = values.sizes.split(',');
const report = new Report();
const wanted = (part: string) => values.only?.split(',').includes(part) ?? true;

console.log(`Seed ${seed}, Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
if (wanted('engine')) {
  report.heading('The engine beside its peers');
  for (const size of sizes) benchEngine(report, makeEstate(size, seed), seed);
}
if (values.json) console.log(JSON.stringify(report.targets));
