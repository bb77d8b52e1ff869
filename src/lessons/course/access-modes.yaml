grantlab: 1
id: access-modes
name: Four clusters
lesson:
  kind: predict
  story: >-
    Ana may read `orders` and may attach to all four clusters. `common` is in standard mode. `bens_box` is dedicated to Ben.
    `legacy` has no isolation. `team_box` is dedicated to the group `scientists`, which Ana is in; the grants on the data are
    hers alone.
  hints:
    - A cluster's access mode decides whose identity runs the command, and whether Unity Catalog trusts the cluster at all.
  takeaway: Standard compute runs as you. Dedicated compute serves one person, or runs as one group with that group's rights only. No-isolation compute never reaches Unity Catalog.
principals:
  - { type: user, name: ana }
  - { type: user, name: ben }
  - { type: user, name: olga }
  - { type: group, name: scientists, members: [ana] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: sales, owner: olga, grants: { ana: [USE CATALOG, USE SCHEMA, SELECT] } }
      - { type: schema, name: sales.core, owner: olga }
      - { type: table, name: sales.core.orders, owner: olga }
workspaces:
  - name: main
    metastore: west
    members: [scientists, ben, olga]
    objects:
      - { type: cluster, name: common, mode: standard, acl: { scientists: CAN ATTACH TO } }
      - { type: cluster, name: bens_box, mode: dedicated, dedicatedTo: ben, acl: { scientists: CAN ATTACH TO } }
      - { type: cluster, name: legacy, mode: no-isolation, acl: { scientists: CAN ATTACH TO } }
      - { type: cluster, name: team_box, mode: dedicated, dedicatedTo: scientists, acl: { scientists: CAN ATTACH TO } }
expect:
  - { who: ana, action: select, object: "table:sales.core.orders", via: "cluster:bens_box", result: deny, note: "Only Ben runs commands there, whatever the permissions say." }
  - { who: ana, action: select, object: "table:sales.core.orders", via: "cluster:common", result: allow, note: "She runs as herself." }
  - { who: ana, action: select, object: "table:sales.core.orders", via: "cluster:team_box", result: deny, note: "The group's rights replace hers, and the group has none." }
  - { who: ana, action: select, object: "table:sales.core.orders", via: "cluster:legacy", result: deny, note: "No grant helps on this cluster." }
