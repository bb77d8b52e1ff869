grantlab: 1
name: Patient data behind views and policies
description: >-
  A made-up clinic. Doctors read patient records, researchers get a view with masked columns, and nurses see only their
  ward. Ask the same question for each of them and compare what comes back.
account:
  governedTags:
    phi: { values: [name, birth_date, diagnosis], assigners: [privacy_office] }
    scope: { values: [ward], assigners: [privacy_office] }
principals:
  - { type: user, name: ines, comment: Doctor. }
  - { type: user, name: nils, comment: Nurse. }
  - { type: user, name: rafa, comment: Researcher. }
  - { type: user, name: grace, comment: Privacy officer. }
  - { type: group, name: doctors, members: [ines] }
  - { type: group, name: nurses, members: [nils] }
  - { type: group, name: care_staff, members: [doctors, nurses] }
  - { type: group, name: researchers, members: [rafa] }
  - { type: group, name: privacy_office, members: [grace] }
metastores:
  - name: west
    objects:
      - type: catalog
        name: clinic
        owner: privacy_office
        grants: { care_staff: [USE CATALOG], researchers: [USE CATALOG] }
        policies:
          - { name: hide_identity, kind: columnMask, to: [account users], except: [care_staff], columns: "has_tag_value('phi', 'name') OR has_tag_value('phi', 'birth_date')", function: clinic.controls.redact }
          - { name: own_ward, kind: rowFilter, to: [nurses], when: "has_tag('scope')", function: clinic.controls.own_ward }
      - { type: schema, name: clinic.controls, owner: privacy_office }
      - { type: function, name: clinic.controls.redact, owner: privacy_office }
      - { type: function, name: clinic.controls.own_ward, owner: privacy_office }
      - { type: schema, name: clinic.records, owner: privacy_office, grants: { care_staff: [USE SCHEMA, SELECT] } }
      - type: table
        name: clinic.records.patients
        owner: privacy_office
        columns:
          full_name: { tags: { phi: name } }
          born: { tags: { phi: birth_date } }
      - type: table
        name: clinic.records.visits
        owner: privacy_office
        tags: { scope: ward }
        columns:
          diagnosis: { tags: { phi: diagnosis } }
        grants: { doctors: [MODIFY] }
      - { type: schema, name: clinic.research, owner: privacy_office, grants: { researchers: [USE SCHEMA, SELECT] } }
      - { type: view, name: clinic.research.outcomes, owner: privacy_office, reads: ["table:clinic.records.patients", "table:clinic.records.visits"] }
workspaces:
  - name: main
    metastore: west
    members: [care_staff, researchers, privacy_office]
    objects:
      - { type: warehouse, name: sql, creator: grace, acl: { users: CAN USE } }
      - { type: cluster, name: old_lab, mode: dedicated, dedicatedTo: rafa, runtime: "14.3", creator: rafa }
expect:
  - { who: rafa, action: select, object: "view:clinic.research.outcomes", via: "warehouse:sql", result: allow, masked: [full_name, born], note: "The view uses its owner's privileges, but policies match the reader." }
  - { who: rafa, action: select, object: "table:clinic.records.patients", result: deny }
  - { who: rafa, action: select, object: "view:clinic.research.outcomes", via: "cluster:old_lab", result: deny, note: Old dedicated compute cannot enforce a mask. }
  - { who: ines, action: select, object: "table:clinic.records.patients", result: allow, masked: [] }
  - { who: ines, action: select, object: "table:clinic.records.visits", result: allow, filtered: false }
  - { who: nils, action: select, object: "table:clinic.records.visits", result: allow, filtered: true }
  - { who: nils, action: update, object: "table:clinic.records.visits", result: deny }
