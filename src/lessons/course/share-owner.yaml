grantlab: 1
id: share-owner
name: The table that vanished
lesson:
  kind: find-the-cause
  story: >-
    A partner, Tidal Ports, reports that the shared table `tides` "does not exist". It worked until Leo, who set up the share,
    moved from the group `data_team` to sales. Leo must not get the data back.
  suspects:
    - { text: The table was taken out of the share., cure: [{ on: "share:coast", add: { assets: ["table:sea.obs.tides"] } }], reply: It is still in there. }
    - { text: The recipient lost the share., cure: [{ on: "share:coast", add: { recipients: [tidal_ports] } }], reply: It is still granted to them. }
    - { text: The share's owner can no longer read the table., cure: solution, reply: "A share serves data with its owner's rights, and Leo has lost his." }
  hints:
    - Whose rights are checked when a recipient reads?
    - Make `data_team` the owner of the share.
  solution:
    - { on: "share:coast", set: { owner: data_team } }
  takeaway: A share works only while its owner can read what is in it. Let a group own it.
principals:
  - { type: user, name: leo }
  - { type: user, name: sana }
  - { type: group, name: data_team, members: [sana] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: sea, owner: data_team }
      - { type: schema, name: sea.obs, owner: data_team }
      - { type: table, name: sea.obs.tides, owner: data_team }
      - { type: recipient, name: tidal_ports, owner: data_team }
      - { type: share, name: coast, owner: leo, assets: ["table:sea.obs.tides"], recipients: [tidal_ports] }
expect:
  - { who: "recipient:tidal_ports", action: select, object: "table:sea.obs.tides", result: allow, note: "Tidal Ports can read `tides`." }
  - { who: leo, action: select, object: "table:sea.obs.tides", result: deny, note: "Leo cannot read it: he works in sales now." }
