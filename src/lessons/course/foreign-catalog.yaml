grantlab: 1
id: foreign-catalog
name: Too close to the database
lesson:
  kind: lock-it-down
  story: >-
    The foreign catalog `erp` mirrors a Postgres database through the connection `erp_db`. Finance should read one table,
    `invoices`. Whoever set it up believed that they needed the connection too, and with it they can send the database any
    query they like.
  hints:
    - A foreign table is granted like any other table. Its readers need nothing on the connection.
    - Revoke USE CONNECTION.
  solution:
    - { on: "connection:erp_db", remove: { grants: { finance: [USE CONNECTION] } } }
  takeaway: A connection holds a login to another system. Let people in through the foreign catalog, where grants go table by table.
principals:
  - { type: user, name: ben }
  - { type: user, name: olga }
  - { type: group, name: finance, members: [ben] }
metastores:
  - name: west
    objects:
      - { type: connection, name: erp_db, owner: olga, grants: { finance: [USE CONNECTION] } }
      - { type: catalog, name: erp, owner: olga, connection: erp_db, grants: { finance: [USE CATALOG] } }
      - { type: schema, name: erp.books, owner: olga, grants: { finance: [USE SCHEMA] } }
      - { type: table, name: erp.books.invoices, owner: olga, grants: { finance: [SELECT] } }
expect:
  - { who: ben, action: remote-query, object: "connection:erp_db", result: deny, note: "Ben cannot send his own queries to the database." }
  - { who: ben, action: select, object: "table:erp.books.invoices", result: allow, note: "Ben still reads `invoices`." }
