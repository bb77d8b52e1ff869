import { apiWord } from '../../../model/api-names';
import { rightsHeld, type Entity, type Id } from '../../../model/entity';
import { SINGLE_HIVE_PRIVILEGES, type HivePrivilege } from '../../../model/hive';
import { objectSql } from '../../../sql/naming';
import { DOUBTS } from '../script';
import type { SheetPhase, SqlSheet } from './sheet';

const KEYS = ['grants', 'denies'] as const;

/** Databricks stores ALL PRIVILEGES as the seven that it stands for. */
function held(entity: Entity, key: (typeof KEYS)[number], to: Id): HivePrivilege[] {
  const rights = rightsHeld(entity[key], to);
  return SINGLE_HIVE_PRIVILEGES.filter((each) => rights.includes(each) || rights.includes('ALL PRIVILEGES'));
}

const without = (all: readonly HivePrivilege[], some: readonly HivePrivilege[]): HivePrivilege[] =>
  all.filter((each) => !some.includes(each));

const TAKES_BOTH = 'REVOKE takes a grant and lifts a denial at once, and not all of those are known.';

/** The grants and denials of one Hive object. REVOKE ends both, so whichever is to stay is written again. */
export function writeHiveLists(sheet: SqlSheet, was: Entity, is: Entity): void {
  const { change } = sheet;
  const holders = [was, is].flatMap((each) => KEYS.flatMap((key) => each[key] ?? [])).map(({ to }) => to);
  for (const to of new Set(holders)) {
    const [hadGrants, hadDenials] = [held(was, 'grants', to), held(was, 'denies', to)];
    const [grants, denials] = [held(is, 'grants', to), held(is, 'denies', to)];
    const object = (phase: SheetPhase): string => objectSql(sheet.at(phase), is);
    const write = (phase: SheetPhase, verb: string, privileges: readonly HivePrivilege[]): string[] => {
      const list =
        privileges.length === SINGLE_HIVE_PRIVILEGES.length
          ? 'ALL PRIVILEGES'
          : privileges.map(apiWord).join(', ');
      return list
        ? [`${verb} ${list} ON ${object(phase)} ${verb === 'REVOKE' ? 'FROM' : 'TO'} ${sheet.principal(to)};`]
        : [];
    };
    const [taken, lifted] = [without(hadGrants, grants), without(hadDenials, denials)];
    const revoked = SINGLE_HIVE_PRIVILEGES.filter((each) => taken.includes(each) || lifted.includes(each));
    const again = (list: readonly HivePrivilege[]): HivePrivilege[] =>
      list.filter((each) => revoked.includes(each));
    const newDenials = without(denials, hadDenials);
    if (to === was.owner && newDenials.length + again(denials).length > 0) {
      sheet.remarks.omit('A denial to the owner of', is);
      continue;
    }
    const mayPredate =
      (taken.length > 0 && change.mayPredate(is.id, 'grants')) ||
      (lifted.length > 0 && change.mayPredate(is.id, 'denies'));
    // What the scenario knows of each privilege that is revoked must cover the list that the revoke is not meant for.
    const takesUnknown =
      (without(taken, hadDenials).length > 0 && !change.knew(is.id, 'denies')) ||
      (without(lifted, hadGrants).length > 0 && !change.knew(is.id, 'grants'));
    const why = mayPredate ? DOUBTS.heldBefore : takesUnknown && TAKES_BOTH;
    const early = (list: readonly HivePrivilege[]): readonly HivePrivilege[] =>
      why ? list : without(list, revoked);
    if (why && lifted.length === 0) sheet.remarks.keepAccess(is);
    // Denials come before all grants and go after all revokes, so that nobody gets through in between.
    sheet.addUnless(false, 'protect', is, write('protect', 'DENY', early(newDenials)));
    sheet.addUnless(false, 'grant', is, write('grant', 'GRANT', early(without(grants, hadGrants))));
    if (revoked.length === 0) continue;
    const phase = lifted.length > 0 ? 'undeny' : sheet.revokePhase;
    sheet.addUnless(
      why && { why, lookUp: `SHOW GRANTS ${sheet.principal(to)} ON ${object(phase)};` },
      phase,
      is,
      [
        ...write(phase, 'REVOKE', revoked),
        ...write(phase, 'DENY', again(denials)),
        ...write(phase, 'GRANT', again(grants)),
      ],
    );
  }
}
