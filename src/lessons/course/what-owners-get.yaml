grantlab: 1
id: what-owners-get
name: What an owner gets
lesson:
  kind: predict
  story: >-
    Cora owns the catalog `lab` and the schema `lab.trials`. Inside it, Ivo owns the table `results` and holds both usage
    privileges. Uma owns the table `doses` and holds no grant at all. Nobody has been granted SELECT.
  hints:
    - An owner holds every privilege on the owned object itself, and on nothing above it.
    - Owning a container gives control over its contents, which is not the same as reading them.
  takeaway: Ownership gives every privilege on one object and control over what is inside it. It opens neither the gates above nor the data below.
principals:
  - { type: user, name: cora }
  - { type: user, name: ivo }
  - { type: user, name: uma }
metastores:
  - name: west
    objects:
      - { type: catalog, name: lab, owner: cora, grants: { ivo: [USE CATALOG] } }
      - { type: schema, name: lab.trials, owner: cora, grants: { ivo: [USE SCHEMA] } }
      - { type: table, name: lab.trials.results, owner: ivo }
      - { type: table, name: lab.trials.doses, owner: uma }
expect:
  - { who: ivo, action: select, object: "table:lab.trials.results", result: allow, note: "An owner needs no grant on his own table." }
  - { who: uma, action: select, object: "table:lab.trials.doses", result: deny, note: "Even an owner has to pass the usage gates." }
  - { who: cora, action: select, object: "table:lab.trials.results", result: deny, note: "Owning the schema gives no SELECT on other people's tables." }
  - { who: cora, action: drop, object: "table:lab.trials.results", result: allow, note: "She controls all that is inside: she can drop it, or grant herself SELECT." }
