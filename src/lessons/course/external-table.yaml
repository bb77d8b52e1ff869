grantlab: 1
id: external-table
name: Register a table
lesson:
  kind: make-it-work
  story: >-
    Files from a partner arrive at `s3://tern-lake/partner/prices`. Diego is to register them as a table in `supply.intake`.
    He holds the usage privileges. An external table touches two things, a schema and a place in storage, and each
    has a say.
  hints:
    - The schema decides whether he may create a table. The external location decides whether he may use that path.
    - Grant CREATE TABLE on the schema and CREATE EXTERNAL TABLE on the location `partner`.
  solution:
    - { on: "schema:supply.intake", add: { grants: { diego: [CREATE TABLE] } } }
    - { on: "externalLocation:partner", add: { grants: { diego: [CREATE EXTERNAL TABLE] } } }
  takeaway: A storage credential holds the cloud key, and an external location ties it to a path. Grant on the location, so that the key is used for that path alone.
principals:
  - { type: user, name: diego }
  - { type: user, name: olga }
metastores:
  - name: west
    objects:
      - { type: storageCredential, name: key, owner: olga }
      - { type: externalLocation, name: partner, owner: olga, path: "s3://tern-lake/partner", credential: key }
      - { type: externalLocation, name: payroll, owner: olga, path: "s3://tern-lake/payroll", credential: key }
      - { type: catalog, name: supply, owner: olga, grants: { diego: [USE CATALOG] } }
      - { type: schema, name: supply.intake, owner: olga, grants: { diego: [USE SCHEMA] } }
expect:
  - { who: diego, action: create-external-table, object: "schema:supply.intake", with: { path: "s3://tern-lake/partner/prices" }, result: allow, note: "Diego can register the partner's prices." }
  - { who: diego, action: create-external-table, object: "schema:supply.intake", with: { path: "s3://tern-lake/payroll/2026" }, result: deny, note: "Diego cannot register payroll files: he would own the table." }
