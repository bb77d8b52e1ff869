grantlab: 1
name: Job clusters, query tasks and legacy dashboards
principals:
  - { type: user, name: olga }
  - { type: user, name: ana }
  - { type: user, name: wes }
  - { type: user, name: out }
  - { type: servicePrincipal, name: bot }
  - { type: group, name: team, members: [ana, olga] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: c, owner: olga, grants: { bot: [USE CATALOG, USE SCHEMA, SELECT] } }
      - { type: schema, name: c.s, owner: olga }
      - { type: table, name: c.s.t, owner: olga }
workspaces:
  - name: prod
    metastore: west
    members: [team, bot]
    admins: [wes]
    entitlements: { users: [workspace-access, databricks-sql-access], olga: [allow-cluster-create] }
    objects:
      - { type: warehouse, name: bi, creator: olga }
      - { type: cluster, name: ours, mode: dedicated, dedicatedTo: team, acl: { olga: CAN ATTACH TO } }
      - { type: clusterPolicy, name: small, acl: { bot: CAN USE } }
      - { type: clusterPolicy, name: large }
      - { type: notebook, name: /Shared/n, reads: ["table:c.s.t"] }
      - { type: query, name: /Shared/q, warehouse: bi, reads: ["table:c.s.t"] }
      - { type: job, name: within, creator: bot, tasks: [{ run: "notebook:/Shared/n", via: jobCluster, policy: small }] }
      - { type: job, name: beyond, creator: bot, tasks: [{ run: "notebook:/Shared/n", via: jobCluster, policy: large }] }
      - { type: job, name: bare, creator: bot, tasks: [{ run: "notebook:/Shared/n", via: jobCluster }] }
      - { type: job, name: entitled, creator: olga, tasks: [{ run: "notebook:/Shared/n", via: jobCluster, policy: large }] }
      - { type: job, name: no-via, creator: bot, tasks: [{ run: "query:/Shared/q" }] }
      - { type: job, name: on-bi, creator: bot, tasks: [{ run: "query:/Shared/q", via: "warehouse:bi" }] }
      - { type: pipeline, name: flow, creator: bot }
      - { type: legacyDashboard, name: /Shared/owned, creator: olga, sharing: owner, warehouse: bi, reads: ["table:c.s.t"] }
      - { type: legacyDashboard, name: /Shared/viewed, creator: olga, warehouse: bi, reads: ["table:c.s.t"] }
      - { type: dashboard, name: /Shared/embedded, creator: olga, warehouse: bi, reads: ["table:c.s.t"], acl: { out: CAN VIEW } }
      - { type: dashboard, name: /Shared/individual, creator: olga, embedCredentials: false, warehouse: bi, reads: ["table:c.s.t"], acl: { out: CAN VIEW } }
      - { type: notebook, name: /Shared/plain }
      - { type: notebook, name: /Team/plain, acl: { team: CAN RUN } }
expect:
  - { who: olga, action: run-end-to-end, object: "notebook:/Team/plain", via: "cluster:ours", result: allow, assumed: false }
  - { who: olga, action: run-end-to-end, object: "notebook:/Shared/plain", via: "cluster:ours", result: deny, assumed: true }
  - { who: bot, action: run-end-to-end, object: "job:within", result: allow, assumed: false }
  - { who: bot, action: run-end-to-end, object: "job:beyond", result: deny, missing: ["CAN USE on clusterPolicy:large"] }
  - { who: bot, action: run-end-to-end, object: "job:bare", result: deny }
  - { who: olga, action: run-end-to-end, object: "job:entitled", result: allow, assumed: true }
  - { who: bot, action: run-end-to-end, object: "job:no-via", result: allow, assumed: true }
  - { who: bot, action: run-end-to-end, object: "job:on-bi", result: deny, missing: ["CAN USE on warehouse:bi"], assumed: false }
  - { who: bot, action: create-cluster, object: "workspace:prod", result: allow }
  - { who: bot, action: create-warehouse, object: "workspace:prod", result: deny }
  - { who: ana, action: attach, object: "cluster:ours", result: deny, assumed: true }
  - { who: olga, action: attach, object: "cluster:ours", result: allow, assumed: false }
  - { who: wes, action: set-run-as, object: "job:bare", with: { to: bot }, result: deny, assumed: true }
  - { who: wes, action: set-run-as, object: "job:bare", with: { to: ana }, result: allow, assumed: false }
  - { who: wes, action: set-run-as, object: "pipeline:flow", with: { to: ana }, result: allow, assumed: true }
  - { who: ana, action: run-end-to-end, object: "legacyDashboard:/Shared/owned", result: allow }
  - { who: ana, action: run-end-to-end, object: "legacyDashboard:/Shared/viewed", result: deny, missing: ["CAN USE on warehouse:bi", "SELECT on table:c.s.t"] }
  - { who: out, action: run-end-to-end, object: "dashboard:/Shared/embedded", result: allow }
  - { who: out, action: run-end-to-end, object: "dashboard:/Shared/individual", result: deny, missing: ["SELECT on table:c.s.t"] }
