grantlab: 1
id: three-admins
name: Three admins
lesson:
  kind: predict
  story: >-
    Ada is the account admin, Mara the metastore admin and Walt the admin of the workspace `main`. All three can sign in to
    it. None of them has a grant on Olga's table `salaries`. Each believes that an admin can do anything.
  hints:
    - The account admin looks after metastores and workspaces, the metastore admin after the objects in one metastore, the workspace admin after one workspace.
    - No admin role includes data privileges.
  takeaway: No admin reads data by being an admin. The metastore admin can grant it to anyone, herself included, and the account admin can appoint the metastore admin, so guard both roles.
account: { admins: [ada] }
principals:
  - { type: user, name: ada }
  - { type: user, name: mara }
  - { type: user, name: walt }
  - { type: user, name: olga }
metastores:
  - name: west
    admin: mara
    objects:
      - { type: catalog, name: people, owner: olga }
      - { type: schema, name: people.hr, owner: olga }
      - { type: table, name: people.hr.salaries, owner: olga }
workspaces:
  - name: main
    metastore: west
    admins: [walt]
    members: [ada, mara, olga]
    objects:
      - { type: notebook, name: /Users/olga/pay_review, creator: olga }
expect:
  - { who: mara, action: select, object: "table:people.hr.salaries", result: deny, note: "The metastore admin holds no data privileges." }
  - { who: mara, action: grant, object: "table:people.hr.salaries", with: { privilege: SELECT }, result: allow, note: "She can grant on anything, though." }
  - { who: ada, action: grant, object: "table:people.hr.salaries", with: { privilege: SELECT }, result: deny, note: "An account admin has no rights on objects inside a metastore." }
  - { who: walt, action: edit, object: "notebook:/Users/olga/pay_review", result: allow, note: "A workspace admin manages every workspace object, even in home folders." }
  - { who: walt, action: select, object: "table:people.hr.salaries", result: deny, note: "His role stops at the edge of the workspace." }
