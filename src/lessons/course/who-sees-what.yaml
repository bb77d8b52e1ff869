grantlab: 1
id: who-sees-what
name: Who sees the table?
lesson:
  kind: predict
  story: >-
    Three people open the catalog `library` in search of the table `loans`. Bea holds BROWSE on the catalog and nothing else.
    Uli holds USE CATALOG and USE SCHEMA. Rhea, an auditor, holds READ METADATA on the catalog.
  hints:
    - A listing leaves out whatever the caller holds no privilege on, and says nothing about it.
    - BROWSE shows what a thing is. READ METADATA also shows how it is governed.
  takeaway: A schema that looks empty usually means usage privileges and nothing else. Give BROWSE to people who search, and READ METADATA to people who audit.
principals:
  - { type: user, name: bea }
  - { type: user, name: uli }
  - { type: user, name: rhea }
  - { type: user, name: olga }
metastores:
  - name: west
    objects:
      - { type: catalog, name: library, owner: olga, grants: { bea: [BROWSE], uli: [USE CATALOG], rhea: [READ METADATA] } }
      - { type: schema, name: library.lending, owner: olga, grants: { uli: [USE SCHEMA] } }
      - { type: table, name: library.lending.loans, owner: olga }
expect:
  - { who: uli, action: discover, object: "table:library.lending.loans", result: deny, note: "Uli sees the schema, and it looks empty." }
  - { who: bea, action: discover, object: "table:library.lending.loans", result: allow, note: "BROWSE needs no usage privileges." }
  - { who: bea, action: show-grants, object: "catalog:library", result: deny, note: "BROWSE does not show who has access." }
  - { who: rhea, action: show-grants, object: "catalog:library", result: allow, note: "READ METADATA shows what an owner sees, and changes nothing." }
