grantlab: 1
id: policy-conflict
name: One group too many
lesson:
  kind: find-the-cause
  story: >-
    Omar could read `orders` until he joined the group `eu_team`. His grants only grew, and now the query fails. He has to stay
    in both his groups, and as a contractor he must always get the contractors' filter.
  suspects:
    - { text: Two different row filters now apply to him., cure: solution, reply: "Filters are not combined: two of them fail the query." }
    - { text: The new group has no SELECT., cure: [{ on: "table:sales.core.orders", add: { grants: { eu_team: [SELECT] } } }], reply: "It has, and grants add up anyway." }
    - { text: He lacks EXECUTE on the filter's function., cure: [{ on: "schema:sales.core", add: { grants: { omar: [EXECUTE] } } }], reply: Readers never need that. }
  hints:
    - Look at the policies on the catalog, and at whom each applies to.
    - Add `contractors` to the exceptions of the policy `eu_rows`.
  solution:
    - { on: "policy:sales.eu_rows", add: { except: [contractors] } }
  takeaway: With policies, joining a group can take access away. Use EXCEPT so that at most one filter, and one mask for each column, reaches anyone.
principals:
  - { type: user, name: omar }
  - { type: user, name: cy }
  - { type: user, name: lukas }
  - { type: user, name: zed }
  - { type: user, name: olga }
  - { type: group, name: contractors, members: [omar, cy] }
  - { type: group, name: eu_team, members: [omar, lukas] }
metastores:
  - name: west
    objects:
      - type: catalog
        name: sales
        owner: olga
        grants: { contractors: [USE CATALOG, USE SCHEMA, SELECT], eu_team: [USE CATALOG, USE SCHEMA, SELECT] }
        policies:
          - { name: recent_rows, kind: rowFilter, to: [contractors], function: sales.core.last_month }
          - { name: eu_rows, kind: rowFilter, to: [eu_team], function: sales.core.in_eu }
      - { type: schema, name: sales.core, owner: olga }
      - { type: function, name: sales.core.last_month, owner: olga }
      - { type: function, name: sales.core.in_eu, owner: olga }
      - { type: table, name: sales.core.orders, owner: olga }
      - { type: volume, name: sales.core.eu_plans, owner: olga, grants: { eu_team: [READ VOLUME] } }
expect:
  - { who: omar, action: select, object: "table:sales.core.orders", filtered: true, result: allow, note: "Omar reads `orders`, filtered." }
  - { who: omar, action: read-volume, object: "volume:sales.core.eu_plans", result: allow, note: "Omar keeps the EU team's files." }
  - { who: lukas, action: select, object: "table:sales.core.orders", filtered: true, result: allow, note: "Lukas, in the EU team, is still filtered." }
  - { who: cy, action: select, object: "table:sales.core.orders", filtered: true, result: allow, note: "Cy, a contractor, is still filtered." }
  - { who: zed, action: select, object: "table:sales.core.orders", result: deny, note: "Zed still reads nothing." }
