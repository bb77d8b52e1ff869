import type { Lack } from '../../engine/explain/decision';
import { Engine } from '../../engine/engine';
import { Editor } from '../../model/editor';
import { ACCOUNT, type Entity, type EntityType, type Fields, type Id } from '../../model/entity';
import { HIVE_SINGLETONS, isHiveType } from '../../model/hive';
import { listKeyOf } from '../../model/levels';
import { folderNames, fullName, hasDottedName } from '../../model/names';
import type { QuestionText } from '../../model/question';
import { Scenario } from '../../model/scenario';
import { Refusal, unlessRefused } from '../../model/refusal';
import { isSecurableType, TYPES } from '../../model/types';
import { validate } from '../../model/validation';
import { REBUILT } from '../../model/remarks';
import { isId, UUID } from './nouns';
import { couldBeObject, principalsIn } from './pasted-text';
import { readError } from './read-error';
import type { Recognised } from './recognise';

/** What the message leaves out, as the user says it. */
export interface Reporter {
  readonly name?: string;
  readonly isJob?: boolean;
  /** Needed where the message fits several. */
  readonly type?: EntityType;
}

export interface Sketch {
  readonly scenario: Scenario;
  readonly question: QuestionText;
}

const APPLICATION_ID = new RegExp(`^${UUID}$`, 'i');
const SOME_PATH = 's3://some-bucket';
const MOST_TABLES = 20;

class Sketcher {
  readonly editor = new Editor(Scenario.empty());
  readonly metastore = this.editor.create('metastore', ACCOUNT, 'my_metastore').id;
  readonly workspace = this.editor.create('workspace', ACCOUNT, 'my_workspace', { metastore: this.metastore })
    .id;

  principal(name: string, isJob = false): Entity {
    const fields = APPLICATION_ID.test(name) ? { applicationId: name } : undefined;
    const principal = this.editor.create(
      fields || isJob ? 'servicePrincipal' : 'user',
      ACCOUNT,
      name,
      fields,
    );
    this.editor.link(this.workspace, 'members', principal.id);
    return principal;
  }

  private ensure(type: EntityType, parent: Id, name: string, fields?: Fields): Entity {
    return (
      this.editor.scenario.namesakes(parent, type, name)[0] ?? this.editor.create(type, parent, name, fields)
    );
  }

  /** With whatever has to be around it. */
  object(type: EntityType, name: string, path = SOME_PATH): Entity {
    const { editor, metastore, workspace } = this;
    if (type === 'metastore') {
      editor.rename(metastore, name);
      return editor.scenario.get(metastore);
    }
    if (type === 'workspace') return editor.scenario.get(workspace);
    if (type === 'hiveCatalog') return editor.hive(workspace);
    if (HIVE_SINGLETONS.includes(type)) {
      const catalog = editor.hive(workspace);
      return this.ensure(type, catalog.id, catalog.name);
    }
    if (hasDottedName(type)) {
      const dot = name.lastIndexOf('.');
      if (dot < 0) throw new Refusal('The name is not in full.');
      const parent = this.object(TYPES[type].parents[0] ?? 'schema', name.slice(0, dot));
      return this.ensure(type, parent.id, name.slice(dot + 1));
    }
    if (type === 'externalLocation') {
      const credential = this.object('storageCredential', 'its_credential').id;
      return this.ensure(type, metastore, name, { path, credential });
    }
    if (isSecurableType(type)) return this.ensure(type, metastore, name);
    if (!TYPES[type].parents.includes('folder')) return this.ensure(type, workspace, name);
    const names = folderNames(name);
    const folder = editor.folder(workspace, `/${names.slice(0, -1).join('/')}`);
    return this.ensure(type, folder.id, names.at(-1) ?? name, isId(name) ? { externalId: name } : {});
  }

  give({ who, right, on }: Lack): void {
    this.editor.give(on.id, listKeyOf(on), who.id, right);
  }
}

/** Whom the message is about, or else the only email address around it. Other words and ids may name anything. */
export function callerIn({ who, text }: Recognised): string | undefined {
  const [address, other] = principalsIn(text).filter((name) => name.includes('@'));
  return who ?? (other ? undefined : address);
}

function build(message: Recognised, reporter: Reporter): Sketch | undefined {
  const { wording, privilege, types, mentions } = message;
  const type = types.length === 1 ? types[0] : types.find((each) => each === reporter.type);
  if (!wording.cause || !type) return undefined;
  const sketcher = new Sketcher();
  const { editor } = sketcher;
  const name =
    reporter.name?.trim() || callerIn(message) || (reporter.isJob ? 'my_service_principal' : 'my_user');
  const who = sketcher.principal(name, reporter.isJob);
  const object = sketcher.object(type, message.name ?? `some_${type.toLowerCase()}`, message.path);
  const prefix = `${fullName(editor.scenario, object).toLowerCase()}.`;
  const inside = [...mentions.keys()].filter(
    (each) => couldBeObject(each) && each.toLowerCase().startsWith(prefix),
  );
  for (const table of inside.slice(0, MOST_TABLES))
    sketcher.object(isHiveType(type) ? 'hiveTable' : 'table', table);
  if (wording.cause === 'binding') editor.set(object.id, 'bindings', []);
  if (wording.cause === 'owner') {
    editor.set(object.id, 'owner', sketcher.principal('its_owner').id);
    editor.set(object.id, 'reads', [
      sketcher.object('table', 'source_catalog.source_schema.source_table').id,
    ]);
    if (type === 'table') editor.set(object.id, 'type', 'view');
  }
  const [likeliest] = readError(editor.scenario, message).questions;
  if (!likeliest?.object || validate(editor.scenario).length > 0) return undefined;

  const question = { ...likeliest, object: likeliest.object, who: who.name };
  const isReported = (lack: Lack): boolean =>
    wording.cause === 'owner'
      ? lack.who.id !== who.id
      : lack.on.id === object.id &&
        (lack.right === privilege || privilege === '' || message.matched.includes(` and ${lack.right} on `));
  const engine = new Engine(editor.scenario.fork());
  const asked = engine.resolve(question);
  const { missing } = engine.explain(asked);
  const reported = missing.findIndex(isReported);
  if (reported < 0 && wording.cause === 'right') return undefined;
  for (const lack of missing.slice(0, Math.max(0, reported))) sketcher.give(lack);
  if (new Engine(editor.scenario).verdict(asked) !== 'deny') return undefined;

  editor.rename(ACCOUNT, `Error on ${fullName(editor.scenario, object)}`);
  editor.set(ACCOUNT, 'comment', REBUILT);
  // Expecting the denial would make every fix a breakage.
  editor.create('check', ACCOUNT, '', { question: asked, result: 'allow' });
  return validate(editor.scenario).length === 0 ? { scenario: editor.scenario, question } : undefined;
}

/** The least scenario that is refused as the message says, where it says enough to build one. No type is guessed. */
export function sketchOf(message: Recognised, reporter: Reporter = {}): Sketch | undefined {
  return unlessRefused(() => build(message, reporter));
}
