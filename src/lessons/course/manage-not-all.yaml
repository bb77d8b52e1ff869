grantlab: 1
id: manage-not-all
name: ALL PRIVILEGES is not all
lesson:
  kind: make-it-work
  story: >-
    Alba is to approve access requests for the schema `fleet.trips`. She was given ALL PRIVILEGES on it, which lets her
    read and change every table, and still she cannot grant a thing. Give her what the job takes, and take back the rest.
    Olga stays the owner.
  hints:
    - Granting, dropping and transferring come from ownership or from one privilege that ALL PRIVILEGES leaves out.
    - Revoke ALL PRIVILEGES and grant MANAGE on the schema.
  solution:
    - { on: "schema:fleet.trips", remove: { grants: { alba: [ALL PRIVILEGES] } }, add: { grants: { alba: [MANAGE] } } }
  takeaway: ALL PRIVILEGES uses an object and MANAGE administers it; neither includes the other. A MANAGE holder can grant herself the data, so give it only to people you would trust with it.
  docs: https://docs.databricks.com/aws/en/data-governance/unity-catalog/access-control/privileges-reference
principals:
  - { type: user, name: alba }
  - { type: user, name: olga }
metastores:
  - name: west
    objects:
      - { type: catalog, name: fleet, owner: olga, grants: { alba: [USE CATALOG] } }
      - { type: schema, name: fleet.trips, owner: olga, grants: { alba: [ALL PRIVILEGES] } }
      - { type: table, name: fleet.trips.legs, owner: olga }
      - { type: schema, name: fleet.drivers, owner: olga }
expect:
  - { who: alba, action: grant, object: "schema:fleet.trips", with: { privilege: SELECT }, result: allow, note: "Alba can grant SELECT on `fleet.trips`." }
  - { who: alba, action: delete, object: "table:fleet.trips.legs", result: deny, note: "Alba cannot delete rows: approving requests takes no data access." }
  - { who: alba, action: grant, object: "schema:fleet.drivers", with: { privilege: SELECT }, result: deny, note: "Alba cannot grant on `fleet.drivers`: it has another steward." }
  - { who: olga, action: select, object: "table:fleet.trips.legs", result: allow, note: "Olga still reads her table." }
