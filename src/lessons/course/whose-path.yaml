grantlab: 1
id: whose-path
name: Whose path is it?
lesson:
  kind: predict
  story: >-
    The external location `lake` covers `s3://tern-lake`. An external table is registered at `s3://tern-lake/orders`. Finn
    holds READ FILES on the location and nothing else. Ana may select from the table, and holds nothing on the location.
    Both try to read files by their cloud path.
  hints:
    - A path belongs to the most specific object that covers it, and only that object's privileges count.
  takeaway: A path is no back door. Once a table or volume is registered at it, that object's rules decide, and file privileges on the location neither help nor are needed.
principals:
  - { type: user, name: ana }
  - { type: user, name: finn }
  - { type: user, name: olga }
metastores:
  - name: west
    objects:
      - { type: storageCredential, name: key, owner: olga }
      - { type: externalLocation, name: lake, owner: olga, path: "s3://tern-lake", credential: key, grants: { finn: [READ FILES] } }
      - { type: catalog, name: sales, owner: olga, grants: { ana: [USE CATALOG] } }
      - { type: schema, name: sales.core, owner: olga, grants: { ana: [USE SCHEMA] } }
      - { type: table, name: sales.core.orders, owner: olga, path: "s3://tern-lake/orders", grants: { ana: [SELECT] } }
expect:
  - { who: finn, action: read-files, object: "path:s3://tern-lake/logs/today.json", result: allow, note: "A loose file follows the location." }
  - { who: finn, action: read-files, object: "path:s3://tern-lake/orders/part-1.parquet", result: deny, note: "This file belongs to the table, which Finn cannot read." }
  - { who: ana, action: read-files, object: "path:s3://tern-lake/orders/part-1.parquet", result: allow, note: "Her right to the table covers its files." }
  - { who: ana, action: read-files, object: "path:s3://tern-lake/logs/today.json", result: deny, note: "It covers nothing else in the bucket." }
