import { disagreed, documented, inferred, unconfirmed } from '../sources';

export const CATALOG_RULES = {
  'uc.metastore.scope': documented(
    'securables',
    'A workspace sees the objects of the one metastore that it is attached to, and no others.',
  ),
  'uc.core.compute': documented(
    'requirements',
    'Unity Catalog is reached from warehouses, serverless, and standard or dedicated clusters on runtime 11.3 or later.',
  ),
  'uc.usage.catalog': documented(
    'privileges',
    'Using anything in a catalog takes USE CATALOG on it. Owning something inside it is not enough.',
  ),
  'uc.usage.schema': documented(
    'privileges',
    'Using anything in a schema takes USE SCHEMA, granted on the schema or on its catalog, or held by owning the schema.',
  ),
  'uc.core.control': documented(
    'concepts',
    'Administering an object takes ownership of it or MANAGE on it, its schema or its catalog. ALL PRIVILEGES does not include MANAGE.',
  ),
  'uc.owner.parent': documented(
    'concepts',
    'The owner of a catalog or schema controls what is inside it, but cannot read it without a grant.',
  ),
  'uc.browse': documented(
    'privileges',
    'BROWSE on a catalog or location shows its name and those of all that is in it, with no usage privileges and no data.',
  ),
  'uc.read-metadata': documented(
    'privileges',
    'READ METADATA shows everything that an owner sees about an object, and changes nothing.',
  ),
  'uc.admin.metastore': documented(
    'admins',
    'A metastore admin can see, tag, grant on and take over anything, but reads no data without a grant.',
  ),
  'uc.admin.account': documented(
    'admins',
    'An account admin attaches workspaces, appoints the metastore admin and grants on the metastore, with no rights on what is inside.',
  ),
  'uc.group.workspace-local': documented(
    'requirements',
    'A workspace-local group can neither hold Unity Catalog privileges nor own a securable.',
  ),

  'uc.type.privileges': documented('privileges', 'Each type of securable takes only its own privileges.'),
  'uc.type.metastore': documented(
    'privileges',
    'Creating something directly under the metastore takes the privilege of that name on the metastore.',
  ),
  'uc.type.view': documented('securables', 'Views of every kind are read-only, whatever is granted.'),
  'uc.type.foreign-catalog': documented(
    'foreign',
    'A foreign catalog is a read-only mirror of another database.',
  ),
  'uc.type.shared-catalog': documented('mounting', 'A catalog that is mounted from a share is read-only.'),
  'uc.priv.dml-beta': documented(
    'dml',
    'INSERT, UPDATE and DELETE grants need runtime 18.1 and do not work on dedicated compute, where only MODIFY writes.',
  ),

  'uc.action.select': documented(
    'privileges',
    'Reading a table or view takes SELECT, granted on it or inherited from its schema or catalog, or held by owning it.',
  ),
  'uc.action.select-foreign': documented(
    'foreign',
    'On dedicated compute, reading a foreign table also takes ownership of its connection.',
  ),
  'uc.action.insert': documented(
    'privileges',
    'Changing rows takes SELECT together with MODIFY, or with the narrower INSERT, UPDATE or DELETE.',
  ),
  'uc.action.alter-table': documented(
    'alterTable',
    "Changing a table's columns or properties takes SELECT and MODIFY. MANAGE alone does not do it.",
  ),
  'uc.action.maintain': inferred('dml', 'OPTIMIZE, VACUUM and RESTORE take SELECT and MODIFY.'),
  'uc.action.alter-view': inferred(
    'managing',
    "Only a view's owner changes its query, and must be able to read the new sources.",
  ),
  'uc.action.refresh': documented('privileges', 'REFRESH updates a materialized view or a streaming table.'),
  'uc.action.execute': documented(
    'privileges',
    'Calling a function or procedure, or loading a model, takes EXECUTE.',
  ),
  'uc.action.read-volume': documented(
    'volumes',
    'Reading files in a volume takes READ VOLUME, and nothing on the location beneath it.',
  ),
  'uc.action.read-files': documented(
    'privileges',
    'Reading a path in an external location takes READ FILES on the location.',
  ),
  'uc.action.write-files': documented(
    'privileges',
    'Writing to a path in an external location takes both READ FILES and WRITE FILES.',
  ),
  'uc.action.create-catalog': documented(
    'privileges',
    'Giving a catalog or schema its own managed path takes CREATE MANAGED STORAGE on the location that covers it.',
  ),
  'uc.action.create-schema': documented(
    'privileges',
    'Creating a schema takes USE CATALOG and CREATE SCHEMA.',
  ),
  'uc.action.create-table': documented(
    'privileges',
    'Creating an object in a schema takes the usage privileges and the CREATE privilege for its kind.',
  ),
  'uc.action.create-view': documented(
    'views',
    'Creating a view takes CREATE TABLE, as there is no CREATE VIEW, and the right to read each source.',
  ),
  'uc.action.create-external-table': documented(
    'privileges',
    'An external table or volume also takes the matching CREATE EXTERNAL privilege on the location that covers its path.',
  ),
  'uc.action.create-external-location': documented(
    'privileges',
    'Creating a location takes CREATE EXTERNAL LOCATION on both the metastore and the storage credential.',
  ),
  'uc.action.create-connection': documented(
    'securables',
    'A connection that uses a service credential takes CREATE CONNECTION on that credential. ACCESS is no substitute.',
  ),
  'uc.action.create-foreign-catalog': documented(
    'privileges',
    'Mirroring a database takes CREATE CATALOG on the metastore and CREATE FOREIGN CATALOG on the connection.',
  ),
  'uc.action.create-model-version': documented(
    'models',
    'Adding a version takes ownership of the model or CREATE MODEL VERSION on it.',
  ),
  'uc.action.use-service-credential': documented(
    'privileges',
    'Using a service credential takes ACCESS on it.',
  ),
  'uc.action.remote-query': documented(
    'remoteQueries',
    'Sending a query through a connection takes USE CONNECTION, and on dedicated compute MANAGE as well.',
  ),
  'uc.action.comment': documented(
    'comments',
    "A table's comment takes SELECT and MODIFY, a view's takes ownership, and most others take control of the object.",
  ),
  'uc.action.tag': documented(
    'privileges',
    'Tagging takes APPLY TAG, on the types that have that privilege.',
  ),
  'uc.action.rename': documented(
    'api',
    'Renaming takes control of the object and the privilege that would create it.',
  ),
  'uc.action.drop': documented(
    'privileges',
    'An object cannot be dropped while a share or clean room holds it.',
  ),
  'uc.action.transfer-definer-object': documented(
    'managing',
    'Only a metastore admin can hand a view, function or model to someone else. Others may name themselves or a group that they are in.',
  ),
  'uc.action.add-to-share': documented(
    'shares',
    "Only a share's owner adds to it, and only what they can read. Tables with their own filter or mask, and views over shared or foreign tables, are refused.",
  ),
  'uc.action.grant-share': documented(
    'grantingShares',
    'Granting a share takes rights on both the share and the recipient, or a metastore admin.',
  ),
  'uc.action.recipient-read': documented(
    'grantingShares',
    "A recipient reads what is in a share granted to it, for as long as the share's owner can.",
  ),
  'uc.action.mount-share': documented(
    'mounting',
    'Mounting a share takes CREATE CATALOG, with USE PROVIDER or ownership of the provider.',
  ),
  'uc.action.modify-clean-room': documented(
    'cleanRooms',
    "Changing a clean room takes MODIFY CLEAN ROOM. Data that is added must be readable by the caller and by the room's owner.",
  ),
  'uc.action.add-lineage': documented(
    'lineage',
    'Adding lineage takes MODIFY on the external object, with read rights upstream of it or write rights downstream.',
  ),
  'uc.action.external-access': documented(
    'api',
    "An outside engine needs the metastore's switch and EXTERNAL USE SCHEMA, which neither ownership nor ALL PRIVILEGES supplies.",
  ),
  'uc.action.external-path-access': documented(
    'api',
    'An outside engine needs EXTERNAL USE LOCATION for a path, which neither ownership nor ALL PRIVILEGES supplies.',
  ),

  'uc.view.owner-rights': documented(
    'authorizedUser',
    "A reader needs rights on the view alone. Each source is checked against the view's owner, on every query.",
  ),
  'uc.view.dedicated': documented(
    'views',
    'On dedicated compute up to runtime 15.3, the reader of a view must also be able to read everything beneath it.',
  ),
  'uc.function.owner-rights': documented('authorizedUser', "A function's body is checked against its owner."),
  'uc.procedure.security': documented(
    'authorizedUser',
    "A DEFINER procedure's body is checked against its owner, and an INVOKER procedure's against its caller.",
  ),
  'uc.mv.refresh': documented(
    'materialized',
    'A refresh runs as the owner, who must be able to read the sources. Whoever starts it need not.',
  ),

  'uc.bind.catalog': documented(
    'bindings',
    'An isolated catalog works only in the workspaces that it is bound to, whatever the grants, ownership or admin role.',
  ),
  'uc.bind.read-only': documented(
    'bindings',
    'An isolated catalog can be changed only from a workspace that is bound to it read-write.',
  ),
  'uc.bind.visibility': documented(
    'bindings',
    'From an unbound workspace, only the owner and the metastore admin see even the name.',
  ),
  'uc.bind.location': inferred(
    'locations',
    'The binding of a location or credential is tested whenever a privilege on it is used.',
  ),
  'uc.path.resolve': documented(
    'paths',
    'A path is governed by the table or volume that holds it, or else by its external location. Managed storage is closed to all.',
  ),
  'uc.path.volume': documented('volumes', "A /Volumes path always follows its volume's privileges."),
  'uc.path.ungoverned': documented(
    'anyFile',
    'Unity Catalog opens no path outside its locations. The legacy ANY FILE grant could, and is not modelled.',
  ),
  'uc.path.overlap': documented(
    'paths',
    'A new external object lies inside a location, and may neither contain nor lie inside another of its kind. Only managed roots may, as each stores in a subfolder of its own.',
  ),
  'uc.path.read-only': inferred(
    'locations',
    'A read-only location, or one on a read-only credential, refuses every write, to the tables and volumes in it too.',
  ),

  'uc.filter.effect': documented(
    'filters',
    'Filters and masks narrow a read that is already allowed. Owners and admins are not exempt.',
  ),
  'uc.filter.identity': documented(
    'applyingFilters',
    "A filter or mask function runs with its owner's rights, and its tests of identity see the reader.",
  ),
  'uc.filter.limits': documented(
    'filters',
    'A filtered or masked table cannot be reached by path. Dedicated compute needs runtime 15.4 to read it and 16.3 to write it, and policies need 16.4.',
  ),
  'uc.tag.governed': documented(
    'abac',
    'A governed tag also takes ASSIGN on the tag, even for the owner of the object.',
  ),
  'uc.abac.match': documented(
    'abac',
    'A policy applies to those in its TO list, on objects whose governed tags match. Tags pass from catalog to schema to table, but not to columns.',
  ),
  'uc.abac.except': documented('abacEvaluation', 'EXCEPT beats TO, within that one policy.'),
  'uc.abac.deny': documented(
    'abacDeny',
    'A DENY policy (Beta) takes away granting, revoking, transferring, and changing policies or bindings, on what it matches and all inside. It beats ownership, and spares metastore admins.',
  ),
  'uc.abac.conflict': documented(
    'abacEvaluation',
    'Two different filters on a table, or two different masks on a column, fail the query for whoever is subject to both.',
  ),
  'uc.abac.broken': documented(
    'abacEvaluation',
    'A policy that names a tag which is not governed fails every query in its scope.',
  ),
  'uc.abac.share': documented(
    'abacLimits',
    "A table under a policy can be shared only while the share's owner is exempt from it.",
  ),

  'uc.action.write-volume': disagreed(
    'volumes',
    'Writing files in a volume takes both READ VOLUME and WRITE VOLUME.',
    'The overview pages ask for WRITE VOLUME alone.',
  ),
  'uc.action.attach-workspace': disagreed(
    'securables',
    'A metastore admin may attach a workspace.',
    'The API reference allows only account admins.',
  ),
  'uc.action.describe-top-level': disagreed(
    'api',
    'Any privilege on a credential, location, connection or clean room shows its basic details, as USE SHARE, USE RECIPIENT and USE PROVIDER do for theirs.',
    'The newest page on locations names only MANAGE and READ METADATA.',
  ),
  'uc.action.grant-external-use': disagreed(
    'privileges',
    "Only the catalog's owner grants EXTERNAL USE SCHEMA. A location's owner or a holder of MANAGE grants EXTERNAL USE LOCATION.",
    'For a location, the reference names only holders of MANAGE, and the API only owners.',
  ),
  'uc.action.revoke-share': disagreed(
    'api',
    'Revoking a share takes its ownership, or USE SHARE with SET SHARE PERMISSION.',
    'The guide accepts USE SHARE alone.',
  ),
  'uc.action.set-filter': disagreed(
    'applyingFilters',
    'Setting a filter or mask takes ownership, or control together with SELECT.',
    'Text from June 2026 does not ask for SELECT.',
  ),
  'uc.inherit.metastore': disagreed(
    'privileges',
    'READ METADATA on the metastore reaches everything in it.',
    'Older pages say that no metastore grant is inherited.',
  ),
  'uc.manage.usage': disagreed(
    'concepts',
    'MANAGE on a catalog or schema works without the usage privilege on that same object.',
    'Up to June 2026 it also needed USE CATALOG or USE SCHEMA there.',
  ),
  'uc.admin.metastore-create': disagreed(
    'privileges',
    'A metastore admin needs the usual grants to create schemas and locations and to use service credentials.',
    'The API reference lets the admin skip those checks.',
  ),
  'uc.admin.metastore-drop': disagreed(
    'dropTable',
    'A metastore admin directly drops catalogs, tables, views, volumes, functions, models and external metadata, and anything else only after taking it over.',
    'The API reference leaves out tables, views and functions, and no page rules out the other types.',
  ),
  'uc.type.metastore-extra': disagreed(
    'connections',
    'USE CONNECTION and CREATE FOREIGN CATALOG on the metastore cover every connection.',
    "The reference's entries for those privileges name connections only.",
  ),
  'uc.type.external-use-level': disagreed(
    'privileges',
    'EXTERNAL USE SCHEMA on a catalog is inherited by its schemas.',
    'The reference allows it on schemas only.',
  ),
  'uc.abac.refresh': disagreed(
    'abacLimits',
    'A refresh whose owner is subject to a policy stores the filtered or masked rows.',
    'Text from June 2026 says that the refresh fails.',
  ),
  'uc.open.create-model': disagreed(
    'securables',
    'Creating a model takes CREATE MODEL.',
    'The API reference and the ML guide also accept CREATE FUNCTION.',
  ),
  'uc.open.share-owner': disagreed(
    'managing',
    'Only a metastore admin transfers a share.',
    'Other pages also allow its owner, or USE SHARE with SET SHARE PERMISSION.',
  ),
  'uc.action.edit-model': unconfirmed(
    'models',
    "A model's aliases and versions are edited by its owner, a metastore admin, or whoever else controls it.",
    'The page names only the owner and the metastore admin.',
  ),
  'uc.action.run-clean-room-task': unconfirmed(
    'cleanRooms',
    'Running a task takes EXECUTE CLEAN ROOM TASK or ownership of the room.',
    "It may also fail once the room's owner can no longer read its data.",
  ),
  'uc.action.bind-workspace': unconfirmed(
    'bindings',
    'Bindings are changed only from a workspace in which the object is available.',
    'Its owner and the metastore admin may be able to change them from any attached workspace.',
  ),
  'uc.bind.rebinding': unconfirmed(
    'bindings',
    "A catalog's bindings can be changed from a workspace that is bound to it read-only.",
    'That may count as a write.',
  ),
  'uc.drop.shared-inside': unconfirmed(
    'privileges',
    'A catalog or schema cannot be dropped while a share or clean room holds something inside it.',
    'The docs speak only of the asset itself, so the drop may be allowed.',
  ),
  'uc.open.unlisted-shares': unconfirmed(
    'securables',
    'Only the shares and clean rooms that are listed count.',
    'In a metastore that is listed in part, another may deliver an object or block its drop.',
  ),
  'uc.type.provisional': unconfirmed(
    'securables',
    'An object that was only ever named with ON TABLE is read as a table.',
    "It may be a view, and then its owner's rights on its sources matter too.",
  ),
  'uc.open.view-binding': unconfirmed(
    'bindings',
    'Bindings also apply to the sources of a view or function.',
    'They may be tested only on the object that the query names.',
  ),
  'uc.open.inherited-manage': unconfirmed(
    'concepts',
    'MANAGE or READ METADATA on a container reaches what is inside it without further usage privileges.',
    'It may need USE CATALOG and USE SCHEMA all the way down.',
  ),
  'uc.open.catalog-owner-usage': unconfirmed(
    'concepts',
    "Owning a catalog gives neither USE SCHEMA nor the right to create in someone else's schema.",
    "The catalog's owner may pass those checks.",
  ),
  'uc.open.admin-direct': unconfirmed(
    'privileges',
    'A metastore admin cannot grant the EXTERNAL USE privileges directly.',
    'The admin may be able to, as with every other privilege.',
  ),
  'uc.open.manage-ddl': unconfirmed(
    'privileges',
    'MANAGE covers renaming a table or view, but not editing a view, commenting or tagging.',
    'Renaming may take ownership, and MANAGE may cover the others.',
  ),
  'uc.open.read-only-grants': unconfirmed(
    'bindings',
    'Grants, policies and changes of owner count as writes under a read-only binding.',
    'A read-only binding may block only changes to data and objects.',
  ),
  'uc.open.storage-binding': unconfirmed(
    'locations',
    "An existing table or volume follows its own privileges and its catalog's binding, also when it is reached by path.",
    "Its location's privileges, or the binding of the location or credential, may be tested instead.",
  ),
  'uc.open.mv-owner': unconfirmed(
    'materialized',
    'The stored rows of a materialized view or streaming table stay readable after its owner loses the sources.',
    'It may fail as a plain view does.',
  ),
  'uc.open.deleted-owner': unconfirmed(
    'securables',
    "What runs with its owner's rights fails once that owner is deactivated.",
    'Failures are reported only after deletion, so it may keep working.',
  ),
  'uc.open.system-catalog': unconfirmed(
    'privileges',
    'USE SCHEMA on the system catalog is inherited, as on any other.',
    'One report says that it is not.',
  ),
  'uc.open.previews': unconfirmed(
    'dml',
    'INSERT, UPDATE and DELETE grants work.',
    'They are in Beta, and where the preview is off only MODIFY writes.',
  ),
} as const;
