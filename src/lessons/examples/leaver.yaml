grantlab: 1
name: The week before Dara leaves
description: >-
  Everything works today, and much of it rests on one person. Select Dara to see what breaks when she is deactivated,
  look through the findings, then hand her work over in a what-if draft until every check still holds without her.
principals:
  - { type: user, name: dara, comment: Built most of this. }
  - { type: user, name: finn, comment: Takes over from Dara. }
  - { type: user, name: carmen, comment: Reads the dashboard every morning. }
  - { type: user, name: walt, comment: Admin. }
  - { type: servicePrincipal, name: harvest_bot, usedBy: [engineers] }
  - { type: group, name: engineers, members: [dara, finn] }
  - { type: group, name: managers, members: [carmen] }
metastores:
  - name: west
    admin: walt
    objects:
      - { type: catalog, name: orchard, owner: engineers, grants: { managers: [USE CATALOG], harvest_bot: [USE CATALOG] } }
      - { type: schema, name: orchard.harvest, owner: engineers, grants: { managers: [USE SCHEMA] } }
      - { type: table, name: orchard.harvest.crates, owner: dara, grants: { harvest_bot: [SELECT, MODIFY] } }
      - { type: view, name: orchard.harvest.weekly, owner: dara, reads: ["table:orchard.harvest.crates"], grants: { managers: [SELECT] } }
      - { type: recipient, name: juice_press, owner: dara }
      - { type: share, name: deliveries, owner: dara, assets: ["table:orchard.harvest.crates"], recipients: [juice_press] }
workspaces:
  - name: main
    metastore: west
    admins: [walt]
    members: [engineers, managers, harvest_bot]
    objects:
      - { type: warehouse, name: bi, creator: walt, acl: { engineers: CAN USE } }
      - { type: secretScope, name: scales_api, creator: dara }
      - { type: notebook, name: /Shared/weigh_crates, reads: ["secretScope:scales_api"], writes: ["table:orchard.harvest.crates"] }
      - { type: job, name: nightly_weights, creator: dara, acl: { engineers: CAN MANAGE RUN }, tasks: [{ run: "notebook:/Shared/weigh_crates" }] }
      - { type: dashboard, name: /Users/dara/Harvest, creator: dara, warehouse: bi, reads: ["view:orchard.harvest.weekly"], acl: { managers: CAN RUN } }
expect:
  - { who: finn, action: run-end-to-end, object: "job:nightly_weights", result: allow, note: It runs as Dara. }
  - { who: carmen, action: select, object: "view:orchard.harvest.weekly", result: allow, note: It reads crates as Dara. }
  - { who: carmen, action: run-end-to-end, object: "dashboard:/Users/dara/Harvest", result: allow, note: It carries Dara's credentials. }
  - { who: "recipient:juice_press", action: select, object: "table:orchard.harvest.crates", result: allow, note: Dara owns the share. }
  - { who: carmen, action: select, object: "table:orchard.harvest.crates", result: deny }
