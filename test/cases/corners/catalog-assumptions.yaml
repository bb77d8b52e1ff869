grantlab: 1
name: Which catalog answers are assumptions
description: An answer is marked only where the other reading would change it.
principals: [{ type: user, name: olga }, { type: user, name: sam }, { type: user, name: mia }, { type: user, name: max }, { type: user, name: rita }, { type: user, name: aud }]
metastores:
  - name: west
    admin: mia
    grants: { aud: [READ METADATA] }
    objects:
      - { type: catalog, name: c, owner: olga, bindings: { prod: read-write, ro: read-only }, grants: { sam: [USE CATALOG], max: [MANAGE], rita: [READ METADATA] } }
      - { type: schema, name: c.s, owner: sam }
      - { type: table, name: c.s.t, owner: sam, grants: { olga: [SELECT] } }
      - { type: volume, name: c.s.v, owner: sam }
      - { type: materializedView, name: c.s.mv, owner: max, reads: ["table:c.s.t"], grants: { sam: [SELECT] } }
      - { type: catalog, name: open, owner: sam }
      - { type: schema, name: open.s, owner: sam }
      - { type: view, name: open.s.v, owner: sam, reads: ["table:c.s.t"] }
workspaces:
  - { name: prod, metastore: west, members: [account users] }
  - { name: ro, metastore: west, members: [account users] }
  - { name: dev, metastore: west, members: [account users] }
expect:
  - { who: sam, action: select, object: "view:open.s.v", workspace: ro, result: allow, assumed: false }
  - { who: sam, action: select, object: "view:open.s.v", workspace: dev, result: deny, assumed: true }
  - { who: sam, action: select, object: "table:c.s.t", workspace: dev, result: deny, assumed: false }
  - { who: sam, action: select, object: "materializedView:c.s.mv", workspace: prod, result: allow, assumed: true }
  - { who: olga, action: select, object: "table:c.s.t", workspace: prod, result: deny, missing: ["USE SCHEMA on schema:c.s"], assumed: true }
  - { who: olga, action: drop, object: "table:c.s.t", workspace: prod, result: allow, assumed: false }
  - { who: max, action: drop, object: "table:c.s.t", workspace: prod, result: allow, assumed: true }
  - { who: mia, action: drop, object: "table:c.s.t", workspace: prod, result: allow, assumed: true }
  - { who: mia, action: drop, object: "volume:c.s.v", workspace: prod, result: allow, assumed: false }
  - { who: mia, action: drop, object: "schema:c.s", workspace: prod, result: deny, missing: ["MANAGE on schema:c.s"], assumed: true }
  - { who: mia, action: create-schema, object: "catalog:c", workspace: prod, result: deny, assumed: true }
  - { who: mia, action: attach-workspace, object: "metastore:west", result: allow, assumed: true }
  - { who: sam, action: tag, object: "table:c.s.t", workspace: ro, result: deny, assumed: false }
  - { who: sam, action: tag, object: "table:c.s.t", workspace: prod, result: allow, assumed: false }
  - { who: sam, action: grant, object: "table:c.s.t", workspace: ro, result: deny, assumed: true }
  - { who: olga, action: bind-workspace, object: "catalog:c", workspace: prod, result: allow, assumed: false }
  - { who: olga, action: bind-workspace, object: "catalog:c", workspace: ro, result: allow, assumed: true }
  - { who: olga, action: bind-workspace, object: "catalog:c", workspace: dev, result: deny, assumed: true }
  - { who: rita, action: show-grants, object: "table:c.s.t", workspace: prod, result: allow, assumed: true }
  - { who: rita, action: select, object: "table:c.s.t", workspace: prod, result: deny, assumed: false }
  - { who: rita, action: grant, object: "table:c.s.t", workspace: prod, result: deny, assumed: false }
  - { who: aud, action: describe, object: "table:c.s.t", workspace: prod, result: allow, assumed: true }
  - { who: aud, action: describe, object: "table:c.s.t", workspace: dev, result: deny }
