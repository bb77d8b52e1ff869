import { LIMITS } from '../../formats/scenario/limits';
import { UNPLACED_FOLDER } from '../../model/carried';
import { isBuiltIn } from '../../model/editor';
import { ACCOUNT, type Entity, type Id, type WorkspaceObjectType } from '../../model/entity';
import { cached, newMap } from '../../model/maps';
import { isPlannedId } from '../../model/marks';
import { folderNames, fullName } from '../../model/names';
import { Refusal } from '../../model/refusal';
import { livesInFolders, namespaceOf, TYPES, WORKSPACE_OBJECT_TYPES } from '../../model/types';
import { listed } from '../../model/wording';
import { usualWorkspace, workspaceOfFile } from './file-workspace';
import type { Gatherer } from './gatherer';

/** Finds or creates workspaces and the objects in them, by name or by Databricks id. */
export class Workspaces {
  readonly used = new Set<Id>();
  #current: Id | undefined;
  #usual: Id | undefined;
  #choices: Entity[] | undefined;
  #given: Entity[] | undefined;
  readonly #ofFiles = new Map<string, Id>();
  readonly #byId = new Map<string, Id>();
  #objects: ObjectIds | undefined;

  constructor(private readonly builder: Gatherer) {}

  /** The workspace of files that do not name theirs. */
  current(): Id {
    if (this.#current !== undefined) return this.#current;
    const { report, exported } = this.builder;
    if (!exported) return (this.#usual ??= this.#chooseUsual());
    const { file, hasTwin } = exported;
    // A workspace that an answer about one file adds is no choice for the next.
    return cached(this.#ofFiles, file, () =>
      this.named(workspaceOfFile(report, (this.#choices ??= this.#all()), file, hasTwin)),
    );
  }

  /** States facts of which the file itself says that they are about this workspace. */
  within<T>(workspace: Id, facts: () => T): T {
    const outer = this.#current;
    this.builder.said.name(workspace);
    this.#current = workspace;
    try {
      return facts();
    } finally {
      this.#current = outer;
    }
  }

  /** Goes on from another run, on the scenario that it made. The ids of what is only planned are not kept there. */
  continueFrom(other: Workspaces): void {
    this.#given = other.#ofEstate();
    this.#objects = structuredClone(other.#index());
    for (const [externalId, id] of other.#byId) this.#byId.set(externalId, id);
  }

  names(): string[] {
    return this.#all().map(({ name }) => name);
  }

  isUnplaced({ parent }: Entity): boolean {
    return `/${this.builder.scenario.get(parent).name}` === UNPLACED_FOLDER;
  }

  named(name: string): Id {
    const { builder } = this;
    const { id } =
      builder.scenario.child(ACCOUNT, 'workspace', name) ??
      this.#all().find(({ externalId }) => externalId === name) ??
      builder.add('workspace', ACCOUNT, name, false, /^\d+$/.test(name) ? { externalId: name } : {});
    this.used.add(id);
    builder.said.name(id);
    return id;
  }

  /** Where no file names it, the user may: that is how an id is joined to a workspace of the scenario. */
  withId(externalId: string, name?: string): Id {
    return cached(this.#byId, externalId, () => {
      const known = this.#all().find((each) => each.externalId === externalId);
      const choices = this.#all().flatMap((each) => (each.externalId ? [] : each.name));
      const query = { key: `workspace:${externalId}`, label: `Name of workspace ${externalId}`, choices };
      const { report } = this.builder;
      const id = this.named(known?.name ?? name ?? report.ask({ ...query, fallback: externalId }));
      if ((known ?? name ?? report.answer(query.key)) === undefined) this.doubtNew(externalId, externalId);
      if (isPlannedId(externalId)) return id;
      this.doubtChosen(report.answer(query.key));
      this.builder.editor.set(id, 'externalId', externalId);
      return id;
    });
  }

  /** One that the files only name may be one of the estate's by another name, where a change would show more. */
  doubtNew(name: string, externalId: string): void {
    const all = this.#ofEstate();
    if (all.some((each) => each.name === name || each.externalId === externalId)) return;
    const rivals = all.flatMap((each) => (each.externalId && !isPlannedId(externalId) ? [] : each.name));
    if (rivals.length > 0)
      this.builder.report.unfollowed.guesses.add(
        `Nothing says whether workspace ${name} is ${listed(rivals, 'or')}, so it was tried as another. Name that workspace.`,
      );
  }

  /** For a name that the user gave. */
  doubtChosen(name: string | undefined): void {
    if (name !== undefined) this.builder.report.unfollowed.doubtPlace('workspace', name, this.#ofEstate());
  }

  /** What holds the permissions that cover every object of a type. */
  root(type: WorkspaceObjectType): Entity {
    const { scenario, editor } = this.builder;
    if (type === 'folder') return this.object(type, '/');
    const root =
      scenario.child(this.current(), 'rootAcl', type) ?? editor.create('rootAcl', this.current(), type);
    this.builder.said.name(root.id);
    return root;
  }

  findObject(type: WorkspaceObjectType, externalId: string): Entity | undefined {
    return this.builder.scenario.find(idsIn(this.#index(), this.current(), type).get(externalId));
  }

  /** An object of the current workspace. One that has only an id is named after it. */
  object(type: WorkspaceObjectType, name: string | undefined, externalId?: string): Entity {
    const { builder } = this;
    const { scenario, editor } = builder;
    const known = externalId === undefined ? undefined : this.findObject(type, externalId);
    if (known && (name === undefined || !this.#isNewName(known, name, standInName(type, externalId)))) {
      this.#name(known);
      return known;
    }

    const kept = externalId === undefined || isPlannedId(externalId) ? {} : { externalId };
    const [parent, last] = this.#place(type, name ?? standInName(type, externalId));
    const namesake = scenario
      .namesakes(parent, type, last)
      .find((each) => TYPES[type].namespace || !externalId || !each.externalId);
    if (known && !namesake) {
      editor.move(known.id, parent);
      editor.rename(known.id, last);
    }
    const { id, implicit } = namesake ?? known ?? builder.add(type, parent, last, false, kept);
    if (implicit && type === 'gitFolder' && !isBuiltIn(scenario, scenario.get(id)))
      editor.set(id, 'type', type);
    if (name === undefined) builder.guess(`No file names ${last}, so it is called after its id.`);
    if (kept.externalId !== undefined) editor.set(id, 'externalId', externalId);
    if (externalId !== undefined) idsIn(this.#index(), this.current(), type).set(externalId, id);
    this.#name(scenario.get(id));
    return scenario.get(id);
  }

  /** Whether a file knows it by a better name than its id, or shows that it has been renamed or moved. */
  #isNewName(known: Entity, name: string, standIn: string): boolean {
    const { scenario, said, replaces } = this.builder;
    if (known.name === standIn) return true;
    if (!replaces || known.implicit || !said.before.find(known.id)) return false;
    if (!livesInFolders(known.type)) return name !== known.name;
    return name.startsWith('/') && `/${folderNames(name).join('/')}` !== fullName(scenario, known);
  }

  #name(object: Entity): void {
    const { scenario, said } = this.builder;
    if (!said.before.find(this.current())) return;
    for (let at = object; at.id !== ACCOUNT && !said.named.has(at.id); at = scenario.get(at.parent))
      said.name(at.id);
  }

  #place(type: WorkspaceObjectType, name: string): [parent: Id, name: string] {
    if (!livesInFolders(type)) return [this.current(), name];
    const path = name.startsWith('/') ? name : `${UNPLACED_FOLDER}/${name.replaceAll('/', '-')}`;
    const cut = path.lastIndexOf('/') + 1;
    const folders = cached(this.builder.editor.folders, this.current(), newMap<string, Id>);
    const known = cut < path.length ? folders.get(path.slice(0, cut)) : undefined;
    if (known !== undefined && cut > 1) return [known, path.slice(cut)];

    const names = folderNames(path);
    if (names.length > LIMITS.folderDepth)
      throw new Refusal(`A path has ${LIMITS.folderDepth} folders at most.`);
    const last = names.pop();
    if (last === undefined && type !== 'folder') throw new Refusal(`"${name}" is the root folder.`);
    if (last === undefined) return [this.current(), ''];
    const { builder } = this;
    let parent = builder.editor.folder(this.current(), '/').id;
    for (const each of names)
      parent = (builder.scenario.namesakes(parent, 'folder', each)[0] ?? builder.add('folder', parent, each))
        .id;
    if (cut < path.length) folders.set(path.slice(0, cut), parent);
    return [parent, last];
  }

  #chooseUsual(): Id {
    const { report } = this.builder;
    const name = usualWorkspace(report, this.#all());
    const choices = this.#ofEstate().map((each) => each.name);
    if (choices.length > 1 && report.answer('workspace') === undefined)
      report.unfollowed.guesses.add(
        `Nothing says which of the workspaces ${listed(choices)} this is for, so only ${name} was tried. Choose the workspace.`,
      );
    this.doubtChosen(report.answer('workspace'));
    return this.named(name);
  }

  /** Those that were there before the first run. */
  #ofEstate(): Entity[] {
    return (this.#given ??= this.builder.base.children(ACCOUNT, 'workspace'));
  }

  #all(): Entity[] {
    return this.builder.scenario.children(ACCOUNT, 'workspace');
  }

  #index(): ObjectIds {
    if (this.#objects) return this.#objects;
    const { base } = this.builder;
    const index: ObjectIds = new Map();
    for (const type of WORKSPACE_OBJECT_TYPES)
      for (const object of base.ofType(type))
        if (object.externalId)
          idsIn(index, base.enclosing(object, 'workspace')?.id, type).set(object.externalId, object.id);
    return (this.#objects = index);
  }
}

/** By workspace, namespace and id in Databricks. */
type ObjectIds = Map<Id | undefined, Map<string, Map<string, Id>>>;

const idsIn = (index: ObjectIds, workspace: Id | undefined, type: WorkspaceObjectType): Map<string, Id> =>
  cached(cached(index, workspace, newMap<string, Map<string, Id>>), namespaceOf(type), newMap<string, Id>);

const standInName = (type: WorkspaceObjectType, externalId: string | undefined): string =>
  `${TYPES[type].label} ${externalId}`;
