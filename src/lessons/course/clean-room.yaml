grantlab: 1
id: clean-room
name: Inside the clean room
lesson:
  kind: make-it-work
  story: >-
    In the clean room `ad_overlap`, you and an advertiser run agreed notebooks over both sides' customers, and neither sees
    the other's rows. Ana is to run them. She was given MODIFY CLEAN ROOM, which is the wrong privilege twice over.
  hints:
    - One privilege changes what is in the room, and another runs what has been approved.
    - Swap MODIFY CLEAN ROOM for EXECUTE CLEAN ROOM TASK.
  solution:
    - { on: "cleanRoom:ad_overlap", remove: { grants: { ana: [MODIFY CLEAN ROOM] } }, add: { grants: { ana: [EXECUTE CLEAN ROOM TASK] } } }
  takeaway: A clean room separates deciding what may run from running it. Neither takes, nor gives, SELECT on the data in it.
principals:
  - { type: user, name: ana }
  - { type: user, name: olga }
metastores:
  - name: west
    objects:
      - { type: catalog, name: crm, owner: olga }
      - { type: schema, name: crm.core, owner: olga }
      - { type: table, name: crm.core.customers, owner: olga }
      - { type: cleanRoom, name: ad_overlap, owner: olga, assets: ["table:crm.core.customers"], grants: { ana: [MODIFY CLEAN ROOM] } }
expect:
  - { who: ana, action: run-task, object: "cleanRoom:ad_overlap", result: allow, note: "Ana can run the approved notebooks." }
  - { who: ana, action: modify, object: "cleanRoom:ad_overlap", result: deny, note: "Ana cannot change what is in the room." }
  - { who: ana, action: select, object: "table:crm.core.customers", result: deny, note: "Ana cannot read the customers themselves." }
