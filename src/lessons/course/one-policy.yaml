grantlab: 1
id: one-policy
name: One policy for every table
lesson:
  kind: lock-it-down
  story: >-
    Phone numbers in the catalog `crm` are tagged `pii`, and new tables arrive every week. Mask every column with that tag
    for everyone but `support`, using the function `crm.core.redact`. Masking them one by one will not keep up.
  hints:
    - A policy on a catalog covers every table in it, and finds columns by their tags.
    - "Add a column mask policy to `crm`: to `account users`, except `support`, matching columns with `has_tag('pii')`."
  later:
    when: Next week, when a table `leads` arrives with a tagged column
    changes:
      - { on: "schema:crm.core", create: { type: table, name: leads, owner: olga } }
      - { on: "table:crm.core.leads", create: { type: column, name: mobile, tags: { pii: phone } } }
    goals:
      - { who: ana, action: select, object: "table:crm.core.leads", result: allow, masked: [mobile], note: It is masked for Ana from the start. }
  solution:
    - on: "catalog:crm"
      create: { type: policy, name: mask_pii, kind: columnMask, to: [account users], except: [support], columns: "has_tag('pii')", function: crm.core.redact }
  takeaway: Write the rule once and let tags say where it applies. Aim it at everyone and list the exceptions, so that a new group starts out masked.
account:
  governedTags:
    pii: { values: [email, phone], assigners: [olga] }
principals:
  - { type: user, name: ana }
  - { type: user, name: sam }
  - { type: user, name: zed }
  - { type: user, name: olga }
  - { type: group, name: analysts, members: [ana] }
  - { type: group, name: support, members: [sam] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: crm, owner: olga, grants: { analysts: [USE CATALOG, USE SCHEMA, SELECT], support: [USE CATALOG, USE SCHEMA, SELECT] } }
      - { type: schema, name: crm.core, owner: olga }
      - { type: function, name: crm.core.redact, owner: olga }
      - { type: table, name: crm.core.customers, owner: olga, columns: { phone: { tags: { pii: phone } } } }
expect:
  - { who: ana, action: select, object: "table:crm.core.customers", masked: [phone], result: allow, note: "Ana reads `customers` with `phone` masked." }
  - { who: sam, action: select, object: "table:crm.core.customers", masked: [], result: allow, note: "Sam, in support, sees the numbers." }
  - { who: zed, action: select, object: "table:crm.core.customers", result: deny, note: "Zed still reads nothing." }
