grantlab: 1
id: shop-window
name: A shop window
lesson:
  kind: make-it-work
  story: >-
    People keep rebuilding tables that exist already, because they cannot see what they cannot read. Let everyone in the
    account find the tables in `sales`, with their names and comments, without opening a single row.
  hints:
    - One privilege shows metadata and needs no usage privileges. It is granted on a catalog.
    - Grant BROWSE on `sales` to `account users`.
  solution:
    - { on: "catalog:sales", add: { grants: { account users: [BROWSE] } } }
  takeaway: BROWSE lets people discover data and ask for it. It skips the usage gates, covers the whole catalog, and never reads a row.
principals:
  - { type: user, name: ana }
  - { type: user, name: olga }
metastores:
  - name: west
    objects:
      - { type: catalog, name: sales, owner: olga }
      - { type: schema, name: sales.core, owner: olga }
      - { type: table, name: sales.core.orders, owner: olga }
      - { type: catalog, name: mergers, owner: olga }
      - { type: schema, name: mergers.targets, owner: olga }
      - { type: table, name: mergers.targets.buy_acme, owner: olga }
expect:
  - { who: account users, action: discover, object: "table:sales.core.orders", result: allow, note: Anyone can find `orders`. }
  - { who: ana, action: select, object: "table:sales.core.orders", result: deny, note: "Ana cannot read it: finding is not reading." }
  - { who: ana, action: discover, object: "table:mergers.targets.buy_acme", result: deny, note: "Ana cannot find `buy_acme`: the name alone is a secret." }
