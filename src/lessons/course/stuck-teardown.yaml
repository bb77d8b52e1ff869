grantlab: 1
id: stuck-teardown
name: The catalog that will not go
lesson:
  kind: limited-rights
  as: mara
  story: >-
    You are Mara, the metastore admin. A teardown script unbound the catalog `pilot` from the workspace `ops` and then failed
    to drop it. The script runs in `ops` as `janitor`, which had its rights through a group that has since been deleted. You can
    also sign in to `lab`. Get the script working again; you administer neither workspace.
  hints:
    - The script has two problems, and only one of them is a grant.
    - Bind `pilot` to `ops` again, read-write, and give `janitor` MANAGE on that catalog.
  solution:
    - { on: "catalog:pilot", add: { bindings: { ops: read-write }, grants: { janitor: [MANAGE] } } }
  takeaway: From an unbound workspace nobody can use or drop a catalog, not even the metastore admin. Tear down in order, the catalog first and its bindings last.
principals:
  - { type: user, name: mara }
  - { type: user, name: olga }
  - { type: servicePrincipal, name: janitor }
metastores:
  - name: west
    admin: mara
    objects:
      - { type: catalog, name: pilot, owner: olga, bindings: { lab: read-write } }
      - { type: catalog, name: sales, owner: olga }
workspaces:
  - { name: ops, metastore: west, members: [mara, janitor] }
  - { name: lab, metastore: west, members: [mara, olga] }
expect:
  - { who: janitor, action: drop, object: "catalog:pilot", workspace: ops, result: allow, note: "`janitor` can drop `pilot` from `ops`." }
  - { who: janitor, action: drop, object: "catalog:sales", workspace: ops, result: deny, note: "`janitor` cannot drop `sales`: that one is production." }
