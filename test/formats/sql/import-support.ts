import { Builder } from '../../../src/formats/imports/build/builder';
import { finish } from '../../../src/formats/imports/build/finish';
import { SqlImporter } from '../../../src/formats/sql/import-sql';

export function drain<T>(work: Generator<unknown, T>): T {
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value;
}

export function importSql(sql: string) {
  const builder = new Builder(undefined);
  drain(new SqlImporter(builder).run(sql, { file: 'a.sql' }));
  return { scenario: drain(finish(builder)), notes: builder.report.notes };
}
