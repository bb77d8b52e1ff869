grantlab: 1
name: Dev and prod on one metastore
description: >-
  Developers do as they like in dev and only read production data. Bindings keep the two apart, and a service principal
  is the only writer in prod. Try binding the prod catalog read-write to dev, and see which checks notice.
principals:
  - { type: user, name: devi }
  - { type: user, name: noor }
  - { type: user, name: priya }
  - { type: servicePrincipal, name: deployer, usedBy: [platform] }
  - { type: group, name: developers, members: [devi, noor] }
  - { type: group, name: platform, members: [priya] }
metastores:
  - name: west
    admin: platform
    objects:
      - { type: catalog, name: shop_dev, owner: platform, bindings: { dev: read-write }, grants: { developers: [ALL PRIVILEGES] } }
      - { type: schema, name: shop_dev.core, owner: developers }
      - { type: table, name: shop_dev.core.orders, owner: developers }
      - type: catalog
        name: shop
        owner: platform
        bindings: { prod: read-write, dev: read-only }
        grants: { developers: [USE CATALOG], deployer: [USE CATALOG, USE SCHEMA, SELECT, MODIFY] }
      - { type: schema, name: shop.core, owner: platform, grants: { developers: [USE SCHEMA, SELECT] } }
      - { type: table, name: shop.core.orders, owner: platform }
      - { type: schema, name: shop.payments, owner: platform }
      - { type: table, name: shop.payments.cards, owner: platform }
workspaces:
  - name: dev
    metastore: west
    admins: [platform]
    members: [developers, deployer]
    objects:
      - { type: cluster, name: scratch, creator: priya, acl: { developers: CAN RESTART } }
  - name: prod
    metastore: west
    admins: [platform]
    members: [developers, deployer]
    objects:
      - { type: folder, name: /Release, acl: { deployer: CAN MANAGE, developers: CAN VIEW } }
      - { type: notebook, name: /Release/load_orders, reads: ["table:shop.payments.cards"], writes: ["table:shop.core.orders"] }
      - { type: job, name: load_orders, acl: { deployer: IS OWNER, developers: CAN MANAGE RUN }, tasks: [{ run: "notebook:/Release/load_orders" }] }
expect:
  - { who: deployer, action: insert, object: "table:shop.core.orders", workspace: dev, result: deny, note: "A job tested in dev cannot touch production, whatever it is granted." }
  - { who: deployer, action: insert, object: "table:shop.core.orders", workspace: prod, result: allow }
  - { who: devi, action: select, object: "table:shop.core.orders", workspace: dev, via: "cluster:scratch", result: allow }
  - { who: devi, action: select, object: "table:shop.payments.cards", workspace: dev, result: deny }
  - { who: devi, action: select, object: "table:shop_dev.core.orders", workspace: prod, result: deny, note: Nothing in prod can come to depend on dev data. }
  - { who: devi, action: run-end-to-end, object: "job:load_orders", workspace: prod, result: allow, note: Developers may rerun the job. }
  - { who: devi, action: edit, object: "notebook:/Release/load_orders", workspace: prod, result: deny, note: They may not change what it runs. }
