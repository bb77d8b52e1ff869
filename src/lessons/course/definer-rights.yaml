grantlab: 1
id: definer-rights
name: Borrowed rights
lesson:
  kind: make-it-work
  story: >-
    Support staff must be able to erase one customer on request, but never to run a DELETE of their own. Olga wrote the
    procedure `erase_customer` and granted them EXECUTE. When Sam calls it, it fails on the table.
  hints:
    - A function's body always runs as its owner. A procedure has a choice, and this one runs as its caller.
    - Select the procedure and set its security to definer.
  solution:
    - { on: "procedure:crm.core.erase_customer", set: { security: definer } }
  takeaway: SQL SECURITY DEFINER checks a procedure's body against its owner, so it hands out one operation instead of a privilege. INVOKER checks the caller.
principals:
  - { type: user, name: sam }
  - { type: user, name: olga }
  - { type: group, name: support, members: [sam] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: crm, owner: olga, grants: { support: [USE CATALOG] } }
      - { type: schema, name: crm.core, owner: olga, grants: { support: [USE SCHEMA] } }
      - { type: table, name: crm.core.customers, owner: olga }
      - { type: procedure, name: crm.core.erase_customer, owner: olga, security: invoker, writes: ["table:crm.core.customers"], grants: { support: [EXECUTE] } }
expect:
  - { who: sam, action: execute, object: "procedure:crm.core.erase_customer", result: allow, note: "Sam can call the procedure." }
  - { who: sam, action: delete, object: "table:crm.core.customers", result: deny, note: "Sam cannot delete directly: one slip would empty the table." }
