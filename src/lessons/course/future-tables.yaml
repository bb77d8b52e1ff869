grantlab: 1
id: future-tables
name: Tables that do not exist yet
lesson:
  kind: make-it-work
  story: >-
    A new table appears in `sales.reports` every month, and every month finance files a ticket to read it. End the
    tickets. The schema `sales.raw` stays closed.
  hints:
    - A privilege granted on a container is inherited by all that it holds, including what is added later.
    - Grant SELECT on the schema. On the catalog it would reach `sales.raw` too.
  later:
    when: Once February's table has been created
    changes:
      - { on: "schema:sales.reports", create: { type: table, name: february, owner: olga } }
    goals:
      - { who: ben, action: select, object: "table:sales.reports.february", result: allow, note: Ben can read it with no new grant. }
  solution:
    - { on: "schema:sales.reports", add: { grants: { finance: [SELECT] } } }
  takeaway: A grant on a schema or catalog covers present and future objects. Put data with the same audience in one schema, and grant once.
  docs: https://docs.databricks.com/aws/en/data-governance/unity-catalog/access-control/permissions-concepts
principals:
  - { type: user, name: ben }
  - { type: user, name: olga }
  - { type: group, name: finance, members: [ben] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: sales, owner: olga, grants: { finance: [USE CATALOG, USE SCHEMA] } }
      - { type: schema, name: sales.reports, owner: olga }
      - { type: table, name: sales.reports.january, owner: olga }
      - { type: schema, name: sales.raw, owner: olga }
      - { type: table, name: sales.raw.card_payments, owner: olga }
expect:
  - { who: ben, action: select, object: "table:sales.reports.january", result: allow, note: "Ben, in finance, can read `january`." }
  - { who: ben, action: select, object: "table:sales.raw.card_payments", result: deny, note: "Ben cannot read `card_payments`: raw data holds card numbers." }
