grantlab: 1
id: getting-in
name: The front door
lesson:
  kind: make-it-work
  story: >-
    Kai holds all three privileges on `tickets` and cannot even sign in to the workspace. Once he can, his queries will need
    somewhere to run. Get him a working query on the SQL warehouse `bi`.
  hints:
    - Being in the account is not being in a workspace, and being in a workspace is not permission to use its compute.
    - Add Kai to the members of `main`, and give him CAN USE on the warehouse.
  solution:
    - { on: "workspace:main", add: { members: [kai] } }
    - { on: "warehouse:bi", add: { acl: { kai: CAN USE } } }
  takeaway: "A query passes three checks in turn: the workspace, the compute and the data. Each is set in a different place, often by a different person."
principals:
  - { type: user, name: kai }
  - { type: user, name: olga }
metastores:
  - name: west
    objects:
      - { type: catalog, name: museum, owner: olga, grants: { kai: [USE CATALOG] } }
      - { type: schema, name: museum.front, owner: olga, grants: { kai: [USE SCHEMA] } }
      - { type: table, name: museum.front.tickets, owner: olga, grants: { kai: [SELECT] } }
workspaces:
  - name: main
    metastore: west
    members: [olga]
    objects:
      - { type: warehouse, name: bi, creator: olga }
expect:
  - { who: kai, action: select, object: "table:museum.front.tickets", via: "warehouse:bi", result: allow, note: "Kai can query `tickets` on `bi`." }
  - { who: kai, action: stop, object: "warehouse:bi", result: deny, note: "Kai cannot stop the warehouse: others depend on it." }
