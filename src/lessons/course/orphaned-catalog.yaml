grantlab: 1
id: orphaned-catalog
name: The orphaned catalog
lesson:
  kind: limited-rights
  as: ada
  story: >-
    You are Ada, the account admin. The owner of the catalog `archive` has left, the metastore has no admin, and Finn needs
    to create a schema there. As things stand you cannot grant on that catalog. You are in the group `platform`. Find a
    way that Databricks would allow.
  hints:
    - An account admin cannot touch a catalog, but can appoint someone who can.
    - Make `platform` the admin of the metastore `west`. Then grant Finn USE CATALOG and CREATE SCHEMA.
  solution:
    - { on: "metastore:west", set: { admin: platform } }
    - { on: "catalog:archive", add: { grants: { finn: [USE CATALOG, CREATE SCHEMA] } } }
  takeaway: The metastore admin is the way back in when an owner has gone, and an account admin appoints one. Make it a group.
account: { admins: [ada] }
principals:
  - { type: user, name: ada }
  - { type: user, name: finn }
  - { type: user, name: tom, active: false }
  - { type: group, name: platform, members: [ada] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: archive, owner: tom }
expect:
  - { who: finn, action: create-schema, object: "catalog:archive", result: allow, note: "Finn can create a schema in `archive`." }
  - { who: finn, action: drop, object: "catalog:archive", result: deny, note: "Finn cannot drop the catalog: it holds ten years of records." }
