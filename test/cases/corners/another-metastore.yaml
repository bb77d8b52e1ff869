grantlab: 1
name: Metastores without a workspace
description: With no workspace, the question's metastore decides which objects exist.
principals:
  - { type: user, name: ana }
metastores:
  - name: west
    objects:
      - { type: catalog, name: sales, owner: ana }
  - name: east
expect:
  - { who: ana, action: create-schema, object: "catalog:sales", metastore: west, result: allow }
  - { who: ana, action: create-schema, object: "catalog:sales", metastore: east, result: deny, note: uc.metastore.scope }
