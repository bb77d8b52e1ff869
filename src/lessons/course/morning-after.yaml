grantlab: 1
id: morning-after
name: The morning after Dara left
lesson:
  kind: make-it-work
  story: >-
    Dara's account was deactivated on Friday. On Monday a view, a job and a dashboard are all down, and nobody has touched any
    of them. Bring all three back without bringing Dara back. The service principal `harvest_bot` has what they need.
  hints:
    - Each of the three acts as somebody. Open the steps of each to find the setting that names Dara.
    - Change the view's owner, the job's run-as and the dashboard's publisher to `harvest_bot`.
  solution:
    - { on: "view:orchard.harvest.weekly", set: { owner: harvest_bot } }
    - { on: "job:tally", set: { runAs: harvest_bot } }
    - { on: "dashboard:/Reports/harvest", set: { publisher: harvest_bot } }
  takeaway: Views, jobs, dashboards and shares all borrow one principal's rights. Hand them over before someone leaves, to a principal that will not.
principals:
  - { type: user, name: finn }
  - { type: user, name: carmen }
  - { type: user, name: olga }
  - { type: servicePrincipal, name: harvest_bot }
  - { type: user, name: dara, active: false }
metastores:
  - name: west
    objects:
      - { type: catalog, name: orchard, owner: olga, grants: { account users: [USE CATALOG, USE SCHEMA] } }
      - { type: schema, name: orchard.harvest, owner: olga }
      - { type: table, name: orchard.harvest.crates, owner: olga, grants: { dara: [SELECT], harvest_bot: [SELECT] } }
      - { type: view, name: orchard.harvest.weekly, owner: dara, reads: ["table:orchard.harvest.crates"], grants: { finn: [SELECT] } }
workspaces:
  - name: main
    metastore: west
    members: [dara, finn, carmen, olga, harvest_bot]
    objects:
      - { type: warehouse, name: bi, creator: olga, acl: { dara: CAN USE, harvest_bot: CAN USE } }
      - { type: notebook, name: /Jobs/count_crates, creator: dara, reads: ["table:orchard.harvest.crates"], acl: { harvest_bot: CAN VIEW } }
      - { type: job, name: tally, creator: dara, acl: { finn: CAN MANAGE RUN }, tasks: [{ run: "notebook:/Jobs/count_crates" }] }
      - { type: dashboard, name: /Reports/harvest, creator: dara, warehouse: bi, reads: ["table:orchard.harvest.crates"], acl: { carmen: CAN RUN } }
expect:
  - { who: finn, action: select, object: "view:orchard.harvest.weekly", result: allow, note: "Finn can read the view." }
  - { who: finn, action: run-end-to-end, object: "job:tally", result: allow, note: "The job runs." }
  - { who: carmen, action: run-end-to-end, object: "dashboard:/Reports/harvest", result: allow, note: "Carmen's dashboard loads." }
  - { who: dara, action: enter, object: "workspace:main", result: deny, note: "Dara cannot sign in." }
  - { who: carmen, action: select, object: "table:orchard.harvest.crates", result: deny, note: "Carmen cannot read the raw table." }
