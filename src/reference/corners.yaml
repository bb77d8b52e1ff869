# Rules that a decision shows only in an unusual case. "Try it" cuts out the checks that cite its rule, and asks them afresh.
# A rule that decides an answer without being the title of a step is named in the note of the checks that show it.
grantlab: 1
account:
  admins: [ida]
  governedTags:
    pii: { values: [email], assigners: [olga] }
principals:
  - { type: user, name: ana }
  - { type: user, name: mara }
  - { type: user, name: olga }
  - { type: user, name: wes }
  - { type: user, name: ida }
  - { type: servicePrincipal, name: bot }
  - { type: servicePrincipal, name: shop-sp }
  - { type: group, name: team, members: [ana] }
  - { type: group, name: unassigned, members: [ana] }
  - { type: group, name: platform, members: [mara] }
metastores:
  - { name: north, objects: [{ type: catalog, name: hive_metastore, owner: ana }] }
  - { name: south, unknown: [objects], objects: [{ type: catalog, name: draft, owner: ana }] }
  - name: west
    admin: mara
    externalAccess: true
    grants: { ana: [CREATE CATALOG, CREATE CONNECTION, USE CONNECTION, USE SHARE] }
    objects:
      - { type: storageCredential, name: key, owner: olga }
      - { type: storageCredential, name: admin_key, owner: mara }
      - { type: externalLocation, name: lake, owner: olga, path: "s3://lake", credential: key }
      - { type: externalLocation, name: vault, owner: olga, path: "s3://vault", credential: key, bindings: { other: read-write } }
      - { type: serviceCredential, name: mail, owner: olga }
      - { type: connection, name: erp_db, owner: olga }
      - { type: catalog, name: sales, owner: olga, grants: { team: [USE CATALOG, USE SCHEMA, SELECT, EXTERNAL USE SCHEMA] } }
      - { type: schema, name: sales.core, owner: olga }
      - { type: table, name: sales.core.orders, owner: olga, grants: { ana: [INSERT] } }
      - { type: table, name: sales.core.notes, owner: ana }
      - { type: table, name: sales.core.imported, owner: olga, unknown: [type] }
      - { type: table, name: sales.core.unlisted, owner: olga, unknown: [grants] }
      - { type: view, name: sales.core.orphaned, owner: olga, gone: ["table:sales.core.dropped"] }
      - { type: function, name: sales.core.redact, owner: olga }
      - { type: function, name: sales.core.lookup, owner: olga, reads: ["table:sales.core.orders"], grants: { ana: [EXECUTE] } }
      - { type: function, name: sales.core.stale, owner: mara, reads: ["table:sales.core.orders"] }
      - { type: table, name: sales.core.staff, owner: olga, columns: { pay: { mask: sales.core.redact } } }
      - { type: table, name: sales.core.deals, owner: olga, rowFilter: sales.core.stale }
      - type: table
        name: sales.core.customers
        owner: olga
        columns: { email: { tags: { pii: email } } }
        policies: [{ name: mask_pii, kind: columnMask, to: [account users], except: [team], columns: "has_tag('pii')", function: sales.core.redact }]
      - type: table
        name: sales.core.cards
        owner: olga
        policies: [{ name: locked, kind: deny, for: table, to: [account users] }]
      - type: table
        name: sales.core.leads
        owner: olga
        policies: [{ name: by_tag, kind: rowFilter, to: [team], when: "has_tag('deleted')", function: sales.core.redact }]
      - { type: view, name: sales.core.recent, owner: olga, reads: ["table:sales.core.orders"] }
      - { type: view, name: sales.core.opaque, owner: olga, unknown: [reads] }
      - { type: view, name: sales.core.peek, owner: olga, reads: ["table:people.hr.pay"] }
      - { type: materializedView, name: sales.core.totals, owner: mara, reads: ["table:sales.core.orders"] }
      - { type: materializedView, name: sales.core.emails, owner: olga, reads: ["table:sales.core.customers"] }
      - { type: volume, name: sales.core.files, owner: olga }
      - { type: catalog, name: people, owner: olga, bindings: { other: read-write } }
      - { type: schema, name: people.hr, owner: olga }
      - { type: table, name: people.hr.pay, owner: olga }
      - { type: catalog, name: lab, owner: olga, bindings: { main: read-only, other: read-write }, grants: { ana: [MANAGE] } }
      - { type: schema, name: lab.trials, owner: mara }
      - { type: table, name: lab.trials.results, owner: olga }
      - { type: catalog, name: system, grants: { ana: [USE CATALOG, USE SCHEMA, SELECT] } }
      - { type: schema, name: system.billing }
      - { type: table, name: system.billing.usage }
      - { type: catalog, name: erp, owner: olga, connection: erp_db, grants: { ana: [USE CATALOG, USE SCHEMA, SELECT] } }
      - { type: schema, name: erp.books, owner: olga }
      - { type: table, name: erp.books.invoices, owner: olga }
      - { type: provider, name: atlas, owner: olga }
      - { type: catalog, name: maps, owner: olga, provider: atlas, share: roads }
      - { type: schema, name: maps.eu, owner: olga }
      - { type: table, name: maps.eu.roads, owner: olga }
      - { type: catalog, name: studio, owner: ana }
      - { type: schema, name: studio.drafts, owner: olga }
      - { type: table, name: studio.drafts.sketches, owner: olga }
      - { type: catalog, name: help, owner: olga }
      - { type: schema, name: help.kb, owner: olga }
      - { type: table, name: help.kb.articles, owner: olga }
      - { type: vectorIndex, name: sales.core.customer_search, owner: olga, reads: ["table:sales.core.customers"] }
      - { type: catalog, name: outbox, owner: olga }
      - { type: schema, name: outbox.sent, owner: olga }
      - { type: table, name: outbox.sent.prices, owner: olga }
      - { type: share, name: price_list, owner: olga, assets: ["table:outbox.sent.prices"] }
      - { type: share, name: figures, owner: olga, assets: ["table:sales.core.notes"] }
workspaces:
  - { name: remote, metastore: south, members: [ana] }
  - { name: other, metastore: west, members: [ana, olga] }
  - name: standard
    metastore: west
    members: [ana, olga]
    accessControl: false
    objects:
      - { type: warehouse, name: free, creator: olga }
      - { type: secretScope, name: keys, creator: olga }
      - { type: servingEndpoint, name: scorer, creator: olga }
  - name: lab
    metastore: west
    members: [ana]
    entitlements: { ana: [workspace-access, allow-cluster-create] }
    objects:
      - { type: clusterPolicy, name: tiny }
      - { type: notebook, name: /Users/ana/load }
      - { type: job, name: sized, creator: ana, tasks: [{ run: "notebook:/Users/ana/load", via: jobCluster, policy: tiny }] }
  - { name: detached, members: [ana] }
  - { name: northern, metastore: north, members: [ana] }
  - name: legacy
    members: [ana, olga, wes]
    admins: [wes]
    hive:
      - { type: anyFile, name: hive_metastore, grants: { ana: [MODIFY] } }
      - { type: schema, name: hive_metastore.old, owner: olga, grants: { users: [USAGE, SELECT] } }
      - { type: table, name: hive_metastore.old.pay, owner: olga, denies: { users: [SELECT] } }
      - { type: table, name: hive_metastore.old.notes, owner: ana }
      - { type: view, name: hive_metastore.old.totals, owner: olga, reads: ["table:hive_metastore.old.pay"] }
    objects:
      - { type: cluster, name: open, mode: no-isolation, creator: ana }
      - { type: notebook, name: /Users/wes/load, reads: ["table:hive_metastore.old.pay"], acl: { ana: CAN VIEW } }
      - { type: job, name: load, creator: ana, tasks: [{ run: "notebook:/Users/wes/load", via: jobCluster }] }
    entitlements: { users: [workspace-access], ana: [allow-cluster-create] }
  - { name: closed, members: [ana], legacyAccess: false, hive: [{ type: table, name: hive_metastore.default.t, owner: ana }] }
  - { name: locked, admins: [wes], tokensEnabled: false }
  - name: hosting
    metastore: west
    members: [ana, olga, bot, mara]
    objects:
      - { type: warehouse, name: answers, creator: olga }
      - { type: secretScope, name: crm, creator: olga }
      - { type: vectorSearchEndpoint, name: finder, creator: olga }
      - { type: genieSpace, name: /Ask/orders, creator: olga, warehouse: answers, acl: { ana: CAN RUN, bot: CAN RUN } }
      - { type: genieSpace, name: /Ask/unembedded, creator: olga, warehouse: answers, embedCredentials: false, acl: { ana: CAN RUN } }
      - { type: app, name: shop, runAs: shop-sp, acl: { ana: CAN MANAGE }, reads: ["table:help.kb.articles"], resources: { "table:help.kb.articles": SELECT } }
      - { type: app, name: vault, acl: { ana: CAN USE }, reads: ["secretScope:crm"], resources: { "secretScope:crm": READ } }
      - { type: app, name: portal, acl: { ana: CAN USE }, asUser: { reads: ["table:sales.core.orders", "secretScope:crm"] } }
      - { type: app, name: chat, acl: { ana: CAN USE }, calls: ["servingEndpoint:guide"], resources: { "servingEndpoint:guide": CAN QUERY } }
      - { type: servingEndpoint, name: guide, creator: olga, reads: ["table:help.kb.articles"], resources: ["table:help.kb.articles"] }
      - { type: servingEndpoint, name: stale, creator: mara, acl: { ana: CAN QUERY }, resources: ["table:help.kb.articles"] }
      - { type: servingEndpoint, name: personal, creator: olga, acl: { ana: CAN QUERY }, asUser: { scopes: [sql], reads: ["table:sales.core.orders"] } }
  - name: main
    metastore: west
    members: [team, olga, bot]
    admins: [platform, wes]
    objects:
      - { type: warehouse, name: bi, creator: olga }
      - { type: cluster, name: ancient, runtime: "10.4", creator: ana }
      - { type: cluster, name: solo, mode: dedicated, dedicatedTo: ana, runtime: "14.3", creator: ana }
      - { type: cluster, name: ours, mode: dedicated, dedicatedTo: team, creator: ana }
      - { type: clusterPolicy, name: small }
      - { type: folder, name: /Team, acl: { ana: CAN EDIT } }
      - { type: notebook, name: /Team/report, creator: olga, reads: ["table:sales.core.orders"] }
      - { type: alert, name: /Team/low_sales, creator: olga }
      - { type: notebook, name: /Users/ana/mine, reads: ["table:sales.core.orders"] }
      - { type: notebook, name: /Open/all, acl: { users: CAN RUN } }
      - { type: notebook, name: /Open/leftover, acl: { unassigned: CAN RUN } }
      - { type: query, name: /Open/top, creator: olga, sharing: owner, warehouse: bi, reads: ["table:sales.core.orders"], acl: { ana: CAN RUN } }
      - { type: query, name: /Open/plain, creator: ana, warehouse: bi }
      - { type: genieSpace, name: /Open/ask, creator: olga, warehouse: bi, acl: { ana: CAN VIEW } }
      - { type: job, name: nightly, creator: ana, tasks: [{ run: "notebook:/Team/report", via: jobCluster, policy: small }] }
      - { type: job, name: blank, creator: olga }
      - { type: job, name: weekly, creator: ana, tasks: [{ run: "query:/Open/plain" }] }
      - { type: cluster, name: chatty, creator: olga, adminOnlyLogs: false, acl: { ana: CAN VIEW } }
      - { type: pipeline, name: rollup, creator: olga, acl: { ana: CAN VIEW }, writes: ["materializedView:sales.core.emails"] }
      - { type: pipeline, name: draft, creator: ana }
      - { type: pipeline, name: ingest, creator: ana, writes: ["table:sales.core.notes"] }
      - { type: secretScope, name: azure, keyVault: true, creator: ana }
      - { type: workspaceModel, name: churn, acl: { ana: CAN MANAGE STAGING VERSIONS } }
expect:
  - { who: olga, action: select, object: "view:sales.core.orphaned", workspace: main, result: deny }
  - { who: ana, action: drop, object: "table:studio.drafts.sketches", workspace: main, result: allow, note: uc.owner.parent }
  - { who: ana, action: select, object: "table:studio.drafts.sketches", workspace: main, result: deny, note: uc.owner.parent }
  - { who: ana, action: read-files, object: "path:/Volumes/sales/core/missing/a", workspace: main, result: deny }
  - { who: olga, action: bind-workspace, object: "catalog:people", workspace: main, result: deny }
  - { who: olga, action: bind-workspace, object: "catalog:lab", workspace: main, result: allow }
  - { who: olga, action: drop, object: "catalog:outbox", workspace: main, result: deny }
  - { who: olga, action: run-end-to-end, object: "job:blank", workspace: main, result: allow }
  - { who: ana, action: run-end-to-end, object: "job:weekly", workspace: main, result: allow }
  - { who: ana, action: run-end-to-end, object: "job:sized", workspace: lab, result: allow }
  - { who: bot, action: list, object: "folder:/Team", workspace: main, result: allow }
  - { who: mara, action: set-run-as, object: "job:nightly", workspace: main, with: { to: bot }, result: deny }
  - { who: mara, action: set-run-as, object: "pipeline:ingest", workspace: main, with: { to: olga }, result: allow }
  - { who: olga, action: run-end-to-end, object: "pipeline:rollup", workspace: main, result: deny }
  - { who: ana, action: view-logs, object: "pipeline:rollup", workspace: main, result: deny }
  - { who: ana, action: view-driver-logs, object: "cluster:chatty", workspace: main, result: deny }
  - { who: ana, action: read, object: "secretScope:keys", workspace: standard, result: allow }
  - { who: ana, action: query, object: "servingEndpoint:scorer", workspace: standard, result: allow }
  - { who: ana, action: select, object: "view:sales.core.opaque", workspace: main, result: unknown }
  - { who: ida, action: enter, object: "workspace:main", workspace: main, result: deny, note: ws.admin.identities }
  - { who: wes, action: change-owner, object: "pipeline:ingest", workspace: main, with: { to: olga }, result: deny }
  - { who: wes, action: change-owner, object: "pipeline:draft", workspace: main, with: { to: olga }, result: allow }
  - { who: ana, action: select, object: "table:sales.core.orders", workspace: detached, result: deny }
  - { who: ana, action: select, object: "table:sales.core.orders", workspace: main, via: "cluster:ancient", result: deny }
  - { who: ana, action: insert, object: "table:sales.core.orders", workspace: main, result: allow }
  - { who: ana, action: insert, object: "table:sales.core.orders", workspace: main, via: "cluster:solo", result: deny }
  - { who: ana, action: insert, object: "view:sales.core.recent", workspace: main, result: deny }
  - { who: ana, action: select, object: "table:sales.core.imported", workspace: main, result: allow }
  - { who: ana, action: drop, object: "catalog:draft", workspace: remote, result: allow }
  - { who: olga, action: insert, object: "table:sales.core.imported", workspace: main, result: unknown }
  - { who: mara, action: select, object: "table:sales.core.unlisted", workspace: main, result: deny }
  - { who: ana, action: insert, object: "table:sales.core.unlisted", workspace: main, result: unknown }
  - { who: olga, action: insert, object: "table:erp.books.invoices", workspace: main, result: deny }
  - { who: olga, action: insert, object: "table:maps.eu.roads", workspace: main, result: deny }
  - { who: ana, action: select, object: "table:erp.books.invoices", workspace: main, via: "cluster:solo", result: deny }
  - { who: ana, action: remote-query, object: "connection:erp_db", workspace: main, result: allow }
  - { who: ana, action: create-catalog, object: "metastore:west", workspace: main, with: { path: "s3://lake/new" }, result: deny }
  - { who: ana, action: create-connection, object: "metastore:west", workspace: main, with: { credential: mail }, result: deny }
  - { who: mara, action: create-schema, object: "catalog:sales", workspace: main, result: deny }
  - { who: mara, action: drop, object: "table:sales.core.orders", workspace: main, result: allow }
  - { who: mara, action: attach-workspace, object: "metastore:west", workspace: main, result: allow }
  - { who: mara, action: grant, object: "schema:sales.core", workspace: main, with: { privilege: EXTERNAL USE SCHEMA }, result: deny }
  - { who: olga, action: grant, object: "schema:sales.core", workspace: main, with: { privilege: EXTERNAL USE SCHEMA }, result: allow }
  - { who: olga, action: grant, object: "externalLocation:lake", workspace: main, with: { privilege: EXTERNAL USE LOCATION }, result: allow }
  - { who: olga, action: grant, object: "table:sales.core.orders", workspace: main, with: { privilege: EXECUTE }, result: deny }
  - { who: olga, action: drop, object: "table:sales.core.notes", workspace: main, result: deny }
  - { who: olga, action: comment, object: "table:sales.core.notes", workspace: main, result: deny }
  - { who: olga, action: transfer-ownership, object: "view:sales.core.recent", workspace: main, with: { to: ana }, result: deny }
  - { who: olga, action: transfer-ownership, object: "table:sales.core.orders", workspace: main, with: { to: users }, result: deny }
  - { who: olga, action: transfer-ownership, object: "share:figures", workspace: main, with: { to: ana }, result: deny }
  - { who: ana, action: revoke, object: "share:figures", workspace: main, result: deny }
  - { who: ana, action: external-access, object: "table:sales.core.orders", workspace: main, result: allow }
  - { who: ana, action: execute, object: "function:sales.core.lookup", workspace: main, result: allow }
  - { who: ana, action: select, object: "table:sales.core.deals", workspace: main, result: allow }
  - { who: ana, action: select, object: "table:sales.core.staff", workspace: main, via: "cluster:solo", result: deny }
  - { who: olga, action: grant, object: "table:sales.core.cards", workspace: main, result: deny, note: uc.abac.deny }
  - { who: ana, action: select, object: "table:sales.core.customers", workspace: main, result: allow, note: uc.abac.except }
  - { who: olga, action: select, object: "table:sales.core.customers", workspace: main, result: allow, note: uc.abac.except }
  - { who: ana, action: select, object: "table:sales.core.leads", workspace: main, result: deny }
  - { who: ana, action: tag, object: "table:sales.core.notes", workspace: main, with: { tag: pii }, result: deny }
  - { who: olga, action: add-to-share, object: "share:figures", workspace: main, with: { asset: "table:sales.core.customers" }, result: deny }
  - { who: olga, action: refresh, object: "materializedView:sales.core.emails", workspace: main, result: allow }
  - { who: ana, action: select, object: "materializedView:sales.core.totals", workspace: main, result: allow }
  - { who: ana, action: select, object: "view:sales.core.peek", workspace: main, result: deny }
  - { who: olga, action: discover, object: "catalog:people", workspace: main, result: allow }
  - { who: olga, action: read-files, object: "path:s3://vault/a", workspace: main, result: deny }
  - { who: ana, action: read-files, object: "path:/Volumes/sales/core/files/a", workspace: main, result: deny }
  - { who: ana, action: read-files, object: "path:s3://elsewhere/a", workspace: main, result: deny }
  - { who: olga, action: select, object: "table:lab.trials.results", workspace: other, result: deny }
  - { who: ana, action: drop, object: "table:lab.trials.results", workspace: other, result: allow }
  - { who: olga, action: grant, object: "catalog:lab", workspace: main, with: { privilege: USE CATALOG }, result: deny }
  - { who: ana, action: select, object: "table:system.billing.usage", workspace: main, result: allow }
  - { who: mara, action: change-permissions, object: "folder:/Shared", workspace: main, result: deny }
  - { who: mara, action: edit, object: "notebook:/Team/report", workspace: main, result: allow }
  - { who: ana, action: run, object: "notebook:/Team/report", workspace: main, result: allow }
  - { who: ana, action: run, object: "folder:/Team", workspace: main, result: deny }
  - { who: ana, action: edit, object: "alert:/Team/low_sales", workspace: main, result: deny }
  - { who: ana, action: run, object: "notebook:/Open/leftover", workspace: main, result: deny }
  - { who: ana, action: run-end-to-end, object: "notebook:/Users/ana/mine", workspace: main, via: "cluster:ours", result: deny }
  - { who: ana, action: run-end-to-end, object: "notebook:/Open/all", workspace: main, via: "cluster:ours", result: deny }
  - { who: ana, action: run-end-to-end, object: "notebook:/Team/report", workspace: main, result: allow }
  - { who: ana, action: run-end-to-end, object: "query:/Open/top", workspace: main, result: allow }
  - { who: mara, action: edit, object: "query:/Open/top", workspace: main, result: deny }
  - { who: ana, action: change-warehouse, object: "query:/Open/top", workspace: main, result: deny }
  - { who: ana, action: ask, object: "genieSpace:/Open/ask", workspace: main, result: allow }
  - { who: bot, action: list, object: "genieSpace:/Open/ask", workspace: main, result: allow }
  - { who: ana, action: install-library, object: "cluster:solo", workspace: main, result: allow }
  - { who: ana, action: run-end-to-end, object: "job:nightly", workspace: main, result: deny }
  - { who: ana, action: set-run-as, object: "job:nightly", workspace: main, with: { to: bot }, result: deny }
  - { who: ana, action: set-run-as, object: "job:nightly", workspace: main, with: { to: team }, result: allow }
  - { who: mara, action: change-owner, object: "job:nightly", workspace: main, with: { to: team }, result: deny }
  - { who: mara, action: change-owner, object: "pipeline:ingest", workspace: main, with: { to: olga }, result: allow }
  - { who: ana, action: run-end-to-end, object: "pipeline:ingest", workspace: main, result: allow }
  - { who: ana, action: write, object: "secretScope:azure", workspace: main, result: deny }
  - { who: ana, action: transition-stage, object: "workspaceModel:churn", workspace: main, with: { stage: Production }, result: deny }
  - { who: ana, action: select, object: "table:hive_metastore.old.pay", workspace: legacy, result: deny }
  - { who: olga, action: select, object: "table:hive_metastore.old.pay", workspace: legacy, result: allow }
  - { who: olga, action: drop, object: "table:hive_metastore.old.notes", workspace: legacy, result: allow }
  - { who: ana, action: select, object: "view:hive_metastore.old.totals", workspace: legacy, result: allow }
  - { who: ana, action: select, object: "table:hive_metastore.old.pay", workspace: legacy, via: "cluster:open", result: allow }
  - { who: ana, action: grant, object: "table:hive_metastore.old.notes", workspace: legacy, via: "cluster:open", result: deny }
  - { who: ana, action: grant, object: "table:hive_metastore.old.notes", workspace: legacy, with: { privilege: BROWSE }, result: deny }
  - { who: ana, action: run-end-to-end, object: "job:load", workspace: legacy, result: deny }
  - { who: ana, action: select, object: "table:hive_metastore.default.t", workspace: closed, result: deny }
  - { who: ana, action: describe, object: "catalog:hive_metastore", workspace: northern, result: allow }
  # Apps, agents, indexes and tokens
  - { who: ana, action: run-end-to-end, object: "app:shop", result: allow, note: app.resource-uc }
  - { who: ana, action: run-end-to-end, object: "app:vault", result: allow, note: app.resource }
  - { who: ana, action: run-end-to-end, object: "app:portal", result: deny }
  - { who: ana, action: run-end-to-end, object: "app:chat", result: allow, note: app.chain }
  - { who: ana, action: add-resource, object: "app:shop", with: { resource: "table:sales.core.notes" }, result: deny, note: app.attach-uc }
  - { who: ana, action: run-end-to-end, object: "servingEndpoint:stale", result: deny }
  - { who: ana, action: run-end-to-end, object: "servingEndpoint:personal", result: allow }
  - { who: ana, action: run-end-to-end, object: "genieSpace:/Ask/orders", result: allow, note: genie.person }
  - { who: bot, action: run-end-to-end, object: "genieSpace:/Ask/orders", result: deny, note: genie.person }
  - { who: ana, action: run-end-to-end, object: "genieSpace:/Ask/unembedded", result: deny }
  - { who: olga, action: create-vector-index, object: "schema:sales.core", workspace: hosting, with: { endpoint: finder, reads: ["table:sales.core.staff"] }, result: deny }
  - { who: olga, action: select, object: "table:sales.core.customers", workspace: hosting, result: allow, note: index.policies }
  - { who: olga, action: select, object: "vectorIndex:sales.core.customer_search", workspace: hosting, result: allow, note: index.policies }
  - { who: wes, action: create-token, object: "workspace:locked", result: deny }
  - { who: mara, action: create-external-location, object: "metastore:west", workspace: main, with: { credential: admin_key, path: "s3://pond" }, result: allow }
