grantlab: 1
name: What filters read, and what runtimes allow
description: A filter's function runs with its owner's rights. Policies and the narrow write privileges need new compute.
account: { governedTags: { pii: { values: [ssn] } } }
principals: [{ type: user, name: olga }, { type: user, name: leo }, { type: user, name: ana }, { type: user, name: ben }]
metastores:
  - name: west
    objects:
      - { type: catalog, name: c, owner: olga, grants: { account users: [USE CATALOG, USE SCHEMA], ana: [SELECT], ben: [SELECT] } }
      - { type: schema, name: c.s, owner: olga }
      - { type: function, name: c.s.plain, owner: olga }
      - { type: table, name: c.s.mapping, owner: olga, columns: { who: { mask: c.s.plain } } }
      - { type: function, name: c.s.sound, owner: olga, reads: ["table:c.s.mapping"] }
      - { type: function, name: c.s.stale, owner: leo, reads: ["table:c.s.mapping"] }
      - { type: function, name: c.s.circular, owner: olga, reads: ["table:c.s.itself"] }
      - { type: table, name: c.s.works, owner: olga, rowFilter: c.s.sound }
      - { type: table, name: c.s.fails, owner: olga, rowFilter: c.s.stale }
      - { type: table, name: c.s.itself, owner: olga, rowFilter: c.s.circular }
      - { type: table, name: c.s.ruled, owner: olga, policies: [{ name: p, kind: rowFilter, to: [account users], except: [ben], function: c.s.stale }] }
      - type: table
        name: c.s.people
        owner: olga
        columns: { ssn: { tags: { pii: ssn } } }
        policies: [{ name: p, kind: columnMask, to: [ana], columns: "has_tag('pii')", function: c.s.plain }]
      - { type: table, name: c.s.log, owner: olga, grants: { ana: [INSERT] } }
      - { type: schema, name: c.ml, owner: olga, policies: [{ name: g, kind: grant, to: [ana], when: "NOT has_tag('gone')", privileges: [EXECUTE] }] }
      - { type: model, name: c.ml.m, owner: olga }
workspaces:
  - name: prod
    metastore: west
    members: [olga, ana, ben]
    objects:
      - { type: cluster, name: v16, runtime: "16.3", acl: { users: CAN ATTACH TO } }
      - { type: cluster, name: v17, runtime: "16.4", acl: { users: CAN ATTACH TO } }
      - { type: cluster, name: v18, runtime: 18.1.x-scala2.13, acl: { users: CAN ATTACH TO } }
      - { type: cluster, name: v10, runtime: "10.4", acl: { users: CAN ATTACH TO } }
      - { type: cluster, name: solo, mode: dedicated, dedicatedTo: ana, acl: { users: CAN ATTACH TO } }
      - { type: cluster, name: d15, mode: dedicated, dedicatedTo: olga, runtime: "15.4", creator: olga }
      - { type: cluster, name: d16, mode: dedicated, dedicatedTo: olga, runtime: "16.3", creator: olga }
expect:
  - { who: olga, action: select, object: "table:c.s.mapping", via: "cluster:d15", result: allow, masked: [who] }
  - { who: olga, action: insert, object: "table:c.s.mapping", via: "cluster:d15", result: deny }
  - { who: olga, action: insert, object: "table:c.s.mapping", via: "cluster:d16", result: allow }
  - { who: ana, action: select, object: "table:c.s.works", result: allow, filtered: true, masked: [], assumed: false }
  - { who: ana, action: select, object: "table:c.s.fails", result: deny, missing: ["SELECT on table:c.s.mapping"] }
  - { who: ana, action: select, object: "table:c.s.itself", result: allow, filtered: true }
  - { who: ana, action: select, object: "table:c.s.ruled", result: deny }
  - { who: ben, action: select, object: "table:c.s.ruled", result: allow, filtered: false }
  - { who: ana, action: select, object: "table:c.s.people", via: "cluster:v16", result: deny }
  - { who: ana, action: select, object: "table:c.s.people", via: "cluster:v17", result: allow, masked: [ssn] }
  - { who: ben, action: select, object: "table:c.s.people", via: "cluster:v16", result: allow, masked: [] }
  - { who: ana, action: select, object: "table:c.s.log", via: "cluster:v10", result: deny }
  - { who: ana, action: insert, object: "table:c.s.log", via: "cluster:v18", result: allow, assumed: true }
  - { who: ana, action: insert, object: "table:c.s.log", via: "cluster:v17", result: deny, missing: ["MODIFY on table:c.s.log"], assumed: false }
  - { who: ana, action: insert, object: "table:c.s.log", via: "cluster:solo", result: deny }
  - { who: ana, action: delete, object: "table:c.s.log", via: serverless, result: deny }
  - { who: ana, action: execute, object: "model:c.ml.m", result: deny, note: A policy on an ungoverned tag grants nothing }
