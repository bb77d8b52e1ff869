grantlab: 1
id: isolate-a-catalog
name: Not from the sandbox
lesson:
  kind: lock-it-down
  story: >-
    The workspaces `prod` and `sandbox` share a metastore, so every grant holds in both. The sandbox has open internet
    access. Keep the catalog `people` out of it, even for its owner, Hana, who still has other work there.
  hints:
    - No grant can do this, because grants do not know about workspaces.
    - Select the catalog and bind it to `prod` alone.
  solution:
    - { on: "catalog:people", add: { bindings: { prod: read-write } } }
  takeaway: A catalog is open to every workspace on its metastore until it is bound to some. A binding is checked before any grant, and stops owners and admins too.
principals:
  - { type: user, name: hana }
  - { type: user, name: ana }
metastores:
  - name: west
    objects:
      - { type: catalog, name: people, owner: hana }
      - { type: schema, name: people.hr, owner: hana }
      - { type: table, name: people.hr.staff, owner: hana }
workspaces:
  - { name: prod, metastore: west, members: [hana, ana] }
  - { name: sandbox, metastore: west, members: [hana, ana] }
expect:
  - { who: hana, action: select, object: "table:people.hr.staff", workspace: sandbox, result: deny, note: "Hana cannot read `staff` from `sandbox`." }
  - { who: hana, action: update, object: "table:people.hr.staff", workspace: prod, result: allow, note: "Hana still updates it from `prod`." }
  - { who: hana, action: enter, object: "workspace:sandbox", workspace: sandbox, result: allow, note: "Hana still enters `sandbox`." }
  - { who: ana, action: select, object: "table:people.hr.staff", workspace: prod, result: deny, note: "Ana cannot read it even in `prod`: she is not in HR." }
