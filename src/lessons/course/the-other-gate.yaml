grantlab: 1
id: the-other-gate
name: A gate that is not yours
lesson:
  kind: limited-rights
  as: maya
  story: >-
    You are Maya, and you own the schema `corp.marketing`. Finn needs its table `leads`. The catalog belongs to the platform
    team, who are away; they have opened it to the group `staff`. Zed, a freelancer, has asked as well, but is not staff.
    Let Finn in, using only what Maya may do.
  hints:
    - Maya controls her schema and everything in it, even a table that someone else owns. She cannot grant on the catalog or change a group.
    - Finn already has USE CATALOG through `staff`. Grant him the other two privileges.
  solution:
    - { on: "schema:corp.marketing", add: { grants: { finn: [USE SCHEMA] } } }
    - { on: "table:corp.marketing.leads", add: { grants: { finn: [SELECT] } } }
  takeaway: Schema owners can share their data without help, but only with people whom the catalog's owner has let in. USE CATALOG is how a central team keeps the last word.
principals:
  - { type: user, name: maya }
  - { type: user, name: finn }
  - { type: user, name: zed }
  - { type: user, name: priya }
  - { type: user, name: ivo }
  - { type: group, name: staff, members: [maya, finn, ivo] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: corp, owner: priya, grants: { staff: [USE CATALOG] } }
      - { type: schema, name: corp.marketing, owner: maya }
      - { type: table, name: corp.marketing.leads, owner: ivo }
      - { type: table, name: corp.marketing.budget, owner: maya }
expect:
  - { who: finn, action: select, object: "table:corp.marketing.leads", result: allow, note: "Finn can read `leads`." }
  - { who: finn, action: select, object: "table:corp.marketing.budget", result: deny, note: "Finn cannot read `budget`: he did not ask for it." }
  - { who: zed, action: select, object: "table:corp.marketing.leads", result: deny, note: "Zed cannot read `leads`: the platform team has not let him in." }
