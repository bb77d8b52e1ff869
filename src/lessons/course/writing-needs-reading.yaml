grantlab: 1
id: writing-needs-reading
name: The loader that cannot write
lesson:
  kind: find-the-cause
  story: >-
    `loader` is a service principal: an identity for a program. It adds rows to `depot.intake.parcels` every night. Olga
    gave it MODIFY, the privilege for writing, and the insert still fails. Look at the steps, name the cause, and fix it.
  suspects:
    - { text: It lacks USE SCHEMA on the schema., cure: [{ on: "schema:depot.intake", add: { grants: { loader: [USE SCHEMA] } } }], reply: It holds that already. }
    - { text: It lacks SELECT on the table., cure: solution, reply: "A write reads the table too, even a plain INSERT." }
    - { text: It lacks CREATE TABLE on the schema., cure: [{ on: "schema:depot.intake", add: { grants: { loader: [CREATE TABLE] } } }], reply: "That makes new tables, and this one exists." }
  hints:
    - Open the first goal's steps and look for the one that fails.
    - Grant `loader` SELECT on `parcels`.
  solution:
    - { on: "table:depot.intake.parcels", add: { grants: { loader: [SELECT] } } }
  takeaway: Writing to a table takes SELECT as well as MODIFY. There is no such thing as a write-only table.
principals:
  - { type: user, name: olga }
  - { type: servicePrincipal, name: loader }
metastores:
  - name: west
    objects:
      - { type: catalog, name: depot, owner: olga, grants: { loader: [USE CATALOG] } }
      - { type: schema, name: depot.intake, owner: olga, grants: { loader: [USE SCHEMA] } }
      - { type: table, name: depot.intake.parcels, owner: olga, grants: { loader: [MODIFY] } }
      - { type: table, name: depot.intake.senders, owner: olga }
expect:
  - { who: loader, action: insert, object: "table:depot.intake.parcels", result: allow, note: "`loader` can insert into `parcels`." }
  - { who: loader, action: select, object: "table:depot.intake.senders", result: deny, note: "`loader` cannot read `senders`: it has no use for addresses." }
