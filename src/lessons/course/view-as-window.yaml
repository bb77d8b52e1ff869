grantlab: 1
id: view-as-window
name: Only through the view
lesson:
  kind: lock-it-down
  story: >-
    Researchers read `patients` directly, names and all. Olga has written the view `anonymous`, which leaves the names out.
    Move the researchers over to it.
  hints:
    - A view reads its sources with its owner's rights, so its readers need nothing on them.
    - Grant SELECT on the view and revoke it on the table.
  solution:
    - { on: "view:clinic.records.anonymous", add: { grants: { researchers: [SELECT] } } }
    - { on: "table:clinic.records.patients", remove: { grants: { researchers: [SELECT] } } }
  takeaway: A view lends out a slice of its owner's access. The reader is checked on the view, and the owner on everything beneath it.
principals:
  - { type: user, name: rafa }
  - { type: user, name: olga }
  - { type: group, name: researchers, members: [rafa] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: clinic, owner: olga, grants: { researchers: [USE CATALOG] } }
      - { type: schema, name: clinic.records, owner: olga, grants: { researchers: [USE SCHEMA] } }
      - { type: table, name: clinic.records.patients, owner: olga, grants: { researchers: [SELECT] } }
      - { type: view, name: clinic.records.anonymous, owner: olga, reads: ["table:clinic.records.patients"] }
expect:
  - { who: rafa, action: select, object: "view:clinic.records.anonymous", result: allow, note: "Rafa can read the view." }
  - { who: rafa, action: select, object: "table:clinic.records.patients", result: deny, note: "Rafa cannot read the table: it names patients." }
