grantlab: 1
id: models
name: One trains, one predicts
lesson:
  kind: make-it-work
  story: >-
    The model `ml.pricing.demand` is retrained by `trainer` and called by `shop_app`. Give each its own half. Both hold the
    usage privileges, and Mei stays the owner.
  hints:
    - A model is a kind of function, so calling it takes the same privilege. Adding a version has its own.
    - Grant EXECUTE to `shop_app` and CREATE MODEL VERSION to `trainer`, both on the model.
  solution:
    - { on: "model:ml.pricing.demand", add: { grants: { shop_app: [EXECUTE], trainer: [CREATE MODEL VERSION] } } }
  takeaway: Models in Unity Catalog sit behind the same gates as tables. EXECUTE loads every version, and CREATE MODEL VERSION adds one without loading any.
principals:
  - { type: user, name: mei }
  - { type: servicePrincipal, name: trainer }
  - { type: servicePrincipal, name: shop_app }
metastores:
  - name: west
    objects:
      - { type: catalog, name: ml, owner: mei, grants: { account users: [USE CATALOG, USE SCHEMA] } }
      - { type: schema, name: ml.pricing, owner: mei }
      - { type: model, name: ml.pricing.demand, owner: mei }
expect:
  - { who: shop_app, action: execute, object: "model:ml.pricing.demand", result: allow, note: "`shop_app` can call the model." }
  - { who: trainer, action: create-model-version, object: "model:ml.pricing.demand", result: allow, note: "`trainer` can add a version." }
  - { who: shop_app, action: create-model-version, object: "model:ml.pricing.demand", result: deny, note: "`shop_app` cannot add one: it faces the internet." }
  - { who: trainer, action: drop, object: "model:ml.pricing.demand", result: deny, note: "`trainer` cannot drop the model." }
