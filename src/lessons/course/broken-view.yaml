grantlab: 1
id: broken-view
name: The view that broke overnight
lesson:
  kind: find-the-cause
  story: >-
    Yesterday Ben read `reports.money.margin`. Today it fails, and none of his grants has changed. The only thing that
    happened overnight was a clean-up of grants in the catalog `raw`.
  suspects:
    - { text: Ben needs access to the source table., cure: [{ on: "catalog:raw", add: { grants: { ben: [USE CATALOG, USE SCHEMA, SELECT] } } }], reply: The reader is not the one checked on the source. }
    - { text: The view's owner can no longer reach the source., cure: solution, reply: "Vic kept SELECT, but lost USE CATALOG on `raw`." }
    - { text: Ben lost SELECT on the view., cure: [{ on: "view:reports.money.margin", add: { grants: { ben: [SELECT] } } }], reply: He still holds it. }
  hints:
    - Watch for the step at which the identity changes.
    - Give Vic USE CATALOG on `raw` again.
  solution:
    - { on: "catalog:raw", add: { grants: { vic: [USE CATALOG] } } }
  takeaway: A view's owner is checked on every query, usage privileges included. Before you revoke someone's access, look at which views they own.
principals:
  - { type: user, name: ben }
  - { type: user, name: vic }
  - { type: user, name: olga }
metastores:
  - name: west
    objects:
      - { type: catalog, name: raw, owner: olga }
      - { type: schema, name: raw.erp, owner: olga, grants: { vic: [USE SCHEMA] } }
      - { type: table, name: raw.erp.costs, owner: olga, grants: { vic: [SELECT] } }
      - { type: catalog, name: reports, owner: vic, grants: { ben: [USE CATALOG] } }
      - { type: schema, name: reports.money, owner: vic, grants: { ben: [USE SCHEMA] } }
      - { type: view, name: reports.money.margin, owner: vic, reads: ["table:raw.erp.costs"], grants: { ben: [SELECT] } }
expect:
  - { who: ben, action: select, object: "view:reports.money.margin", result: allow, note: "Ben can read `margin`." }
  - { who: ben, action: select, object: "table:raw.erp.costs", result: deny, note: "Ben cannot read `costs`: supplier prices are confidential." }
