grantlab: 1
id: second-route
name: Removed, and still reading
lesson:
  kind: find-the-cause
  story: >-
    Omar's project with finance is over, so he was taken out of the group `finance`. A week later the audit log shows him
    reading `ledger` again. Find the route that is left, and cut it without stopping his other work.
  suspects:
    - { text: He has a grant of his own on the table., cure: [{ on: "table:money.books.ledger", remove: { grants: { omar: [SELECT] } } }], reply: No grant names him. }
    - { text: The table is open to all account users., cure: [{ on: "table:money.books.ledger", remove: { grants: { account users: [SELECT] } } }], reply: They hold only the usage privileges. }
    - { text: Another of his groups is nested in finance., cure: solution, reply: "`migration_team` was put inside `finance` and forgotten." }
  hints:
    - An allowed answer has steps too. Each one shows the route from the person to the grant.
    - Take `migration_team` out of `finance`.
  solution:
    - { on: "group:finance", remove: { members: [migration_team] } }
  takeaway: Access ends only when its last route does. After removing someone, ask the question again.
  docs: https://docs.databricks.com/aws/en/admin/users-groups/groups
principals:
  - { type: user, name: omar }
  - { type: user, name: ben }
  - { type: user, name: olga }
  - { type: group, name: migration_team, members: [omar] }
  - { type: group, name: finance, members: [ben, migration_team] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: money, owner: olga, grants: { account users: [USE CATALOG, USE SCHEMA] } }
      - { type: schema, name: money.books, owner: olga }
      - { type: table, name: money.books.ledger, owner: olga, grants: { finance: [SELECT] } }
      - { type: table, name: money.books.migration_log, owner: olga, grants: { migration_team: [SELECT] } }
expect:
  - { who: omar, action: select, object: "table:money.books.ledger", result: deny, note: "Omar cannot read `ledger`." }
  - { who: omar, action: select, object: "table:money.books.migration_log", result: allow, note: "Omar still reads `migration_log`." }
  - { who: ben, action: select, object: "table:money.books.ledger", result: allow, note: "Ben still reads `ledger`." }
