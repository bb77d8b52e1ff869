grantlab: 1
id: dashboard-credentials
name: The generous dashboard
lesson:
  kind: lock-it-down
  story: >-
    Hana published the dashboard `pay` to all managers. Mona is cleared for salaries and Zed is not, yet both see the figures.
    Keep the dashboard shared with the group, and let the data's own grants decide who sees what.
  hints:
    - Open the steps for Zed, and see whose rights read the table.
    - Turn off "Embed credentials" on the dashboard.
  solution:
    - { on: "dashboard:/HR/pay", set: { embedCredentials: false } }
  takeaway: With embedded credentials, sharing a dashboard shares its publisher's view of the data. Without them, Unity Catalog checks each viewer.
principals:
  - { type: user, name: hana }
  - { type: user, name: mona }
  - { type: user, name: zed }
  - { type: group, name: managers, members: [mona, zed] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: people, owner: hana, grants: { mona: [USE CATALOG] } }
      - { type: schema, name: people.hr, owner: hana, grants: { mona: [USE SCHEMA] } }
      - { type: table, name: people.hr.salaries, owner: hana, grants: { mona: [SELECT] } }
workspaces:
  - name: main
    metastore: west
    members: [hana, managers]
    objects:
      - { type: warehouse, name: bi, creator: hana }
      - { type: dashboard, name: /HR/pay, creator: hana, warehouse: bi, reads: ["table:people.hr.salaries"], acl: { managers: CAN RUN } }
expect:
  - { who: zed, action: run-end-to-end, object: "dashboard:/HR/pay", result: deny, note: "Zed gets no salary figures." }
  - { who: mona, action: run-end-to-end, object: "dashboard:/HR/pay", result: allow, note: "Mona still gets them." }
  - { who: zed, action: view, object: "dashboard:/HR/pay", result: allow, note: "The dashboard is still shared with Zed." }
