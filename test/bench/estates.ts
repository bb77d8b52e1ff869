import { Dice } from '../support/random-scenario';

export interface Shape {
  users: number;
  groups: number;
  depth: number;
  catalogs: number;
  schemas: number;
  tables: number;
  grants: number;
  workspaceObjects: number;
  dense?: boolean;
}

const L = {
  users: 10_000,
  groups: 2000,
  depth: 5,
  catalogs: 100,
  schemas: 20,
  tables: 50,
  grants: 200_000,
  workspaceObjects: 200,
};

/** `schemas` are per catalog, and `tables` per schema. */
export const SHAPES: Record<string, Shape> = {
  S: {
    users: 100,
    groups: 20,
    depth: 2,
    catalogs: 4,
    schemas: 5,
    tables: 50,
    grants: 2000,
    workspaceObjects: 20,
  },
  M: {
    users: 2000,
    groups: 300,
    depth: 3,
    catalogs: 20,
    schemas: 20,
    tables: 50,
    grants: 40_000,
    workspaceObjects: 100,
  },
  L,
  'L dense': { ...L, groups: 5000, depth: 10, workspaceObjects: 20_000, dense: true },
  XL: { ...L, catalogs: 1000, grants: 2_000_000 },
};

const VIEW_CHAINS = 100;
const VIEW_DEPTH = 10;
const CROWDED_GRANTS = 4000;

function principalsFor(dice: Dice, shape: Shape) {
  const users = Array.from({ length: shape.users }, (_, n) => `user${n}@example.com`);
  const groups = Array.from({ length: shape.groups }, (_, n) => ({
    type: 'group',
    name: `group-${n}`,
    members: [] as string[],
  }));
  const perLevel = Math.floor(shape.groups / shape.depth);
  groups
    .slice(perLevel)
    .forEach((group, n) =>
      groups[
        Math.min(Math.floor(n / perLevel), shape.depth - 2) * perLevel + dice.below(perLevel)
      ].members.push(group.name),
    );
  for (const user of users)
    for (const group of new Set([0, 1, 2].map(() => dice.pick(groups)))) group.members.push(user);
  return { users, groups };
}

function grant(object, principal: string, ...privileges: string[]) {
  const held = ((object.grants ??= {})[principal] ??= []);
  for (const privilege of privileges) if (!held.includes(privilege)) held.push(privilege);
}

function workspaceObjectsFor(
  dice: Dice,
  shape: Shape,
  users: string[],
  groupName: () => string,
  tables: string[],
) {
  const objects: object[] = [
    { type: 'warehouse', name: 'bi', creator: users[0], acl: { users: 'CAN USE' } },
    { type: 'cluster', name: 'shared', creator: users[0], acl: { users: 'CAN ATTACH TO' } },
  ];
  for (let n = 0; objects.length < shape.workspaceObjects; n++) {
    const folder = `/Teams/team${n % 200}/project${n}`;
    const reads = [`table:${dice.pick(tables)}`];
    const creator = dice.pick(users);
    objects.push(
      {
        type: 'folder',
        name: folder,
        acl: { [groupName()]: dice.pick(['CAN VIEW', 'CAN RUN', 'CAN EDIT']) },
      },
      { type: 'notebook', name: `${folder}/load`, creator, reads },
      { type: 'dashboard', name: `${folder}/report`, creator, warehouse: 'bi', reads },
      {
        type: 'job',
        name: `job${n}`,
        creator,
        acl: { [groupName()]: 'CAN MANAGE RUN' },
        tasks: [{ run: `notebook:${folder}/load` }],
      },
    );
  }
  return objects;
}

/** A seeded estate, as the data of a scenario file, with the names to ask about. */
export function makeEstate(size: string, seed: number) {
  const shape = SHAPES[size];
  const dice = new Dice(seed);
  const { users, groups } = principalsFor(dice, shape);
  const groupName = () => dice.pick(groups).name;
  const objects = [];
  const tables = [];
  let granted = 0;
  for (let c = 0; c < shape.catalogs; c++) {
    const catalog = { type: 'catalog', name: `catalog_${c}`, owner: groupName() };
    const team = Array.from({ length: Math.min(40, shape.groups / 4) }, groupName);
    for (const group of team) grant(catalog, group, 'USE CATALOG');
    grant(catalog, team[0], 'USE SCHEMA', 'SELECT');
    if (shape.dense)
      grant(catalog, 'account users', 'USE CATALOG', 'USE SCHEMA', ...(c % 10 < 8 ? ['SELECT'] : []));
    if (shape.dense && c === shape.catalogs - 1)
      for (const group of groups.slice(0, CROWDED_GRANTS))
        grant(catalog, group.name, dice.pick(['SELECT', 'MODIFY', 'BROWSE']));
    objects.push(catalog);
    for (let s = 0; s < shape.schemas; s++) {
      const schema = { type: 'schema', name: `${catalog.name}.schema_${s}`, owner: dice.pick(team) };
      const readers = Array.from({ length: 10 }, () => dice.pick(team));
      for (const group of readers) grant(schema, group, 'USE SCHEMA');
      grant(schema, readers[0], 'SELECT');
      objects.push(schema);
      for (let t = 0; t < shape.tables; t++) {
        const table = { type: 'table', name: `${schema.name}.table_${t}`, owner: dice.pick(readers) };
        objects.push(table);
        tables.push({ table, readers });
      }
    }
    granted += team.length + shape.schemas * 11;
  }
  for (; granted < shape.grants; granted++) {
    const { table, readers } = dice.pick(tables);
    grant(
      table,
      dice.chance(0.5) ? dice.pick(readers) : dice.chance(0.7) ? groupName() : dice.pick(users),
      dice.chance(0.85) ? 'SELECT' : 'MODIFY',
    );
  }
  const tableNames: string[] = tables.map(({ table }) => table.name);
  for (let chain = 0; shape.dense && chain < VIEW_CHAINS; chain++) {
    let source = `table:${dice.pick(tableNames)}`;
    for (let level = 0; level < VIEW_DEPTH; level++) {
      const name = dice.pick(tableNames).replace(/table_\d+$/, `view_${chain}_${level}`);
      objects.push({ type: 'view', name, owner: dice.pick(users), reads: [source] });
      source = `view:${name}`;
    }
  }
  const data = {
    grantlab: 1,
    name: `Estate ${size}`,
    principals: [...users.map((name) => ({ type: 'user', name })), ...groups],
    metastores: [{ name: 'main', objects }],
    workspaces: [
      {
        name: 'prod',
        metastore: 'main',
        members: groups.map((group) => group.name),
        admins: [users[0]],
        objects: workspaceObjectsFor(dice, shape, users, groupName, tableNames),
      },
    ],
    expect: [{ who: users[0], action: 'select', object: `table:${objects[2].name}`, result: 'allow' }],
  };
  grant(objects[0], users[0], 'ALL PRIVILEGES');
  return { size, data, users, groups: groups.map((group) => group.name), tables: tableNames };
}

export type Estate = ReturnType<typeof makeEstate>;
