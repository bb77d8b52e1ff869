grantlab: 1
id: group-ownership
name: An owner who never leaves
lesson:
  kind: make-it-work
  story: >-
    Dara created `crates`, so she owns it, and she is the only engineer who can change its rows or its grants. She is about
    to move to another team. Make the table the team's, so that its rights follow membership.
  hints:
    - An object has one owner, but that owner may be a group.
    - Select the table and change its owner to `engineers`.
  later:
    when: After Dara has left the engineers
    changes:
      - { on: "group:engineers", remove: { members: [dara] } }
    goals:
      - { who: dara, action: drop, object: "table:orchard.harvest.crates", result: deny, note: Dara can no longer drop the table. }
  solution:
    - { on: "table:orchard.harvest.crates", set: { owner: engineers } }
  takeaway: Whoever creates an object owns it. Hand production objects to a group, and every member acts as owner for as long as they are a member.
  docs: https://docs.databricks.com/aws/en/data-governance/unity-catalog/manage-privileges/
principals:
  - { type: user, name: dara }
  - { type: user, name: finn }
  - { type: user, name: olga }
  - { type: group, name: engineers, members: [dara, finn] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: orchard, owner: olga, grants: { account users: [USE CATALOG, USE SCHEMA] } }
      - { type: schema, name: orchard.harvest, owner: olga }
      - { type: table, name: orchard.harvest.crates, owner: dara }
expect:
  - { who: finn, action: update, object: "table:orchard.harvest.crates", result: allow, note: "Finn can change its rows." }
  - { who: finn, action: grant, object: "table:orchard.harvest.crates", with: { privilege: SELECT }, result: allow, note: "Finn can grant on it." }
  - { who: dara, action: update, object: "table:orchard.harvest.crates", result: allow, note: "Dara can work on it until she moves." }
