grantlab: 1
id: driver-logs
name: Secrets in the logs
lesson:
  kind: lock-it-down
  story: >-
    During an outage, someone opened the driver logs of the cluster `etl` to everyone who can attach, and never closed them.
    Secrets that a program prints are not masked there. Close the logs to the analysts, who still need the cluster.
  hints:
    - The permissions are fine. Look at the cluster's settings.
    - Turn "Admin-only driver logs" on, or clear it.
  solution:
    - { on: "cluster:etl", set: { adminOnlyLogs: true } }
  takeaway: Driver logs are for CAN MANAGE unless a Spark property opens them. Treat whoever reads them as knowing every secret that the cluster has printed.
principals:
  - { type: user, name: ana }
  - { type: user, name: diego }
  - { type: group, name: analysts, members: [ana] }
workspaces:
  - name: main
    members: [analysts, diego]
    objects:
      - { type: cluster, name: etl, creator: diego, adminOnlyLogs: false, acl: { analysts: CAN ATTACH TO } }
expect:
  - { who: ana, action: view-driver-logs, object: "cluster:etl", result: deny, note: "Ana cannot read the driver logs." }
  - { who: ana, action: attach, object: "cluster:etl", result: allow, note: "Ana still attaches to the cluster." }
  - { who: diego, action: view-driver-logs, object: "cluster:etl", result: allow, note: "Diego, who looks after it, still reads them." }
