grantlab: 1
id: row-filter
name: Only your own region
lesson:
  kind: lock-it-down
  story: >-
    Every sales rep reads the whole of `deals`. Each should see only their region's rows, while managers see all. Olga has
    written the function `own_region`, which lets `managers` through. Put it to work.
  hints:
    - Grants decide whether you read a table. Which rows you get is decided by a function attached to it.
    - Select the table and set its row filter to `own_region`. Readers need no EXECUTE on it.
  solution:
    - { on: "table:crm.core.deals", set: { rowFilter: crm.core.own_region } }
  takeaway: A row filter narrows a read that is already allowed, and grants nothing. Only the function decides who is exempt; owners and admins are not, unless it says so.
principals:
  - { type: user, name: rey }
  - { type: user, name: mona }
  - { type: user, name: ana }
  - { type: user, name: olga }
  - { type: group, name: reps, members: [rey] }
  - { type: group, name: managers, members: [mona] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: crm, owner: olga, grants: { account users: [USE CATALOG, USE SCHEMA] } }
      - { type: schema, name: crm.core, owner: olga }
      - { type: function, name: crm.core.own_region, owner: olga, exempts: [managers] }
      - { type: table, name: crm.core.deals, owner: olga, grants: { reps: [SELECT], managers: [SELECT] } }
expect:
  - { who: rey, action: select, object: "table:crm.core.deals", filtered: true, result: allow, note: "Rey, a rep, gets filtered rows." }
  - { who: mona, action: select, object: "table:crm.core.deals", filtered: false, result: allow, note: "Mona, a manager, gets every row." }
  - { who: ana, action: select, object: "table:crm.core.deals", result: deny, note: "Ana gets none: a filter is no reason to open the table." }
