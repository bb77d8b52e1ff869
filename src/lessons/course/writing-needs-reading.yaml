grantlab: 1
id: writing-needs-reading
name: The loader that cannot write
lesson:
  kind: find-the-cause
  story: >-
    `loader` is a service principal: an identity for a program. It adds rows to `depot.intake.parcels` every night. Olga
    gave it MODIFY, the privilege for writing, and the insert still fails. Follow its Steps link, name the cause, and fix it. While you are there, make sure that it can only add rows.
  suspects:
    - { text: It lacks USE SCHEMA on the schema., cure: [{ on: "schema:depot.intake", add: { grants: { loader: [USE SCHEMA] } } }], reply: It holds that already. }
    - { text: It lacks SELECT on the table., cure: [{ on: 'table:depot.intake.parcels', add: { grants: { loader: [SELECT] } } }], reply: "A write reads the table too, even a plain INSERT." }
    - { text: It lacks CREATE TABLE on the schema., cure: [{ on: "schema:depot.intake", add: { grants: { loader: [CREATE TABLE] } } }], reply: "That makes new tables, and this one exists." }
  hints:
    - Choose Steps beside the insert goal, and look for the step that fails.
    - MODIFY also updates and deletes. A narrower privilege, INSERT, only adds rows.
    - On `parcels`, grant `loader` SELECT and INSERT, and revoke MODIFY.
  solution:
    - { on: 'table:depot.intake.parcels', remove: { grants: { loader: [MODIFY] } }, add: { grants: { loader: [SELECT, INSERT] } } }
  takeaway: >-
    Writing to a table takes SELECT too: there is no write-only table. MODIFY covers every kind of write; INSERT, UPDATE and
    DELETE, which are in Beta, each cover one.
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
  - { who: loader, action: delete, object: 'table:depot.intake.parcels', result: deny, note: '`loader` cannot delete parcels: it only ever adds them.' }
