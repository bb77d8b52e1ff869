#!/usr/bin/env node
import { version } from '../../package.json';
import { listed } from '../model/wording';

interface Command {
  run(args: string[]): Promise<number>;
}

const HELP = `Grantlab simulates Databricks access control and explains every decision.

Usage:
  grantlab [--port N]           Serve the app on this machine and print its address
  grantlab check FILE...        Evaluate the expectations in scenario files
  grantlab import FILE...       Turn exports, scripts and Terraform state into a scenario
  grantlab diff BEFORE AFTER    Show who gains and who loses access
  grantlab diff PLAN            The same for a Terraform plan

Options:
  -h, --help                    Show this help; after a command, show that command's
  -v, --version                 Show the version
`;

const COMMANDS = new Map<string, () => Promise<Command>>([
  ['check', () => import('./check')],
  ['import', () => import('./import')],
  ['diff', () => import('./diff')],
]);

async function main(args: string[]): Promise<number> {
  const [first, ...rest] = args;
  if (first === '--help' || first === '-h' || first === 'help') return print(HELP);
  if (first === '--version' || first === '-v') return print(`${version}\n`);
  if (first === undefined || first.startsWith('-')) return (await import('./serve')).run(args);

  const load = COMMANDS.get(first);
  if (!load)
    throw new Error(`There is no command "${first}". The commands are ${listed([...COMMANDS.keys()])}.`);
  return (await load()).run(rest);
}

function print(text: string): number {
  process.stdout.write(text);
  return 0;
}

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(process.exitCode ?? 141);
});

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  console.error(`grantlab: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 2;
}
