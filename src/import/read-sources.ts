import { dayOf, dayText, importDates } from '../model/as-of';
import { ACCOUNT } from '../model/entity';
import { groupBy } from '../model/maps';
import type { Builder } from './build/builder';
import { Said } from './build/said';
import { compareNames } from '../model/names';
import { expireUnread } from './refresh/expire';
import { Ledger } from './refresh/ledger';
import { replaceOlder } from './refresh/replace-older';
import { undeploy } from './refresh/undeploy';
import { PHASES, type Source } from './source';

const baseName = ({ file }: Source): string => file.slice(file.lastIndexOf('/') + 1);
const isObservation = ({ isCode, plan, steps }: Source): boolean =>
  !isCode && !plan && steps.some(({ phase }) => phase !== 'scripts');

/** A script has a pass among the names too, in which it only makes itself known to others. */
const isListing = (source: Source): boolean =>
  isObservation(source) && source.steps.some(({ phase }) => phase !== 'scripts' && phase !== 'names');

/** Reads sources into a builder, oldest first, so that each whole list replaces the one before it. */
export class SourceReader {
  /** Rows, statements, records or resources. */
  readonly counts = new Map<Source, number>();
  /** The file that is being read. */
  file = '';
  #ledger: Ledger;
  #asOf = '';

  constructor(
    private readonly builder: Builder,
    private readonly sources: readonly Source[],
    private readonly addsOnly: boolean,
  ) {
    this.#ledger = new Ledger(builder.said.before);
  }

  *read(): Generator<void> {
    const { builder } = this;
    const rounds = this.#rounds();
    for (const round of rounds) {
      yield* this.#readRound(round);
      if (round === rounds.at(-1)) break;
      yield* this.record();
      builder.editor.settle();
      builder.editor.said = new Said(builder.scenario.fork());
      this.#ledger = new Ledger(builder.said.before);
    }
  }

  /** Scripts, code and plans have no date. */
  get isDated(): boolean {
    return this.sources.some((source) => isListing(source) && this.counts.get(source));
  }

  /** Writes down which facts are imported. Files without a date start no record. */
  *record(): Generator<void> {
    const { scenario, said, editor } = this.builder;
    const { isDated } = this;
    if (!isDated && !scenario.account.imports) return;
    const asOf = isDated ? this.#asOf : (importDates(scenario.account).at(-1) ?? this.#asOf);
    const records = yield* this.#ledger.recordOf(scenario, said, asOf);
    editor.set(ACCOUNT, 'imports', records.length > 0 ? records : undefined);
  }

  /** Files with no date of their own count as being as new as the newest. */
  #rounds(): Source[][] {
    const { builder, sources } = this;
    const dates = [...new Set(sources.flatMap(({ asOf }) => asOf ?? []))].sort();
    const newest = dates.at(-1);
    const held = importDates(builder.base.account).findLast((date) => date.includes('T'));
    if (newest === undefined) return [[...sources]];
    if (held === undefined || Date.parse(newest) >= Date.parse(held))
      return dates.map((date) => sources.filter(({ asOf = newest }) => asOf === date));
    for (const { file, asOf } of sources)
      if (asOf !== undefined)
        builder.report.note(
          'skipped',
          { file },
          `This is of ${dayText(asOf)}, and the scenario has newer facts, of ${dayText(held)}. Import it as a new scenario, or together with the newer snapshot.`,
        );
    return [sources.filter(({ asOf }) => asOf === undefined)];
  }

  *#readRound(round: readonly Source[]): Generator<void> {
    const { builder, counts } = this;
    const byName = round.toSorted((a, b) => compareNames(a.file, b.file));
    const namesakes = groupBy(round, baseName);
    const days = round.filter(isListing).flatMap(({ writtenOn }) => writtenOn ?? []);
    this.#asOf = round.find(({ asOf }) => asOf)?.asOf ?? days.sort()[0] ?? dayOf(Date.now());
    for (const phase of PHASES) {
      // Scripts change the estate as the listings leave it.
      builder.origins.isOn = false;
      if (phase === 'scripts' && !this.addsOnly) undeploy(builder, this.#ledger);
      if (phase === 'scripts') yield* this.#refresh(round);
      for (const source of phase === 'scripts' ? round : byName)
        for (const step of source.steps.filter((each) => each.phase === phase)) {
          const hasTwin = namesakes.get(baseName(source))?.length !== 1;
          this.file = source.file;
          builder.replaces = !this.addsOnly && !source.plan;
          builder.exported = isObservation(source) ? { file: source.file, hasTwin } : undefined;
          builder.origins.isOn = source.isCode || source.isInRepository;
          builder.origins.holder = source.holder;
          const read = yield* step.run(builder);
          counts.set(source, (counts.get(source) ?? 0) + read);
        }
    }
    builder.exported = undefined;
    builder.origins.isOn = false;
    yield* this.#refresh(round);
  }

  *#refresh(round: readonly Source[]): Generator<void> {
    const { builder } = this;
    const snapshot = round.find(({ asOf }) => asOf);
    if (snapshot) {
      builder.at = { file: snapshot.file };
      yield* expireUnread(builder, this.#ledger, this.#asOf);
    }
    yield* replaceOlder(builder, this.#ledger);
  }
}
