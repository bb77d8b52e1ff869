grantlab: 1
id: three-gates
name: Three gates
lesson:
  kind: predict
  story: >-
    Databricks keeps its data in Unity Catalog. Every table sits in a schema, and every schema in a catalog:
    `sales.core.orders` is catalog, schema, table.


    Each level is a gate with its own key, called a privilege: USE CATALOG, USE SCHEMA and, to read the table, SELECT.


    Ana holds all three. Ben holds USE CATALOG and SELECT. Cleo holds USE CATALOG and USE SCHEMA. Who gets to read?
  hints:
    - A reader has to pass every gate. Holding the innermost key does not open the outer ones.
  takeaway: Reading a table takes three privileges, one at each level. USE CATALOG and USE SCHEMA open the way and show no data themselves.
principals:
  - { type: user, name: ana }
  - { type: user, name: ben }
  - { type: user, name: cleo }
  - { type: user, name: olga }
metastores:
  - name: west
    objects:
      - { type: catalog, name: sales, owner: olga, grants: { ana: [USE CATALOG], ben: [USE CATALOG], cleo: [USE CATALOG] } }
      - { type: schema, name: sales.core, owner: olga, grants: { ana: [USE SCHEMA], cleo: [USE SCHEMA] } }
      - { type: table, name: sales.core.orders, owner: olga, grants: { ana: [SELECT], ben: [SELECT] } }
expect:
  - { who: ana, action: select, object: "table:sales.core.orders", result: allow, note: "Ana passes all three gates." }
  - { who: ben, action: select, object: "table:sales.core.orders", result: deny, note: "Ben stops at the schema. His SELECT does nothing until he has USE SCHEMA." }
  - { who: cleo, action: select, object: "table:sales.core.orders", result: deny, note: "Cleo gets as far as the table, but usage privileges read nothing." }
