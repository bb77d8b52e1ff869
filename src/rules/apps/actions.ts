import type { ActionName } from '../../model/action-names';
import { isUnknown, type EntityType } from '../../model/entity';
import { builtInGroup } from '../../model/names';
import { resourcesOf, rightsBrought } from '../../model/resources';
import type { Actions } from '../action';
import { readActionOf } from '../catalog/uses';
import { factsOn, together } from '../footprint';
import { active, BUILT_IN_GROUPS, entryBy } from '../identity';
import { eitherOf, field, gapIn, listedIn, namedBy, not, possibly, principalIn } from '../relatives';
import {
  all,
  as,
  can,
  caveat,
  disputed,
  each,
  NOTHING_MORE,
  on,
  using,
  when,
  type HandOver,
  type Identity,
  type Requirement,
} from '../requirement';
import { memberAction, workspaceAccess } from '../workspace/object-actions';
import { endToEnd, enters } from '../workspace/runs';
import { addResource } from './attaching';
import { askingGenie } from './genie';
import { IN_A_SCHEMA } from './resources';
import { createToken } from './tokens';
import { AS_ITSELF, FOR_THE_USER, hasWork, work, workForTheUser } from './work';

/** Whose rights an app or agent has as itself. Where it names no principal, those of any member stand in. */
export const ownIdentity: Identity = {
  footprint: together(BUILT_IN_GROUPS, { own: ['runAs'], above: { workspace: ['id'] } }),
  of: (host, { scenario }) =>
    scenario.find(host.runAs) ?? gapIn(host, 'runAs') ?? builtInGroup(scenario, host.parent, 'users'),
};

const standingIn = (...parts: Requirement[]): Requirement =>
  using(
    together(ownIdentity.footprint, {
      own: ['id', 'resources', 'declared'],
      elsewhere: factsOn(['schema', ...IN_A_SCHEMA], 'id'),
    }),
    (host, { scenario }) =>
      host.runAs !== undefined
        ? {}
        : {
            standIn: {
              of: host,
              who: builtInGroup(scenario, host.parent, 'users').id,
              holds: resourcesOf(scenario, host).flatMap((entry) => rightsBrought(scenario, entry)),
              isPartial: isUnknown(host, 'resources') || isUnknown(host, 'declared'),
            },
          },
    ...parts,
  );

const itsServicePrincipal: HandOver = {
  ...ownIdentity,
  rule: 'app.identity',
  label: 'its service principal',
  why: ({ it, who, subject }) =>
    subject.runAs === undefined
      ? `${it} acts as a service principal of its own, with its resources and what all members hold`
      : `${it} acts as its service principal, ${who}, whoever opens it`,
};

const itsAgent: HandOver = {
  ...ownIdentity,
  rule: 'serve.declared',
  label: 'its own identity',
  why: ({ it }) => `${it} acts as an identity of its own, which reaches only the declared resources`,
};

function serving(identity: HandOver, forTheUser: Requirement): Requirement {
  const asItself = hasWork(AS_ITSELF);
  return all(
    when('it reads, writes or calls as itself', asItself, as(identity, standingIn(enters, work(AS_ITSELF)))),
    forTheUser,
    when(
      'it declares nothing',
      not(possibly(eitherOf(eitherOf(asItself, hasWork(FOR_THE_USER)), field('reads', Boolean)))),
      caveat(
        identity.rule,
        'What it reads, writes and calls',
        ({ it }) => `${it} does not say what it reads, writes or calls, so that was not checked`,
      ),
    ),
  );
}

const USING: Partial<Record<EntityType, ActionName>> = {
  servingEndpoint: 'query',
  genieSpace: 'ask',
  job: 'run',
  app: 'use',
  warehouse: 'run',
  experiment: 'view',
  connection: 'remote-query',
};

/** The action by which an agent reads or calls a resource of this type. */
export const useActionOf = (type: EntityType): ActionName => USING[type] ?? readActionOf(type);

const canUse: Requirement = {
  kind: 'can',
  label: 'read or call it',
  action: useActionOf,
};

const itsCreator: HandOver = {
  ...principalIn('creator'),
  rule: 'serve.creator',
  label: 'its creator',
  unseen: true,
  why: ({ it, who }) => `${it} loads its model and resources as its creator, ${who}`,
};

const creatorMayServe = as(
  itsCreator,
  entryBy('serve.creator'),
  workspaceAccess,
  on(namedBy('model', 'its model'), can('execute')),
  each(listedIn('declared', 'each declared resource'), canUse),
);

const ANSWERS = { phrase: 'get an answer from' };
const appRun = all(can('use'), serving(itsServicePrincipal, workForTheUser('app.user')));

/** Requests that pass through an app, an agent or a Genie space, and what sets those up. */
export const APP_ACTIONS: Partial<Record<EntityType, Actions>> = {
  app: { ...endToEnd(appRun, { ...ANSWERS, whole: all(active, appRun) }), 'add-resource': addResource },
  servingEndpoint: {
    ...endToEnd(
      all(
        can('query'),
        disputed('serve.creator-later', creatorMayServe, NOTHING_MORE),
        serving(itsAgent, workForTheUser('serve.user')),
      ),
      ANSWERS,
    ),
    deploy: memberAction('write', 'deploy', all(can('edit'), creatorMayServe)),
  },
  genieSpace: endToEnd(askingGenie, ANSWERS),
  workspace: { 'create-token': createToken },
};
