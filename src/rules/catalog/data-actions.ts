import type { ActionKind } from '../../model/action-names';
import { isUnknown, type EntityType } from '../../model/entity';
import type { Privilege } from '../../model/rights';
import type { Actions, Action } from '../action';
import { onClusterBelow, onDedicated } from '../compute';
import { nothingGone } from '../gone';
import {
  argument,
  both,
  declares,
  eitherOf,
  field,
  gapIn,
  isSet,
  isType,
  itsCatalog,
  itsSchema,
  namedBy,
  newSources,
  not,
} from '../relatives';
import {
  all,
  any,
  as,
  can,
  disputed,
  each,
  fact,
  never,
  NO_WAY,
  NOTHING_MORE,
  on,
  testing,
  when,
  type Requirement,
} from '../requirement';
import type { RuleId } from '../rule-book';
import { control, ownership, usage } from './control';
import { action, inapplicable } from './define';
import { holds, metastoreAdmin, owns } from './holding';
import { providerDelivers } from './mounted-shares';
import {
  filterBody,
  ownersRights,
  readerNeedsSources,
  readsAndWrites,
  refresher,
  sources,
  sourcesAsOwner,
  sourcesUndeclared,
  withOwnersRights,
} from './owner-rights';
import { outsidePolicies, protectionsAllow, unprotected } from './filters-and-masks';
import { throughCatalog } from './reach';
import { ownerActive } from './sharing';
import { externalAccessOn, storageAllows } from './storage';
import { canRead, execute, executeModel, queryIndex, readVolume, select } from './uses';

const reading = all(throughCatalog('read'), usage);
const writing = all(throughCatalog('write'), usage);

const ownsConnection = when(
  'on dedicated compute',
  onDedicated,
  on(itsCatalog, on(namedBy('connection', 'its connection'), owns('uc.action.select-foreign'))),
);

const typeIsKnown = testing({ own: ['type'] }, (table) => gapIn(table, 'type') ?? true);

/** What is only supposed to be a table may be refreshed too, as a streaming table or a materialized view. */
const isStreaming = eitherOf(isSet('streaming'), not(typeIsKnown));

// An import that only saw `ON TABLE` cannot tell a table from a view.
const typeInDoubt = when(
  'its type is provisional',
  testing({ own: ['type'] }, (table) => isUnknown(table, 'type')),
  disputed(
    'uc.type.provisional',
    NOTHING_MORE,
    as(
      ownersRights('uc.view.owner-rights'),
      fact({
        rule: 'uc.type.provisional',
        label: 'readable sources',
        test: typeIsKnown,
        required: ({ it }) => `The sources of ${it} must be readable`,
      }),
    ),
  ),
);

const knownTable = fact({
  rule: 'uc.type.view',
  label: 'a table, not a view',
  quiet: true,
  test: typeIsKnown,
  required: ({ it }) => `${it} must be a table, not a view`,
});

const modify = (rule: RuleId): Requirement => holds('MODIFY', { rule });

const writable = all(storageAllows(true), protectionsAllow(true, filterBody));

const changeTable = (privilege: Requirement): Requirement =>
  all(writing, knownTable, select, privilege, writable);

function changeRows(privilege: Privilege): Requirement {
  const [broad, eitherOf] = [
    modify('uc.action.insert'),
    holds('MODIFY', { rule: 'uc.action.insert', or: [privilege] }),
  ];
  return changeTable(
    when(
      'the compute supports the narrower privileges',
      both(not(onDedicated), not(onClusterBelow('18.1'))),
      disputed('uc.open.previews', eitherOf, broad),
      modify('uc.priv.dml-beta'),
    ),
  );
}

const refresh = all(
  writing,
  holds('REFRESH', { rule: 'uc.action.refresh' }),
  as(
    refresher,
    ownerActive,
    usage,
    nothingGone,
    each(
      sources,
      canRead,
      disputed(
        'uc.abac.refresh',
        NOTHING_MORE,
        when(
          'it is a table',
          isType('table'),
          outsidePolicies('uc.abac.refresh', () => 'the refresh would fail'),
        ),
      ),
    ),
  ),
);

const storedRows = disputed('uc.open.mv-owner', NOTHING_MORE, sourcesAsOwner('uc.view.owner-rights'));

const theFunction = argument('function', 'the function');
export const executesFunction = on(theFunction, can('execute'));

const changeProtection = all(
  throughCatalog('annotate'),
  any(
    all(control('table'), disputed('uc.action.set-filter', select, NOTHING_MORE)),
    ownership('table', 'uc.action.set-filter'),
  ),
);
const setProtection = all(changeProtection, executesFunction);
const PROTECTING: Actions = {
  'set-filter': action('manage', 'set a row filter on', setProtection, { required: [['function']] }),
  'set-mask': action('manage', 'set a column mask on', setProtection, { required: [['function']] }),
  'drop-filter': action('manage', 'remove a row filter or mask from', changeProtection),
};

const externalUse = (rule: RuleId): Requirement => {
  const held = (here: boolean): Requirement => holds('EXTERNAL USE SCHEMA', { rule, here });
  return all(
    externalAccessOn,
    on(itsSchema, disputed('uc.type.external-use-level', held(false), held(true))),
  );
};

const notWritable = (phrase: string): Action =>
  inapplicable(
    'write',
    phrase,
    'uc.type.view',
    ({ it }) => `${it} is not a table, and views can never be written to`,
  );

const viewActions = (type: EntityType): Actions => ({
  select: action(
    'read',
    'select from',
    all(
      reading,
      select,
      providerDelivers,
      sourcesAsOwner('uc.view.owner-rights', sourcesUndeclared),
      readerNeedsSources,
    ),
  ),
  insert: notWritable('insert into'),
  update: notWritable('update'),
  delete: notWritable('delete from'),
  alter: action(
    'write',
    'alter',
    all(
      throughCatalog('write'),
      disputed('uc.open.manage-ddl', ownership(type, 'uc.action.alter-view'), control(type)),
      when(
        'new sources are named',
        testing({ setting: ['args'] }, (_, { args }) => !!args.reads?.length),
        as(ownersRights('uc.action.alter-view'), each(newSources, canRead)),
      ),
    ),
    { optional: ['reads'] },
  ),
  refresh: inapplicable(
    'write',
    'refresh',
    'uc.action.refresh',
    ({ it }) => `${it} stores no rows, so there is nothing to refresh`,
  ),
});

const executeAction = (kind: ActionKind, ...parts: Requirement[]): Actions => ({
  execute: action(kind, 'execute', all(reading, ...parts)),
});

/** Actions on what a schema holds, other than those that every securable has. */
export const DATA_ACTIONS: Partial<Record<EntityType, Actions>> = {
  table: {
    select: action(
      'read',
      'select from',
      all(
        reading,
        select,
        providerDelivers,
        ownsConnection,
        storageAllows(false),
        storedRows,
        typeInDoubt,
        protectionsAllow(false, filterBody),
      ),
    ),
    insert: action('write', 'insert into', changeRows('INSERT')),
    update: action('write', 'update', changeRows('UPDATE')),
    delete: action('write', 'delete from', changeRows('DELETE')),
    alter: action(
      'write',
      'alter',
      all(writing, knownTable, select, modify('uc.action.alter-table'), storageAllows(true)),
    ),
    maintain: action(
      'write',
      'optimize or vacuum',
      all(writing, knownTable, select, modify('uc.action.maintain'), storageAllows(true)),
    ),
    refresh: action(
      'write',
      'refresh',
      when(
        'it is a streaming table',
        isStreaming,
        refresh,
        never(
          'uc.action.refresh',
          'only a streaming table is refreshed',
          ({ it }) => `${it} is not a streaming table, so there is nothing to refresh`,
        ),
      ),
    ),
    ...PROTECTING,
    'external-access': action(
      'read',
      'use an external engine to read',
      all(
        can('select'),
        externalUse('uc.action.external-access'),
        unprotected('uc.action.external-access', () => 'external engines cannot enforce that'),
      ),
    ),
  },
  view: viewActions('view'),
  metricView: viewActions('metricView'),
  materializedView: {
    ...viewActions('materializedView'),
    select: action(
      'read',
      'select from',
      all(reading, select, providerDelivers, storedRows, protectionsAllow(false, filterBody)),
    ),
    refresh: action('write', 'refresh', refresh),
    ...PROTECTING,
  },
  vectorIndex: { select: action('read', 'query', all(reading, queryIndex)) },
  volume: {
    'read-volume': action(
      'read',
      'read files in',
      all(reading, readVolume, providerDelivers, storageAllows(false)),
    ),
    'write-volume': action(
      'write',
      'write files in',
      all(
        writing,
        disputed('uc.action.write-volume', readVolume, NOTHING_MORE),
        holds('WRITE VOLUME', { rule: 'uc.action.write-volume' }),
        storageAllows(true),
      ),
    ),
    'external-access': action(
      'read',
      'use an external engine to read',
      all(can('read-volume'), externalUse('uc.action.external-access')),
    ),
  },
  function: executeAction('read', execute, providerDelivers, sourcesAsOwner('uc.function.owner-rights')),
  procedure: executeAction(
    'run',
    execute,
    providerDelivers,
    when(
      'it has a body that reads or writes',
      eitherOf(declares('reads'), declares('writes')),
      when(
        'it is SQL SECURITY DEFINER',
        field('security', (security) => security === 'definer'),
        withOwnersRights('uc.procedure.security', readsAndWrites),
        readsAndWrites,
      ),
    ),
  ),
  model: {
    ...executeAction('read', executeModel, providerDelivers),
    'create-model-version': action(
      'write',
      'add a version to',
      all(writing, holds('CREATE MODEL VERSION', { rule: 'uc.action.create-model-version' })),
    ),
    'edit-model': action(
      'write',
      'edit the aliases and versions of',
      all(
        throughCatalog('write'),
        any(
          disputed('uc.action.edit-model', control('model'), NO_WAY),
          ownership('model', 'uc.action.edit-model'),
          metastoreAdmin,
        ),
      ),
    ),
  },
};
