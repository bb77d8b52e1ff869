grantlab: 1
id: untagged-column
name: The column that slipped through
lesson:
  kind: find-the-cause
  story: >-
    A policy on the catalog `crm` masks personal data for analysts. It works on `customers`. Yet Ana has just pasted a list
    of email addresses from the table `signups` into a chat.
  suspects:
    - { text: The policy does not apply to Ana., cure: [{ on: "policy:crm.mask_pii", add: { to: [ana] } }], reply: "It does, through `analysts`." }
    - { text: The column has no pii tag., cure: solution, reply: "The table is tagged, but columns inherit no tags." }
    - { text: The schema has no pii tag., cure: [{ on: "schema:crm.core", set: { tags: { pii: email } } }], reply: "Tags pass down to tables, and never to columns." }
  hints:
    - Compare the `email` columns of the two tables.
    - Tag the column `signups.email` with `pii` = `email`.
  solution:
    - { on: "column:crm.core.signups.email", set: { tags: { pii: email } } }
  takeaway: A policy that finds no matching column returns the data as it is, with no error. It protects exactly what has been tagged.
account:
  governedTags:
    pii: { values: [email, phone], assigners: [olga] }
principals:
  - { type: user, name: ana }
  - { type: user, name: zed }
  - { type: user, name: olga }
  - { type: group, name: analysts, members: [ana] }
metastores:
  - name: west
    objects:
      - type: catalog
        name: crm
        owner: olga
        grants: { analysts: [USE CATALOG, USE SCHEMA, SELECT] }
        policies:
          - { name: mask_pii, kind: columnMask, to: [analysts], columns: "has_tag('pii')", function: crm.core.redact }
      - { type: schema, name: crm.core, owner: olga }
      - { type: function, name: crm.core.redact, owner: olga }
      - { type: table, name: crm.core.customers, owner: olga, columns: { email: { tags: { pii: email } } } }
      - { type: table, name: crm.core.signups, owner: olga, tags: { pii: email }, columns: { email: { comment: Typed into the web form. } } }
expect:
  - { who: ana, action: select, object: "table:crm.core.signups", masked: [email], result: allow, note: "Ana reads `signups` with `email` masked." }
  - { who: zed, action: select, object: "table:crm.core.signups", result: deny, note: "Zed cannot read it: the mask covers analysts only." }
