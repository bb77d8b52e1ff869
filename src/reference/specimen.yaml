# Objects that are not open to ana or ben. A type that is left out gets a plain one.
# Each "Try it" is cut out of this.
grantlab: 1
principals:
  - { type: user, name: ana }
  - { type: user, name: ben }
  - { type: user, name: olga }
metastores:
  - name: west
    externalAccess: true
    objects:
      - { type: catalog, name: sales, owner: olga }
      - { type: schema, name: sales.core, owner: olga }
      - { type: table, name: sales.core.orders, owner: olga }
      - { type: table, name: sales.core.events, owner: olga, streaming: true, reads: ["table:sales.core.orders"] }
      - { type: view, name: sales.core.recent, owner: olga, reads: ["table:sales.core.orders"] }
      - { type: materializedView, name: sales.core.totals, owner: olga, reads: ["table:sales.core.orders"] }
      - { type: metricView, name: sales.core.kpis, owner: olga, reads: ["table:sales.core.orders"] }
      - { type: vectorIndex, name: sales.core.order_search, owner: olga, reads: ["table:sales.core.orders"] }
      - { type: volume, name: sales.core.invoices, owner: olga }
      - { type: function, name: sales.core.check_row, owner: olga }
      - { type: procedure, name: sales.core.tidy_up, owner: olga }
      - { type: model, name: sales.core.demand, owner: olga }
      - { type: storageCredential, name: lake_key, owner: olga }
      - { type: externalLocation, name: lake, owner: olga, path: "s3://lake", credential: lake_key }
      - { type: externalMetadata, name: web_shop, owner: olga }
      - { type: serviceCredential, name: mail_service, owner: olga }
      - { type: connection, name: erp_db, owner: olga }
      - { type: recipient, name: partner, owner: olga }
      - { type: share, name: figures, owner: olga }
      - { type: provider, name: supplier, owner: olga }
      - { type: cleanRoom, name: overlap, owner: olga }
workspaces:
  - name: main
    metastore: west
    members: [ana, ben, olga]
    entitlements: { users: [workspace-access, databricks-sql-access], olga: [allow-cluster-create] }
    hive:
      - { type: catalog, name: hive_metastore, owner: olga }
      - { type: schema, name: hive_metastore.old, owner: olga }
      - { type: table, name: hive_metastore.old.pay, owner: olga }
      - { type: view, name: hive_metastore.old.pay_totals, owner: olga, reads: ["table:hive_metastore.old.pay"] }
      - { type: function, name: hive_metastore.old.net, owner: olga }
    objects:
      - { type: warehouse, name: bi, creator: olga }
      - { type: folder, name: /Team, creator: olga }
      - { type: gitFolder, name: /Team/repo, creator: olga }
      - { type: notebook, name: /Team/report, creator: olga, reads: ["table:sales.core.orders"] }
      - { type: file, name: /Team/load.py, creator: olga, reads: ["table:sales.core.orders"] }
      - { type: query, name: /Team/top_orders, creator: olga, warehouse: bi, reads: ["table:sales.core.orders"] }
      - { type: dashboard, name: /Team/trading, creator: olga, warehouse: bi, reads: ["table:sales.core.orders"] }
      - { type: legacyDashboard, name: /Team/old_trading, creator: olga, warehouse: bi, reads: ["table:sales.core.orders"] }
      - { type: genieSpace, name: /Team/ask_sales, creator: olga, warehouse: bi, reads: ["table:sales.core.orders"] }
      - { type: alert, name: /Team/low_sales, creator: olga }
      - { type: experiment, name: /Team/trials, creator: olga }
      - { type: cluster, name: common, creator: olga }
      - { type: cluster, name: open, mode: no-isolation, creator: olga }
      - { type: clusterPolicy, name: small }
      - { type: pool, name: warm, creator: olga }
      - { type: job, name: nightly, creator: olga, tasks: [{ run: "notebook:/Team/report" }] }
      - { type: pipeline, name: ingest, creator: olga, adminOnlyLogs: false, notebooks: ["notebook:/Team/report"] }
      - { type: secretScope, name: keys, creator: olga }
      - { type: servingEndpoint, name: demand_api, creator: olga }
      - { type: vectorSearchEndpoint, name: manuals, creator: olga }
      - { type: app, name: returns_desk, creator: olga }
      - { type: workspaceModel, name: recommender, creator: olga }
      - { type: featureTable, name: rider_features, creator: olga }
