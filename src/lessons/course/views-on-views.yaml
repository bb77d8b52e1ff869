grantlab: 1
id: views-on-views
name: Views on views
lesson:
  kind: predict
  story: >-
    Olga owns the table `events`. Ivo, who may read it, owns the view `daily` on top of it. Vic, who may read only `daily`,
    owns two views: `weekly` reads `daily`, and `shortcut` reads `events`. Ana has SELECT on both of Vic's views. Olga has
    SELECT on `shortcut`. Everyone holds the usage privileges.
  hints:
    - At each view the identity changes to that view's owner, who is checked on the next level down and no further.
  takeaway: A chain of views is a chain of owners, each checked one level down. One weak link fails it for every reader, whatever the reader's own rights.
principals:
  - { type: user, name: ana }
  - { type: user, name: ivo }
  - { type: user, name: vic }
  - { type: user, name: olga }
metastores:
  - name: west
    objects:
      - { type: catalog, name: web, owner: olga, grants: { account users: [USE CATALOG, USE SCHEMA] } }
      - { type: schema, name: web.stats, owner: olga }
      - { type: table, name: web.stats.events, owner: olga, grants: { ivo: [SELECT] } }
      - { type: view, name: web.stats.daily, owner: ivo, reads: ["table:web.stats.events"], grants: { vic: [SELECT] } }
      - { type: view, name: web.stats.weekly, owner: vic, reads: ["view:web.stats.daily"], grants: { ana: [SELECT] } }
      - { type: view, name: web.stats.shortcut, owner: vic, reads: ["table:web.stats.events"], grants: { ana: [SELECT], olga: [SELECT] } }
expect:
  - { who: ana, action: select, object: "view:web.stats.weekly", result: allow, note: "Ana reads `weekly`, Vic reads `daily`, Ivo reads `events`." }
  - { who: ana, action: select, object: "view:web.stats.shortcut", result: deny, note: "Vic cannot read `events`, so his view cannot." }
  - { who: olga, action: select, object: "view:web.stats.shortcut", result: deny, note: "Olga owns `events`, but it is Vic who is checked on it." }
