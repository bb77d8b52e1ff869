# must mention: account users
grantlab: 1
workspaces:
  - { name: prod, objects: [{ type: job, name: nightly, runAs: account users }] }
