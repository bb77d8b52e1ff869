grantlab: 1
id: two-systems
name: Two systems, one notebook
lesson:
  kind: limited-rights
  as: ivo
  story: >-
    You are Ivo. You wrote the notebook `churn`, and Noor wants to run it. It reads the table `crm.core.customers`, which
    you own, in Olga's schema. You are not an admin. Get her a working run, without letting her change your code.
  hints:
    - A notebook runs as whoever runs it. Its author's rights to the data play no part.
    - Give Noor CAN RUN on the notebook and SELECT on the table. Ivo may do both, and nothing on the schema or the folder.
  solution:
    - { on: "notebook:/Team/churn", add: { acl: { noor: CAN RUN } } }
    - { on: "table:crm.core.customers", add: { grants: { noor: [SELECT] } } }
  takeaway: Workspace permissions and Unity Catalog are separate systems. Sharing code shares no data, and a run needs both.
principals:
  - { type: user, name: ivo }
  - { type: user, name: noor }
  - { type: user, name: olga }
metastores:
  - name: west
    objects:
      - { type: catalog, name: crm, owner: olga, grants: { account users: [USE CATALOG, USE SCHEMA] } }
      - { type: schema, name: crm.core, owner: olga }
      - { type: table, name: crm.core.customers, owner: ivo }
workspaces:
  - name: main
    metastore: west
    members: [ivo, noor, olga]
    objects:
      - { type: folder, name: /Team, creator: olga }
      - { type: notebook, name: /Team/churn, creator: ivo, reads: ["table:crm.core.customers"] }
expect:
  - { who: noor, action: run-end-to-end, object: "notebook:/Team/churn", via: serverless, result: allow, note: "Noor can run the notebook from start to finish." }
  - { who: noor, action: edit, object: "notebook:/Team/churn", result: deny, note: "Noor cannot edit it." }
