grantlab: 1
id: read-only-binding
name: Look, but do not touch
lesson:
  kind: make-it-work
  story: >-
    Devi wants to test against real orders from the workspace `dev`, and gets "Catalog 'shop' is not accessible in current
    workspace". Let her read them there. She has MODIFY for repairs in `prod`, and a test must never use it.
  hints:
    - A binding has two modes.
    - Bind `shop` to `dev` as read-only.
  solution:
    - { on: "catalog:shop", add: { bindings: { dev: read-only } } }
  takeaway: A read-only binding blocks every write from one workspace, whatever is granted. The same person can be a writer in one place and a reader in another.
principals:
  - { type: user, name: devi }
  - { type: user, name: noor }
  - { type: user, name: olga }
metastores:
  - name: west
    objects:
      - { type: catalog, name: shop, owner: olga, bindings: { prod: read-write }, grants: { devi: [USE CATALOG, USE SCHEMA, SELECT, MODIFY] } }
      - { type: schema, name: shop.core, owner: olga }
      - { type: table, name: shop.core.orders, owner: olga }
workspaces:
  - { name: prod, metastore: west, members: [devi, olga] }
  - { name: dev, metastore: west, members: [devi, noor] }
expect:
  - { who: devi, action: select, object: "table:shop.core.orders", workspace: dev, result: allow, note: "Devi can read `orders` from `dev`." }
  - { who: devi, action: delete, object: "table:shop.core.orders", workspace: dev, result: deny, note: "Devi cannot delete from `dev`: tests go wrong." }
  - { who: devi, action: delete, object: "table:shop.core.orders", workspace: prod, result: allow, note: "Devi still repairs rows in `prod`." }
  - { who: noor, action: select, object: "table:shop.core.orders", workspace: dev, result: deny, note: "Noor cannot read them: a binding is not a grant." }
