# A version 1 file with every key of the format. Every later release must open it whole, so it never changes.
grantlab: 1
id: version-1
name: Everything in version 1
description: Every key, once.
account:
  admins: [olga]
  comment: The account
  governedTags:
    pii: { values: [ssn], assigners: [olga] }
principals:
  - { type: user, name: ana, comment: An analyst, id: "9007199254740993" }
  - { type: user, name: olga }
  - { type: user, name: gone, active: false }
  - { type: servicePrincipal, name: bot, applicationId: a1b2, usedBy: [olga] }
  - { type: group, name: analysts, members: [ana], unknown: [members] }
metastores:
  - name: west
    region: us-west-2
    admin: olga
    externalAccess: true
    managedLocation: "s3://managed/west"
    grants: { olga: [CREATE CATALOG] }
    objects:
      - type: catalog
        name: sales
        owner: olga
        bindings: { prod: read-write }
        grants: { analysts: [USE CATALOG] }
        policies:
          - { name: hide, kind: columnMask, to: [analysts], except: [olga], when: "has_tag('pii')", columns: "has_tag_value('pii', 'ssn')", function: sales.core.guard }
          - { name: models, kind: grant, to: [analysts], privileges: [EXECUTE] }
      - { type: schema, name: sales.core, tags: { team: sales } }
      - { type: function, name: sales.core.guard, exempts: [olga] }
      - { type: table, name: sales.core.orders, rowFilter: sales.core.guard, grants: { analysts: [SELECT] }, columns: { ssn: { tags: { pii: ssn }, mask: sales.core.guard } } }
      - { type: table, name: sales.core.feed, streaming: true, reads: ["path:s3://lake/in"] }
      - { type: procedure, name: sales.core.load, security: definer, writes: ["table:sales.core.orders"] }
      - { type: storageCredential, name: role, readOnly: true }
      - { type: externalLocation, name: lake, path: "s3://lake", credential: role }
      - { type: connection, name: pg }
      - { type: catalog, name: billing, connection: pg }
      - { type: catalog, name: home, workspaceCatalog: prod }
      - { type: provider, name: partner }
      - { type: catalog, name: theirs, provider: partner, share: prices }
      - { type: recipient, name: customer }
      - { type: share, name: out, assets: ["table:sales.core.feed"], recipients: [customer] }
workspaces:
  - name: prod
    metastore: west
    region: us-west-2
    members: [analysts, bot]
    admins: [olga]
    entitlements: { users: [workspace-access] }
    autoEnabled: true
    accessControl: true
    allGroupsCount: true
    restrictAdmins: true
    localGroups: { reviewers: [ana] }
    rootAcls: { workspaceModel: { users: CAN READ } }
    objects:
      - { type: warehouse, name: bi, creator: olga, acl: { reviewers: CAN USE } }
      - { type: cluster, name: solo, mode: dedicated, dedicatedTo: ana, runtime: "15.10", adminOnlyLogs: true }
      - { type: clusterPolicy, name: small }
      - { type: notebook, name: /Team/load }
      - { type: query, name: /Team/top, warehouse: bi, sharing: owner }
      - { type: dashboard, name: /Team/board, publisher: olga, embedCredentials: false }
      - { type: job, name: nightly, runAs: bot, tasks: [{ run: "notebook:/Team/load", via: jobCluster, policy: small }] }
      - { type: pipeline, name: flow, notebooks: ["notebook:/Team/load"] }
      - { type: secretScope, name: keys, keyVault: true }
expect:
  - { who: ana, action: select, object: "table:sales.core.orders", workspace: prod, via: "warehouse:bi", result: deny, missing: ["USE SCHEMA on schema:sales.core"], note: No usage }
  - { who: olga, action: grant, object: "catalog:sales", metastore: west, with: { privilege: BROWSE }, result: allow, filtered: false, masked: [], assumed: false }
