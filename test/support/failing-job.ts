/** Ana may start the job, but its service principal lacks MODIFY on the table that it writes. */
export const FAILING_JOB = `
grantlab: 1
name: The nightly job
principals:
  - { type: user, name: ana }
  - { type: user, name: ben }
  - { type: user, name: olga }
  - { type: user, name: "=1+1" }
  - { type: servicePrincipal, name: etl }
  - { type: group, name: contractors, members: [ana] }
  - { type: group, name: analysts, members: [contractors, "=1+1"] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: sales, owner: olga, grants: { analysts: [USE CATALOG], etl: [USE CATALOG] } }
      - { type: schema, name: sales.core, owner: olga, grants: { analysts: [USE SCHEMA, SELECT], etl: [USE SCHEMA, SELECT] } }
      - { type: table, name: sales.core.orders, owner: olga, grants: { ana: [SELECT] } }
      - { type: table, name: sales.core.totals, owner: olga }
      - { type: function, name: sales.core.hide, owner: olga, exempts: [olga] }
      - { type: table, name: sales.core.customers, owner: olga, columns: { email: { tags: { pii: email }, mask: sales.core.hide } } }
      - { type: view, name: sales.core.contacts, owner: olga, reads: ["table:sales.core.customers"] }
      - { type: schema, name: sales.vault, owner: olga }
      - { type: table, name: sales.vault.margins, owner: olga, grants: { analysts: [SELECT] } }
workspaces:
  - name: prod
    metastore: west
    members: [analysts, ben, olga, etl]
    objects:
      - { type: warehouse, name: bi, acl: { contractors: CAN USE } }
      - { type: notebook, name: /etl/load, acl: { etl: CAN RUN }, reads: ["table:sales.core.orders"], writes: ["table:sales.core.totals"] }
      - { type: job, name: nightly, creator: olga, runAs: etl, acl: { analysts: CAN MANAGE RUN }, tasks: [{ run: "notebook:/etl/load" }] }
expect:
  - { who: ana, action: select, object: "table:sales.core.orders", result: allow }
`;
