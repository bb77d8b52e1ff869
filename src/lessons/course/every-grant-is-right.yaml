grantlab: 1
id: every-grant-is-right
name: Every grant is right
lesson:
  kind: find-the-cause
  story: >-
    The new service principal `exporter` cannot query `crossings`. Three people have checked its grants and its level on the
    warehouse, and all three found nothing wrong. The export is due in an hour, and someone suggests making it an admin.
  suspects:
    - { text: It is not assigned to the workspace., cure: [{ on: "workspace:main", add: { members: [exporter] } }], reply: It is a member. }
    - { text: It has no entitlement., cure: solution, reply: Membership alone opens no part of a workspace. }
    - { text: CAN USE is too low a level on the warehouse., cure: [{ on: "warehouse:sql", add: { acl: { exporter: CAN MANAGE } } }], reply: CAN USE runs queries. }
  hints:
    - Start from the first step, before any data is looked at.
    - Select the workspace and give `exporter` the entitlement `databricks-sql-access`.
  solution:
    - { on: "workspace:main", add: { entitlements: { exporter: [databricks-sql-access] } } }
  takeaway: Entitlements switch on parts of a workspace for a principal. They appear in no list of grants or permissions, which is why they are checked last by people and first by Databricks.
principals:
  - { type: user, name: olga }
  - { type: servicePrincipal, name: exporter }
metastores:
  - name: west
    objects:
      - { type: catalog, name: ferry, owner: olga, grants: { exporter: [USE CATALOG, USE SCHEMA, SELECT] } }
      - { type: schema, name: ferry.ops, owner: olga }
      - { type: table, name: ferry.ops.crossings, owner: olga }
workspaces:
  - name: main
    metastore: west
    members: [exporter, olga]
    entitlements: { olga: [workspace-access, databricks-sql-access] }
    objects:
      - { type: warehouse, name: sql, creator: olga, acl: { exporter: CAN USE } }
expect:
  - { who: exporter, action: select, object: "table:ferry.ops.crossings", via: "warehouse:sql", result: allow, note: "`exporter` can query `crossings` on the warehouse." }
  - { who: exporter, action: delete, object: "warehouse:sql", result: deny, note: "`exporter` cannot delete the warehouse: it is no admin." }
