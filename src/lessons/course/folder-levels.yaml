grantlab: 1
id: folder-levels
name: Share the folder
lesson:
  kind: make-it-work
  story: >-
    Notebooks are not in Unity Catalog. They live in a workspace and have permission levels instead of privileges. The
    analysts should run everything in `/Reports`, today's notebooks and tomorrow's, and change none of it.
  hints:
    - A level on a folder reaches all that it holds, at any depth.
    - Give `analysts` CAN RUN on the folder `/Reports`.
  later:
    when: Once Olga has added another notebook
    changes:
      - { on: "folder:/Reports", create: { type: notebook, name: yearly, creator: olga } }
    goals:
      - { who: ana, action: run, object: "notebook:/Reports/yearly", result: allow, note: Ana can run that one too. }
  solution:
    - { on: "folder:/Reports", add: { acl: { analysts: CAN RUN } } }
  takeaway: Workspace objects have access control lists, and folders hand their levels down. There are no usage gates here, and a child cannot opt out.
principals:
  - { type: user, name: ana }
  - { type: user, name: olga }
  - { type: group, name: analysts, members: [ana] }
workspaces:
  - name: main
    members: [analysts, olga]
    objects:
      - { type: folder, name: /Reports, creator: olga }
      - { type: notebook, name: /Reports/weekly, creator: olga }
      - { type: notebook, name: /Drafts/reorganisation, creator: olga }
expect:
  - { who: ana, action: run, object: "notebook:/Reports/weekly", result: allow, note: "Ana can run `weekly`." }
  - { who: ana, action: edit, object: "notebook:/Reports/weekly", result: deny, note: "Ana cannot edit it: the board relies on these figures." }
  - { who: ana, action: view, object: "notebook:/Drafts/reorganisation", result: deny, note: "Ana cannot see Olga's drafts." }
