grantlab: 1
id: nested-groups
name: Groups within groups
lesson:
  kind: predict
  story: >-
    Omar is in `interns`, which is inside `analysts`. Ana is directly in `analysts`. Ben is in no group of his own. The
    usage privileges go to `account users`, SELECT on `orders` to `analysts`, and SELECT on `practice` to `interns`.
  hints:
    - Rights pass from a group to its members, and on to their members. They never pass outwards.
    - Everyone in the account is in `account users`.
  takeaway: A person holds the sum of their own grants, those of every group around them, and those of `account users`. The three gates may each be opened by a different one.
  docs: https://docs.databricks.com/aws/en/admin/users-groups/groups
principals:
  - { type: user, name: ana }
  - { type: user, name: omar }
  - { type: user, name: ben }
  - { type: user, name: olga }
  - { type: group, name: interns, members: [omar] }
  - { type: group, name: analysts, members: [ana, interns] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: sales, owner: olga, grants: { account users: [USE CATALOG] } }
      - { type: schema, name: sales.core, owner: olga, grants: { account users: [USE SCHEMA] } }
      - { type: table, name: sales.core.orders, owner: olga, grants: { analysts: [SELECT] } }
      - { type: table, name: sales.core.practice, owner: olga, grants: { interns: [SELECT] } }
expect:
  - { who: omar, action: select, object: "table:sales.core.orders", result: allow, note: "Omar is an analyst by way of `interns`." }
  - { who: ana, action: select, object: "table:sales.core.practice", result: deny, note: "Ana is in the outer group, and gets nothing from the inner one." }
  - { who: ben, action: select, object: "table:sales.core.orders", result: deny, note: "`account users` takes Ben through both usage gates, but gives him no SELECT." }
