grantlab: 1
id: old-runtime
name: Only on that cluster
lesson:
  kind: find-the-cause
  story: >-
    Ivo reads the view `on_hand` on the SQL warehouse with no trouble. On his own cluster the same query demands SELECT on a
    table that he has never heard of. The table's owner refuses to grant it.
  suspects:
    - { text: The view's owner lost access to the table., cure: [{ on: "table:supply.stock.bins", add: { grants: { olga: [SELECT] } } }], reply: Then it would fail on the warehouse too. }
    - { text: Ivo may not attach to the cluster., cure: [{ on: "cluster:solo", add: { acl: { ivo: CAN MANAGE } } }], reply: He created it. }
    - { text: The cluster is dedicated and its runtime is old., cure: solution, reply: "Up to 15.3, dedicated compute checks the reader on every source." }
  hints:
    - The person and the data are the same in both cases. What differs?
    - Raise the cluster's runtime to 15.4 or later, or switch it to standard mode.
  solution:
    - { on: "cluster:solo", set: { runtime: "15.4" } }
  takeaway: Dedicated compute before runtime 15.4 cannot enforce views, filters or masks, so it demands the sources or refuses. Upgrade it rather than grant your way round.
principals:
  - { type: user, name: ivo }
  - { type: user, name: olga }
metastores:
  - name: west
    objects:
      - { type: catalog, name: supply, owner: olga, grants: { ivo: [USE CATALOG, USE SCHEMA] } }
      - { type: schema, name: supply.stock, owner: olga }
      - { type: table, name: supply.stock.bins, owner: olga }
      - { type: view, name: supply.stock.on_hand, owner: olga, reads: ["table:supply.stock.bins"], grants: { ivo: [SELECT] } }
workspaces:
  - name: main
    metastore: west
    members: [ivo, olga]
    objects:
      - { type: warehouse, name: sql, creator: olga, acl: { ivo: CAN USE } }
      - { type: cluster, name: solo, mode: dedicated, dedicatedTo: ivo, runtime: "13.3", creator: ivo }
expect:
  - { who: ivo, action: select, object: "view:supply.stock.on_hand", via: "cluster:solo", result: allow, note: "Ivo can read the view on his cluster." }
  - { who: ivo, action: select, object: "table:supply.stock.bins", result: deny, note: "Ivo cannot read `bins`: it shows what each item cost." }
