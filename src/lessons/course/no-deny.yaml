grantlab: 1
id: no-deny
name: There is no DENY
lesson:
  kind: lock-it-down
  story: >-
    The analysts have SELECT on the whole schema `shop.core`. Someone has just put `passwords` in it. Olga ran
    `REVOKE SELECT ON TABLE shop.core.passwords FROM analysts`; it succeeded and changed nothing. Close that one table.
  hints:
    - REVOKE removes a grant where it was made. There is none on the table, and nothing can cancel an inherited one.
    - Revoke SELECT on the schema, then grant it on the two tables that they need.
  solution:
    - { on: "schema:shop.core", remove: { grants: { analysts: [SELECT] } } }
    - { on: "table:shop.core.orders", add: { grants: { analysts: [SELECT] } } }
    - { on: "table:shop.core.products", add: { grants: { analysts: [SELECT] } } }
  takeaway: Grants only add up. To make an exception, move the grant down a level, or keep the sensitive table in a schema of its own.
  docs: https://docs.databricks.com/aws/en/data-governance/unity-catalog/manage-privileges/
principals:
  - { type: user, name: ana }
  - { type: user, name: olga }
  - { type: group, name: analysts, members: [ana] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: shop, owner: olga, grants: { analysts: [USE CATALOG] } }
      - { type: schema, name: shop.core, owner: olga, grants: { analysts: [USE SCHEMA, SELECT] } }
      - { type: table, name: shop.core.orders, owner: olga }
      - { type: table, name: shop.core.products, owner: olga }
      - { type: table, name: shop.core.passwords, owner: olga }
expect:
  - { who: analysts, action: select, object: "table:shop.core.passwords", result: deny, note: "Analysts cannot read `passwords`." }
  - { who: ana, action: select, object: "table:shop.core.orders", result: allow, note: "Ana still reads `orders`." }
  - { who: analysts, action: select, object: "table:shop.core.products", result: allow, note: "Every analyst still reads `products`." }
