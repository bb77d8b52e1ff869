grantlab: 1
id: out-of-shared
name: Everyone manages /Shared
lesson:
  kind: lock-it-down
  story: >-
    The notebook `payroll_run` lists only the group `payroll` in its permissions, and yet Zed has edited it. It sits in
    `/Shared`. Make it payroll's alone.
  hints:
    - Every member has CAN MANAGE on `/Shared`. Nobody can change that, and nothing inside can opt out.
    - Move the notebook to the folder `/Payroll`.
  solution:
    - { on: "notebook:/Shared/payroll_run", move: "folder:/Payroll" }
  takeaway: An object inherits from wherever it is now, so moving it changes who has access. Keep nothing that matters in `/Shared`.
  docs: https://docs.databricks.com/aws/en/security/auth/default-permissions
principals:
  - { type: user, name: pia }
  - { type: user, name: zed }
  - { type: group, name: payroll, members: [pia] }
workspaces:
  - name: main
    members: [payroll, zed]
    objects:
      - { type: folder, name: /Payroll, acl: { payroll: CAN MANAGE } }
      - { type: notebook, name: /Shared/payroll_run, acl: { payroll: CAN EDIT } }
expect:
  - { who: zed, action: view, object: "notebook:/Shared/payroll_run", result: deny, note: "Zed cannot even open the notebook." }
  - { who: pia, action: edit, object: "notebook:/Shared/payroll_run", result: allow, note: "Pia still edits it." }
  - { who: zed, action: enter, object: "workspace:main", result: allow, note: "Zed still works in this workspace." }
