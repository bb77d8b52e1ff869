grantlab: 1
id: metastore-privileges
name: Delegate, do not promote
lesson:
  kind: lock-it-down
  story: >-
    Seth needed to create catalogs, so somebody added him to `metastore_admins`. He can now grant himself any table in the
    region. Leave him able to create catalogs, and no more.
  hints:
    - Creating a top-level object is a privilege like any other. It is granted on the metastore.
    - Grant CREATE CATALOG on the metastore `west`, and take Seth out of the group.
  solution:
    - { on: "group:metastore_admins", remove: { members: [seth] } }
    - { on: "metastore:west", add: { grants: { seth: [CREATE CATALOG] } } }
  takeaway: Privileges on the metastore create top-level objects, and give no control over existing ones. Most requests to be an admin are really for one of them.
principals:
  - { type: user, name: seth }
  - { type: user, name: mara }
  - { type: user, name: olga }
  - { type: group, name: metastore_admins, members: [mara, seth] }
metastores:
  - name: west
    admin: metastore_admins
    objects:
      - { type: catalog, name: people, owner: olga }
expect:
  - { who: seth, action: grant, object: "catalog:people", with: { privilege: SELECT }, result: deny, note: "Seth cannot grant on other people's catalogs." }
  - { who: seth, action: create-catalog, object: "metastore:west", result: allow, note: "Seth still creates catalogs." }
  - { who: mara, action: grant, object: "catalog:people", with: { privilege: SELECT }, result: allow, note: "Mara is still an admin." }
