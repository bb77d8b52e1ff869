grantlab: 1
name: Home folders that are not listed
description: Each member has a home folder, which others cannot change.
principals:
  - { type: user, name: ana }
  - { type: user, name: bob }
workspaces:
  - { name: prod, members: [ana, bob] }
expect:
  - { who: bob, action: create-delete, object: "folder:/Users/bob", result: allow }
  - { who: ana, action: create-delete, object: "folder:/Workspace/Users/bob", result: deny, missing: ["CAN_MANAGE on folder:/Users/bob"] }
