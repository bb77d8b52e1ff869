import { Dormancy } from '../../src/analysis/findings/dormancy';
import { findAll } from '../../src/analysis/findings/find-all';
import { findingKey } from '../../src/analysis/findings/finding';
import { faultsOf } from '../../src/analysis/health';
import { Engine } from '../../src/engine/engine';
import type { Scenario } from '../../src/model/scenario';
import { finished } from '../../src/model/work';
import { workingAction } from '../../src/rules/workloads';

const findingsOf = (engine: Engine) => [...finished(findAll(engine)).values()].flat();

function worksForNobody(engine: Engine, entity) {
  const { scenario } = engine;
  const home = scenario.enclosing(entity, 'workspace');
  const places = home ? [home.id] : scenario.idsOf('workspace');
  return (places.length > 0 ? places : [undefined]).every(
    (workspace) =>
      engine.whoCan({ action: workingAction(entity), object: entity.id, workspace }).people.allow.length ===
      0,
  );
}

/** The findings on a partly known estate that are not true of the whole. One may hide behind a graver one there. */
export function falseFindings(full: Scenario, partial: Scenario): string[] {
  const engine = new Engine(full);
  const keys = new Set(findingsOf(engine).map(findingKey));
  function isTrue(finding) {
    const { kind, principal, detail } = finding;
    const entity = full.get(finding.entity.id);
    if (kind === 'broken' && workingAction(entity)) return worksForNobody(engine, entity);
    if (keys.has(findingKey(finding))) return true;
    if (kind === 'sole-owner') return keys.has(findingKey({ ...finding, kind: 'deactivated-owner' }));
    const right = { on: entity, key: entity.grants ? 'grants' : 'acl', to: principal, right: detail };
    return kind === 'dormant' && faultsOf(engine, entity).length > 0 && !!new Dormancy(engine).failure(right);
  }
  return findingsOf(new Engine(partial))
    .filter((each) => !isTrue(each))
    .map((each) => `${each.kind}: ${each.describe().title}. ${each.describe().reason}`);
}
