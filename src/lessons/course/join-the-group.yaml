grantlab: 1
id: join-the-group
name: The new analyst
lesson:
  kind: make-it-work
  story: >-
    Noor starts today as an analyst. You could copy every grant that the analysts have, but she should also get whatever
    they are given next month. Set her up so that nobody has to remember her.
  hints:
    - A member holds everything that her group holds, now and later.
    - Select the group `analysts` and add Noor to its members. The group `engineers` would give her too much.
  later:
    when: Next month, when the analysts are granted `refunds`
    changes:
      - { on: "table:sales.core.refunds", add: { grants: { analysts: [SELECT] } } }
    goals:
      - { who: noor, action: select, object: "table:sales.core.refunds", result: allow, note: Noor can read `refunds` too. }
  solution:
    - { on: "group:analysts", add: { members: [noor] } }
  takeaway: Grant to groups and manage people by membership. Joining and leaving are then one change each.
  docs: https://docs.databricks.com/aws/en/admin/users-groups/groups
principals:
  - { type: user, name: ana }
  - { type: user, name: noor }
  - { type: user, name: diego }
  - { type: group, name: analysts, members: [ana] }
  - { type: group, name: engineers, members: [diego] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: sales, owner: engineers, grants: { analysts: [USE CATALOG] } }
      - { type: schema, name: sales.core, owner: engineers, grants: { analysts: [USE SCHEMA] } }
      - { type: table, name: sales.core.orders, owner: engineers, grants: { analysts: [SELECT] } }
      - { type: table, name: sales.core.refunds, owner: engineers }
expect:
  - { who: noor, action: select, object: "table:sales.core.orders", result: allow, note: "Noor can read `orders`." }
  - { who: noor, action: select, object: "table:sales.core.refunds", result: deny, note: "Noor cannot read `refunds` yet: the analysts have not been cleared for it." }
